"""Ranking measures as trec_eval defines them, and a paired test between runs."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from tellings.core.errors import UsageError
from tellings.evaluation.trec.qrels import Qrels
from tellings.store.protocol import Hit

DEFAULT_MEASURES = ("MAP", "MRR", "P@5", "P@20", "nDCG@20", "R-prec", "judged@20")

_PERMUTATIONS = 10_000

# A value for each topic.
Values = dict[str, float]


@dataclass(frozen=True, slots=True)
class _Judged:
    """One topic's ranking beside its judgments."""

    grades: Sequence[int]  # by rank; negative where unjudged
    found: Sequence[int]  # the ranks, from 1, of the relevant passages
    relevant: int  # how many the qrels hold
    ideal: Sequence[int]  # all their grades, highest first

    def within(self, cutoff: int) -> int:
        return sum(rank <= cutoff for rank in self.found)


def average_precision(topic: _Judged, cutoff: int) -> float:
    precisions = (n / rank for n, rank in enumerate(topic.found, 1) if rank <= cutoff)
    return sum(precisions) / max(topic.relevant, 1)


def ndcg(topic: _Judged, cutoff: int) -> float:
    """The gain is the grade itself, whatever level counts as relevant."""

    def dcg(grades: Sequence[int]) -> float:
        return sum(g / math.log2(rank + 1) for rank, g in enumerate(grades[:cutoff], 1) if g > 0)

    return dcg(topic.grades) / (dcg(topic.ideal) or 1)


def judged_at(topic: _Judged, cutoff: int) -> float:
    """The share of the results down to `cutoff` that have a judgment, relevant or not."""
    return fmean(grade >= 0 for grade in topic.grades[:cutoff])


# "@" takes a cut-off.
_FORMULAS: dict[str, Callable[[_Judged, int], float]] = {
    "MAP": average_precision,
    "MAP@": average_precision,
    "MRR": lambda topic, _: 1 / topic.found[0] if topic.found else 0.0,
    "P@": lambda topic, cutoff: topic.within(cutoff) / cutoff,
    "nDCG": ndcg,
    "nDCG@": ndcg,
    "R-prec": lambda topic, _: topic.within(topic.relevant) / max(topic.relevant, 1),
    "recall@": lambda topic, cutoff: topic.within(cutoff) / max(topic.relevant, 1),
    "judged@": judged_at,
}


@dataclass(frozen=True, slots=True)
class Measure:
    family: str
    cutoff: int | None

    def __str__(self) -> str:
        return f"{self.family}{self.cutoff or ''}"


def parse_measure(name: str) -> Measure:
    found = re.fullmatch(r"([a-z-]+)(?:@([1-9][0-9]{0,5}))?", name.strip().lower())
    for family in _FORMULAS:
        if found and family.lower() == found[1] + ("@" if found[2] else ""):
            return Measure(family, int(found[2]) if found[2] else None)
    known = ", ".join(family.replace("@", "@k") for family in _FORMULAS)
    raise UsageError(f"There is no measure {name!r}. Choose from {known}.")


def evaluate(
    qrels: Qrels,
    rankings: Mapping[str, Sequence[Hit]],
    measures: Sequence[Measure],
    *,
    topics: Sequence[str],
    level: int = 1,
) -> dict[str, Values]:
    """Each measure on each of `topics`. One that the run lacks scores 0, as with trec_eval -c.

    The rankings are in order already. `level` is the least grade that counts as relevant.
    """
    values = {str(measure): dict.fromkeys(topics, 0.0) for measure in measures}
    for topic in filter(rankings.get, topics):
        grades = [qrels[topic].get(hit.passage, -1) for hit in rankings[topic]]
        ideal = sorted(qrels[topic].values(), reverse=True)
        found = [rank for rank, grade in enumerate(grades, 1) if grade >= level]
        judged = _Judged(grades, found, sum(grade >= level for grade in ideal), ideal)
        for measure in measures:
            cutoff = measure.cutoff or max(len(grades), len(ideal))
            values[str(measure)][topic] = _FORMULAS[measure.family](judged, cutoff)
    return values


def paired_p(first: Values, second: Values) -> float:
    """Two-sided p of Fisher's randomisation test on the mean difference over topics.

    Exact where few topics differ, and otherwise from a fixed sample of sign flips.
    """
    differences = np.array([second[topic] - first[topic] for topic in first])
    differences = differences[differences != 0]
    size, observed = len(differences), abs(differences.sum()) - 1e-12
    if 2**size <= _PERMUTATIONS:
        flips = np.arange(2**size)[:, None] >> np.arange(size) & 1
        return float(np.mean(abs((1 - 2 * flips) @ differences) >= observed))
    random = np.random.default_rng(0)
    extreme = 0
    for _ in range(_PERMUTATIONS // 100):
        signs = 1 - 2 * random.integers(2, size=(100, size), dtype=np.int8)
        extreme += int((abs(signs @ differences) >= observed).sum())
    return (extreme + 1) / (_PERMUTATIONS + 1)
