"""Numbers and times as ranges of values, so that "nearly 5,000" agrees with "4,871"."""

from collections.abc import Sequence
from typing import NamedTuple

TIMES = frozenset({"clock", "date", "weekday", "year"})
_HALF_DAY = 720  # minutes


class Value(NamedTuple):
    """`measure` is one of TIMES, a dimension such as "length", or "count" of the `things`."""

    measure: str
    low: float
    high: float
    stated: float
    start: int
    end: int
    things: frozenset[str] = frozenset()

    def comparable(self, other: "Value") -> bool:
        unnamed = not (self.things and other.things)
        return self.measure == other.measure and (unnamed or bool(self.things & other.things))

    def agrees(self, other: "Value") -> bool:
        # A clock time with no a.m. or p.m. has the thing "either".
        either = "either" in self.things | other.things
        shifts = (0, _HALF_DAY, -_HALF_DAY) if either and self.measure == "clock" else (0,)
        return any(self.low <= other.high + s and other.low + s <= self.high for s in shifts)


def clashes(ours: Sequence[Value], theirs: Sequence[Value]) -> list[tuple[Value, Value]]:
    """Comparable values of which neither agrees with anything in the other sentence."""

    def unmatched(own: Sequence[Value], others: Sequence[Value]) -> list[Value]:
        return [v for v in own if not any(v.measure == o.measure and v.agrees(o) for o in others)]

    left, right = unmatched(ours, theirs), unmatched(theirs, ours)
    return [(a, b) for a in left for b in right if a.comparable(b)]


def without_values(text: str, values: Sequence[Value]) -> str:
    """The text less its numbers and times, which leaves the point that they are about."""
    for value in sorted(values, key=lambda value: -value.start):
        text = f"{text[: value.start]} {text[value.end :]}"
    return " ".join(text.split())
