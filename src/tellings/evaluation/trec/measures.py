"""Ranking measures through trec_eval's own code, and a paired test between runs."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
import pytrec_eval

from tellings.core.errors import UsageError
from tellings.evaluation.trec.qrels import Qrels
from tellings.store.protocol import Hit

DEFAULT_MEASURES = ("MAP", "MRR", "P@5", "P@20", "nDCG@20", "R-prec", "judged@20")

# Our name for each of trec_eval's measures. "@" takes a cut-off.
_TREC_EVAL = {
    "MAP": "map",
    "MAP@": "map_cut",
    "MRR": "recip_rank",
    "P@": "P",
    "nDCG": "ndcg",
    "nDCG@": "ndcg_cut",
    "R-prec": "Rprec",
    "recall@": "recall",
    "judged@": "",
}
_PERMUTATIONS = 10_000

# A value for each topic.
Values = dict[str, float]


@dataclass(frozen=True, slots=True)
class Measure:
    family: str
    cutoff: int | None

    def __str__(self) -> str:
        return f"{self.family}{self.cutoff or ''}"


def parse_measure(name: str) -> Measure:
    found = re.fullmatch(r"([a-z-]+)(?:@([1-9][0-9]{0,5}))?", name.strip().lower())
    for family in _TREC_EVAL:
        if found and family.lower() == found[1] + ("@" if found[2] else ""):
            return Measure(family, int(found[2]) if found[2] else None)
    known = ", ".join(family.replace("@", "@k") for family in _TREC_EVAL)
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
    # trec_eval's code corrupts memory on a topic with only negative grades. Such a topic scores 0.
    scored = [t for t in topics if rankings.get(t) and max(qrels[t].values()) >= 0]
    run = {t: {hit.passage: -float(i) for i, hit in enumerate(rankings[t])} for t in scored}
    names = {m: _TREC_EVAL[m.family] + (f"_{m.cutoff}" if m.cutoff else "") for m in measures}
    wanted = {name for measure, name in names.items() if _TREC_EVAL[measure.family]}
    found = {}
    if wanted and run:
        judged = {topic: qrels[topic] for topic in scored}
        found = pytrec_eval.RelevanceEvaluator(judged, wanted, relevance_level=level).evaluate(run)

    def value(measure: Measure, topic: str) -> float:
        if topic not in run:
            return 0.0
        if measure.family == "judged@":
            return judged_at(qrels[topic], rankings[topic], measure.cutoff or 1)
        return float(found[topic][names[measure]])

    return {str(m): {topic: value(m, topic) for topic in topics} for m in measures}


def judged_at(grades: Mapping[str, int], ranking: Sequence[Hit], cutoff: int) -> float:
    """The share of the results down to `cutoff` that have a judgment, relevant or not."""
    return fmean(grades.get(hit.passage, -1) >= 0 for hit in ranking[:cutoff])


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
