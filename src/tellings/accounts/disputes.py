"""Contested points: which pairs of sentences to test, and how they gather into disputes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tellings.accounts.contradictions import (
    Clash,
    judge_pairs,
    may_clash,
    states_a_fact,
)
from tellings.accounts.focus import FOCUSED
from tellings.accounts.grounds import shared_words
from tellings.accounts.points import Point, gather_points
from tellings.accounts.statements import Statement, read_statement, stem
from tellings.core.results import Dispute, Quote
from tellings.models.arrays import Floats
from tellings.models.runtime import Models
from tellings.retrieval.continuity import neighbourhood
from tellings.retrieval.pool import Pool, pool_of
from tellings.retrieval.proper_names import count_names
from tellings.store.protocol import Store
from tellings.text.speech import is_attributed
from tellings.text.values.ranges import clashes

SECTION_CALLS = 40
_SECTION_SENTENCES = 200
_LEAST_COSINE = 0.3
_SAME_POINT = 0.68  # the cosine plus the share of words in common
_PARTNERS = 4  # tested for each sentence
_FOR_SIDES = 0.1  # of the calls


def statements_of(pool: Pool) -> list[Statement]:
    """In a large pool, the names that are everywhere do not count as words in common."""
    statements = [read_statement(sentence.text, sentence.date) for sentence in pool.sentences]
    if len(statements) <= FOCUSED:
        return statements
    names = count_names(pool.texts)
    everywhere = {stem(name) for name, uses in names.items() if uses > 0.06 * len(statements)}
    return [replace(s, stems=tuple(w for w in s.stems if w not in everywhere)) for s in statements]


def disputes_among(
    store: Store, models: Models, passages: Sequence[Quote], *, calls: int = SECTION_CALLS
) -> tuple[Dispute, ...]:
    """The disputes among the sentences of some passages, such as those under one heading."""
    if len(passages) < 2:
        return ()
    pool = pool_of(store, models, passages, budget=_SECTION_SENTENCES)
    return tuple(dispute_of(pool, point) for point in find_points(pool, models, calls=calls))


def dispute_of(pool: Pool, point: Point) -> Dispute:
    sides = tuple(tuple(pool.quote(row) for row in side) for side in point.sides)
    return Dispute(kind=point.kind, sides=sides)


def find_points(pool: Pool, models: Models, *, calls: int) -> list[Point]:
    """The contested points, clearest first, from at most `calls` inference calls."""
    statements = statements_of(pool)
    pairs = _candidates(pool, statements)
    kept = int(_FOR_SIDES * calls)
    calls -= kept
    found: list[tuple[Clash, int, int]] = []
    # A pair costs one call or two, so each round takes as many as are sure to fit.
    while pairs and calls >= 2:
        batch, pairs = pairs[: calls // 2], pairs[calls // 2 :]
        before = models.asked["inference"]
        verdicts = judge_pairs(models, [(statements[i], statements[j]) for i, j in batch])
        calls -= models.asked["inference"] - before
        found += [(clash, *pair) for clash, pair in zip(verdicts, batch, strict=True) if clash]
    return gather_points(found, statements, pool.vectors, models, calls=calls + kept)


def promise(a: Statement, b: Statement, cosine: float) -> float:
    """What an inference call on two sentences is worth: zero unless they may clash on one point."""
    signs = bool(clashes(a.values, b.values)) or a.negated != b.negated
    nearness = cosine + shared_words(a, b) + 0.15 * signs
    if cosine < _LEAST_COSINE or nearness < _SAME_POINT or not may_clash(a, b):
        return 0.0
    return nearness + 0.25 * signs


def _candidates(pool: Pool, statements: Sequence[Statement]) -> list[tuple[int, int]]:
    """Pairs that may be on one point, the most promising first."""
    facts = np.array([states_a_fact(statement) for statement in statements], bool)
    cosines = np.triu(pool.vectors @ pool.vectors.T, 1) * np.outer(facts, facts)
    one_voice = neighbourhood(pool.sentences)
    relevance = pool.relevance / 2
    ranked = []
    for i, j in _highest(cosines, 12 * len(statements)):
        a, b = statements[i], statements[j]
        if one_voice[i, j] > 0.4 or not (worth := promise(a, b, float(cosines[i, j]))):
            continue
        one_source = pool.sentences[i].origin == pool.sentences[j].origin
        if one_source and not (is_attributed(a.sentence) and is_attributed(b.sentence)):
            continue
        ranked.append((worth + relevance[i] + relevance[j], i, j))
    tested = np.zeros(len(statements), int)
    pairs = []
    for _, i, j in sorted(ranked, reverse=True):
        if max(tested[i], tested[j]) < _PARTNERS:
            tested[[i, j]] += 1
            pairs.append((i, j))
    return pairs


def _highest(cosines: Floats, most: int) -> list[tuple[int, int]]:
    rows, columns = np.nonzero(cosines >= _LEAST_COSINE)
    best = np.argsort(-cosines[rows, columns], kind="stable")[:most]
    return list(zip(rows[best].tolist(), columns[best].tolist(), strict=True))
