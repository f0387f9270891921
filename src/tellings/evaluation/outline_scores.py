"""The two headline figures of a run of filled outlines."""

from collections.abc import Mapping, Sequence

from tellings.evaluation.figures import Figures, mean
from tellings.outline.settings import TREC_BUDGET

Ranking = Sequence[tuple[str, float]]


def average_precision(ranking: Ranking, relevant: set[str]) -> float:
    """Over the track's budget. Ties go to the later id, as in trec_eval."""
    best = sorted(ranking, key=lambda hit: (hit[1], hit[0]), reverse=True)[:TREC_BUDGET]
    found, total = 0, 0.0
    for rank, passage in enumerate(dict.fromkeys(passage for passage, _ in best), 1):
        if passage in relevant:
            found += 1
            total += found / rank
    return total / len(relevant)


def score_run(qrels: Mapping[str, Mapping[str, int]], run: Mapping[str, Ranking]) -> Figures:
    """`map` counts every heading that has a relevant passage, answered or not.

    `repeats` counts each further use of a passage within one outline.
    """
    relevant = {id: {p for p, grade in grades.items() if grade > 0} for id, grades in qrels.items()}
    uses = [(id.partition("/")[0], passage) for id, hits in run.items() for passage, _ in hits]
    return {
        "map": mean(average_precision(run.get(id, ()), own) for id, own in relevant.items() if own),
        "repeats": len(uses) - len(set(uses)),
    }
