"""Where a speaker's statements conflict with each other, and who says otherwise."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tellings.core.results import Dispute, Quote
from tellings.disputes.clashes import Sentences, clash_chances, fuller_first, promising_pairs
from tellings.disputes.points import Point, gather_points
from tellings.judge.local import LocalJudge
from tellings.judge.statements import read_sentences
from tellings.judge.updates import of_different_times
from tellings.models.learned import shipped
from tellings.models.runtime import Models
from tellings.retrieval.document_sentences import Sentence
from tellings.retrieval.duplicates import fold_copies
from tellings.retrieval.quotes import quote_sentence
from tellings.store.analysis import analyse
from tellings.text.values.ranges import clashes

COMPARED = 300  # of a speaker's statements, and as many of other people's
CALLS = 30  # for each of the two lists
_CONSIDERED, _LEAST_COSINE = 600, 0.3  # pairs, the nearest
_FEWEST_WORDS = 5  # "I yield." and "That is wrong." mean nothing out of their place.


class Conflicts(NamedTuple):
    changes: tuple[Dispute, ...] = ()
    contradicted: tuple[Dispute, ...] = ()


def find_conflicts(
    name: str, own: Sequence[Sentence], others: Sequence[Sentence], models: Models, language: str
) -> Conflicts:
    """`own` are in date order. A change has the earlier words first, and a contradiction theirs."""
    own = [s for s in own if len(s.text.split()) >= _FEWEST_WORDS]
    # Spread over the whole time, since a change may take years.
    own = [own[n * len(own) // COMPARED] for n in range(COMPARED)] if own[COMPARED:] else own
    pool = [*own, *_nearest(own, others, language)]
    if len(pool) < 2:
        return Conflicts()
    # The judge has learned that a speaker agrees with themselves, which is the very question here.
    statements = [
        replace(s, speech=replace(s.speech, voice=str(row))) if s.speech and s.voice else s
        for row, s in enumerate(read_sentences(pool, language))
    ]
    sentences = Sentences(statements, models.encode([s.text for s in pool]))
    theirs = np.arange(len(pool)) < len(own)
    passages = np.unique([s.passage.id for s in pool], return_inverse=True)[1]

    def quote(row: int) -> Quote:
        s, speaker = pool[row], name if theirs[row] else sentences.statements[row].speaker
        return quote_sentence(s.passage, s.start, s.end, language, copies=s.copies, speaker=speaker)

    def disputes(allowed: np.ndarray, sides: Callable[[Point], list[list[int]]]) -> list[Dispute]:
        return [
            Dispute(kind=point.kind, sides=tuple(tuple(map(quote, side)) for side in sides(point)))
            for point in _points(sentences, allowed, models)
        ]

    def earlier_first(point: Point) -> list[list[int]]:
        return sorted(map(sorted, point.sides))

    def theirs_first(point: Point) -> list[list[int]]:
        ours = next(side for side in point.sides if theirs[side[0]])
        against = (side for side in point.sides if not theirs[side[0]])
        return [[r for r in side if theirs[r] == theirs[side[0]]] for side in (ours, *against)]

    apart = passages[:, None] != passages
    return Conflicts(
        tuple(disputes(np.outer(theirs, theirs) & apart, earlier_first)),
        tuple(disputes(np.outer(theirs, ~theirs), theirs_first)),
    )


def _nearest(own: Sequence[Sentence], others: Sequence[Sentence], language: str) -> list[Sentence]:
    """Those with the most words in common with some one statement, less any copies of one."""
    holders: dict[str, list[int]] = {}
    for row, sentence in enumerate(own):
        for stem in set(analyse(sentence.text, language)):
            holders.setdefault(stem, []).append(row)

    def likeness(sentence: Sentence) -> float:
        stems = set(analyse(sentence.text, language))
        rows = [row for stem in stems for row in holders.get(stem, ())]
        return float(np.bincount(rows).max() / len(stems) ** 0.5) if rows else 0.0

    spoken = {sentence.text for sentence in own}
    scores = [likeness(s) * (s.text not in spoken) for s in others]
    best = sorted(range(len(others)), key=lambda n: -scores[n])[:COMPARED]
    long = (n for n in sorted(best) if scores[n] and len(others[n].text.split()) >= _FEWEST_WORDS)
    return fold_copies([others[n] for n in long])


def _points(sentences: Sentences, allowed: np.ndarray, models: Models) -> list[Point]:
    statements, weights = sentences.statements, shipped("judge")
    cosines = sentences.vectors @ sentences.vectors.T
    rows, columns = np.nonzero(np.triu(allowed & (cosines >= _LEAST_COSINE), 1))
    pairs = []
    for n in np.argsort(-cosines[rows, columns], kind="stable")[:_CONSIDERED]:
        i, j = fuller_first(sentences, int(rows[n]), int(columns[n]))
        # A toll that rises is no change of story. Anything else that time explains may be one.
        a, b = statements[i], statements[j]
        if not (clashes(a.values, b.values) and of_different_times(a, b)):
            pairs.append((i, j))
    if not pairs:
        return []
    chosen = promising_pairs(sentences, weights, CALLS, among=pairs)
    chances = clash_chances(sentences, chosen, LocalJudge(models, CALLS), weights)
    return gather_points(sentences, chosen, chances)
