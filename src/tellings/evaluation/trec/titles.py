"""From headings to titles: one bag of passages for each outline.

This is the aggregation behind Tables 3 and 6 of Shahshahani, Kamps and Marx (2019).
"""

from collections.abc import Iterable, Mapping, Sequence

from tellings.core.documents import Heading
from tellings.evaluation.trec.qrels import Qrels
from tellings.evaluation.trec.runs import as_trec_eval_ranks, run_token
from tellings.store.protocol import Hit


def titles_of(topics: Iterable[str], outlines: Sequence[Heading] = ()) -> dict[str, str]:
    """Each topic's title id: from the outlines, or else the id up to its first slash."""
    known = {run_token(h.id): run_token(root.id) for root in outlines for h in root.walk()}
    return {topic: known.get(topic) or topic.split("/")[0] or topic for topic in topics}


def qrels_by_title(qrels: Qrels, outlines: Sequence[Heading] = ()) -> Qrels:
    """A passage keeps its best grade under any heading."""
    merged: Qrels = {}
    for topic, title in titles_of(qrels, outlines).items():
        grades = merged.setdefault(title, {})
        for passage, grade in qrels[topic].items():
            grades[passage] = max(grade, grades.get(passage, grade))
    return merged


def rankings_by_title(
    rankings: Mapping[str, Sequence[Hit]], outlines: Sequence[Heading] = ()
) -> dict[str, list[Hit]]:
    """A passage keeps its best score under any heading, and nothing is cut off."""
    merged: dict[str, dict[str, float]] = {}
    for topic, title in titles_of(rankings, outlines).items():
        scores = merged.setdefault(title, {})
        for passage, score in rankings[topic]:
            scores[passage] = max(score, scores.get(passage, score))
    return {t: as_trec_eval_ranks(list(map(Hit._make, s.items()))) for t, s in merged.items()}
