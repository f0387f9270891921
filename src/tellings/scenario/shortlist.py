"""Which sentences of a library a claim's scenario is chosen from, and how each stands to it."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from tellings.judge.statements import read_sentences
from tellings.models.arrays import Floats, softmax
from tellings.models.runtime import Models
from tellings.retrieval.continuity import neighbourhood
from tellings.retrieval.pool import Pool
from tellings.scenario.stance import probe, readings
from tellings.scenario.weights import load_model

SHORTLIST = 48


@dataclass(frozen=True, slots=True, eq=False)
class Shortlist:
    """Rows of a pool, in its order, and a value for each."""

    rows: list[int]
    claims: list[str]  # each sentence less its speech tag
    relevance: Floats  # the cosine to the claim
    read: Floats  # by the inference model, against the claim
    support: Floats
    near: Floats  # for each two, the chance that one voice runs between them

    @property
    def classes(self) -> Floats:
        return softmax(self.read[:, :3])


def shortlist(
    pool: Pool,
    models: Models,
    claim: str,
    *,
    size: int,
    pinned: Collection[int],
    dropped: Collection[int],
) -> Shortlist:
    """Half by likeness to the claim. The rest also by likeness or nearness to what supports it,
    since evidence seldom has the claim's words.
    """
    model = load_model("default")
    models.uses("default scenario", model.version)
    probes, near = model.weights["probes"], neighbourhood(pool.sentences)
    claims = [statement.claim for statement in read_sentences(pool.sentences, pool.language)]

    def best(scores: Floats, kept: Collection[int], most: int) -> list[int]:
        ranked = [*kept, *np.argsort(-scores, kind="stable").tolist()]
        return sorted([row for row in dict.fromkeys(ranked) if row not in dropped][:most])

    def support_of(rows: list[int]) -> tuple[Floats, Floats]:
        read = readings(models, claim, [claims[row] for row in rows])
        return read, probe(read, probes)[:, 0]

    relevance = pool.relevance
    first = best(relevance, pinned, max(size // 2, len(pinned)))
    weights = support_of(first)[1].clip(min=0) + 1e-6
    camp = (pool.vectors - pool.vectors.mean(0)) @ (weights @ pool.vectors[first]) / weights.sum()
    beside = (near[:, first] * weights).max(axis=1)
    rows = best(relevance + camp + 0.5 * beside, first, max(size, len(first)))
    own = [claims[row] for row in rows]
    return Shortlist(rows, own, relevance[rows], *support_of(rows), near[np.ix_(rows, rows)])
