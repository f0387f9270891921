"""In a large library an event's names turn up in many other stories, which are left out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tellings.models.arrays import Floats
from tellings.retrieval.excerpts import Excerpt
from tellings.retrieval.same_event import Profiles
from tellings.store.matching import day_range
from tellings.store.protocol import Store

NEARLY_AS_GOOD = 0.7  # of the best match to the question
_PLENTY = 12  # documents
_SAME_WEEKS = 45  # days
_LONG_BEFORE = 180  # days
_LONG = 2500  # characters


def without_passing_mentions(
    store: Store,
    event: dict[int, float],
    profiles: Profiles,
    match: Floats,
    excerpts: Sequence[Excerpt],
    key_names: set[str],
) -> dict[int, Excerpt]:
    """The members of an event that are about it, cut to the passages that are.

    A document that matches the question poorly stays only if its names belong to this event alone,
    or if it is closely tied, of the same weeks, and better ones are few.
    """
    best = max(match[i] for i in event)
    central = [i for i in event if match[i] >= NEARLY_AS_GOOD * best]
    days = [day for i in central if (day := _day(excerpts[i]))]
    exclusive = profiles.exclusiveness(list(event))
    typical = float(np.median([event[i] for i in central]))
    kept = {}
    for row, tie in event.items():
        excerpt, day = excerpts[row], _day(excerpts[row])
        timely = not (day and days) or min(abs(day - other) for other in days) <= _SAME_WEEKS
        # A report from long before the rest can only be of an earlier, similar event.
        if day and days and day < np.quantile(days, 0.3) - _LONG_BEFORE and tie < 0.95 * typical:
            continue
        close = timely and tie >= 0.75 * typical and len(central) < _PLENTY
        own_names = exclusive[row] >= (0.7 if timely else 0.9)
        aside = key_names and key_names.isdisjoint(profiles.openings[row])
        in_passing = row not in central and not key_names.isdisjoint(profiles.counts[row])
        whole = not aside or len(excerpt.document.text) <= _LONG or (own_names and not in_passing)
        if row in central or close or own_names:
            kept[row] = excerpt if whole else _around(store, excerpt, key_names)
    return {row: excerpt for row, excerpt in kept.items() if excerpt.passages}


def _around(store: Store, excerpt: Excerpt, names: set[str]) -> Excerpt:
    naming = [p.index for p in excerpt.passages if not names.isdisjoint(store.analyse(p.text))]
    near = {index + step for index in naming for step in (0, 1)}
    return replace(excerpt, passages=tuple(p for p in excerpt.passages if p.index in near))


def _day(excerpt: Excerpt) -> int | None:
    """Near enough a day number, with 31 days to every month."""
    days = day_range(excerpt.document.metadata)
    if days is None:
        return None
    return days[0] // 10_000 * 372 + days[0] // 100 % 100 * 31 + days[0] % 100
