"""What can be said of two statements without a model: their words, values, dates and speakers."""

import math
from collections.abc import Sequence

import numpy as np

from tellings.judge.statements import Statement
from tellings.judge.updates import days_apart, of_different_times
from tellings.models.arrays import Floats
from tellings.text.values.ranges import TIMES, clashes

Pair = tuple[Statement, Statement]
WIDTH = 20


def evidence(pairs: Sequence[Pair]) -> Floats:
    """A row of features for each pair."""
    return np.array([_evidence(*pair) for pair in pairs], np.float32).reshape(len(pairs), WIDTH)


def shared_words(a: Statement, b: Statement) -> float:
    return len(a.stems & b.stems) / max(math.sqrt(len(a.stems) * len(b.stems)), 1.0)


def same_values(a: Statement, b: Statement) -> bool:
    """Whether some number or time is in both, in whatever form."""
    return any(
        ours.comparable(theirs) and ours.agrees(theirs) for ours in a.values for theirs in b.values
    )


def _evidence(a: Statement, b: Statement) -> list[float]:
    shared, differing = shared_words(a, b), clashes(a.values, b.values)
    times = any(ours.measure in TIMES for ours, _ in differing)
    amounts = any(ours.measure not in TIMES for ours, _ in differing)
    opposite = (a.negated or a.denies) != (b.negated or b.denies)
    agreeing = same_values(a, b) and not differing
    return [
        shared,
        len(a.stems & b.stems) / max(len(b.stems), 1),
        len(a.stems & b.stems) / max(min(len(a.stems), len(b.stems)), 1),
        math.log1p(min(len(a.stems), len(b.stems))),
        math.log1p(max(len(a.stems), len(b.stems))),
        times,
        times * shared,
        amounts,
        amounts * shared,
        agreeing,
        bool(b.values) and not agreeing,
        opposite,
        opposite * shared,
        a.negated and b.negated,
        a.denies != b.denies,
        of_different_times(a, b),
        math.log1p(days_apart(a, b)),
        a.voice is not None and a.voice == b.voice,
        a.origin == b.origin,
        b.speech is None,
    ]
