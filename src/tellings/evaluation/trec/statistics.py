"""The size of a recall base: Tables 2 and 3 of Shahshahani, Kamps and Marx (2019)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median, stdev

from tellings.core.documents import Heading
from tellings.evaluation.trec.qrels import Qrels
from tellings.evaluation.trec.runs import run_token
from tellings.evaluation.trec.titles import qrels_by_title


@dataclass(frozen=True, slots=True)
class Spread:
    """Relevant passages a topic, over the judged topics. `deviation` is the sample's."""

    topics: int
    minimum: int
    maximum: int
    mean: float
    median: float
    deviation: float


@dataclass(frozen=True, slots=True)
class QrelsStatistics:
    topics: int | None
    judged_topics: int
    relevant: int
    grades: dict[int, int]
    heading: Spread
    title: Spread


def describe(qrels: Qrels, outlines: Sequence[Heading] = ()) -> QrelsStatistics:
    """Only outlines tell how many topics there are. A title is one where titles are judged."""
    grades = Counter(grade for judged in qrels.values() for grade in judged.values())
    first = 0 if any(run_token(root.id) in qrels for root in outlines) else 1
    topics = {heading.id for root in outlines for heading in list(root.walk())[first:]}
    return QrelsStatistics(
        topics=len(topics) if outlines else None,
        judged_topics=len(qrels),
        relevant=sum(count for grade, count in grades.items() if grade > 0),
        grades=dict(sorted(grades.items())),
        heading=_spread(qrels),
        title=_spread(qrels_by_title(qrels, outlines)),
    )


def _spread(qrels: Qrels) -> Spread:
    sizes = [sum(grade > 0 for grade in judged.values()) for judged in qrels.values()]
    deviation = stdev(sizes) if len(sizes) > 1 else 0.0
    return Spread(len(sizes), min(sizes), max(sizes), fmean(sizes), median(sizes), deviation)
