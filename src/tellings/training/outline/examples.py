"""What the outline ranker learns from: outlines whose passages have known homes."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from tellings.core.documents import Heading, Passage
from tellings.core.filters import NO_FILTERS
from tellings.evaluation.trec.qrels import Qrels
from tellings.evaluation.trec.runs import run_token
from tellings.outline.learned.candidates import CandidatePool, gather_pool
from tellings.outline.settings import TREC_BUDGET
from tellings.store.protocol import Store


@dataclass(frozen=True, slots=True)
class Lesson:
    """`homes` gives the ids of the headings that a passage belongs under."""

    store: Store
    root: Heading
    homes: Callable[[Passage], Collection[str]]


@dataclass(frozen=True, slots=True)
class Exercise:
    """A lesson's candidates. `labels` is passages by headings."""

    pool: CandidatePool
    labels: np.ndarray


def judged_lessons(store: Store, outlines: Sequence[Heading], qrels: Qrels) -> list[Lesson]:
    """A lesson for each outline that has a relevant passage."""
    lessons = []
    for root in outlines:
        homes: dict[str, set[str]] = {}
        for heading in root.walk():
            for passage, grade in qrels.get(run_token(heading.id), {}).items():
                if grade > 0:
                    homes.setdefault(passage, set()).add(heading.id)
        if homes:
            lessons.append(Lesson(store, root, _looking_up(homes)))
    return lessons


def set_exercise(lesson: Lesson) -> Exercise:
    pool = gather_pool(lesson.store, lesson.root, [NO_FILTERS], TREC_BUDGET)
    homes = [lesson.homes(passage) for passage in pool.passages]
    labels = [[heading.id in found for heading in pool.headings] for found in homes]
    return Exercise(pool, np.array(labels, dtype=bool).reshape(len(homes), len(pool.headings)))


def _looking_up(homes: dict[str, set[str]]) -> Callable[[Passage], Collection[str]]:
    return lambda passage: homes.get(run_token(passage.id), ())
