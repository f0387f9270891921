"""Narrowing the roles to the question at hand.

Long reports hold many positions on other matters, which the role models cannot tell from answers.
"""

from collections.abc import Sequence

import numpy as np

from tellings.accounts.points import Point
from tellings.accounts.roles import Roles
from tellings.models.arrays import Floats, unit
from tellings.models.runtime import Models
from tellings.retrieval.continuity import neighbourhood
from tellings.retrieval.pool import Pool
from tellings.text.speech import is_denial

RERANKED = 120  # sentences
FOCUSED = 150  # sentences: a pool this small is taken to be all on the question
_ANSWERS = 25
_BEARS = 0.1  # the chance of taking a side


def focus(
    pool: Pool,
    roles: Roles,
    models: Models,
    question: str,
    claims: Sequence[str],
    contested: Sequence[int],
) -> Roles:
    """In a large pool, a thesis must answer the question and evidence must stand near an answer.

    Any sentence very near one of the user's claims takes a side.
    """
    thesis, sided = roles
    to_claims = (models.encode(claims) @ pool.vectors.T).max(axis=0, initial=0.0)
    if len(pool.sentences) > FOCUSED:
        strictness = min(float(np.log2(len(pool.sentences) / FOCUSED)), 1.0)
        near = np.maximum(pool.relevance, to_claims)
        rows = np.argsort(-(near + 0.03 * np.clip(thesis, -3, 3)), kind="stable")[:RERANKED]
        logits = models.rerank([(question, pool.sentences[row].text) for row in rows])
        answering = np.full(len(near), -8, np.float32)  # about 0 for the last good answer
        answering[rows] = np.maximum(logits - np.sort(logits)[-_ANSWERS], -8)
        thesis = np.asarray(thesis + strictness * 0.6 * np.minimum(answering, 2), np.float32)

        # A sentence that rambles, or that tells of a claim to reject it, is no good as a thesis.
        flaws = [max(len(text) - 200, 0) / 60 + 1.5 * is_denial(text) for text in pool.texts]
        thesis = thesis - strictness * np.array(flaws, np.float32)

        # What is contested and answers the question is where the accounts part.
        thesis[list(contested)] += 2 * strictness * (answering[list(contested)] > -4)

        # Evidence is near the best theses in meaning, or is in the same voice as what is.
        best = np.argsort(-thesis, kind="stable")[:12]
        centred = unit(pool.vectors - pool.vectors.mean(axis=0))
        alike = np.sort(centred @ centred[best].T, axis=1)[:, -3:].mean(axis=1)
        alike = np.maximum(alike, (neighbourhood(pool.sentences) * alike).max(axis=1))
        sided = np.minimum(sided, 4) + strictness * 20 * np.minimum(alike - 0.42, 0.1)
        sided[best] = np.maximum(sided[best], 2)
    if not claims and sided.max() < 0:
        # Nobody explains the event, so its one account is the plainest telling of it.
        sided = sided.copy()
        sided[np.argsort(-pool.relevance, kind="stable")[: min(5, (len(sided) + 1) // 2)]] = 1
    return Roles(thesis, np.maximum(sided, 20 * (to_claims - 0.66)))


def on_the_question(points: Sequence[Point], sided: Floats) -> list[Point]:
    """In a large pool, only the points on which every side bears on the question, those first
    that bear on it most. The rest are mostly sentences about different occasions."""
    if len(sided) <= FOCUSED:
        return list(points)
    bearing = [min(float(sided[side].max()) for side in point.sides) for point in points]
    ranked = sorted(zip(points, bearing, strict=True), key=lambda p: -(p[0].clarity + 0.5 * p[1]))
    return [point for point, chance in ranked if chance >= _BEARS]
