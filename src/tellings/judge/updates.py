"""Whether two differing statements are only the same story on different days."""

import re
from datetime import date, timedelta

from tellings.judge.statements import Statement
from tellings.text.values.ranges import TIMES, Value, clashes

_CHANGED = re.compile(
    r"\b(?:r[io]sen?|rising|climb(?:ed|s|ing)|gr[eo]wn?|increased|jumped|raised|revised|updated"
    r"|(?:fell|fallen|dropped|widened|extended|expanded) to|(?:up|down) from|now|final|latest"
    r"|so far|to date|still|remain(?:s|ed)?|in all|in the end|eventually|initially|at first)\b",
    re.IGNORECASE,
)
_RUNNING_TOTAL = re.compile(
    r"\b(?:toll|dead|deaths?|died|killed|bodies|fatalit\w+|casualt\w+|injur\w+|hurt|wounded|cases"
    r"|ill|sick\w*|infect\w+|hospitali[sz]ed|evacu\w+|displaced|arrest\w*|detained|complaints"
    r"|claims|signatures|donat\w+|destroyed|damaged|burn(?:ed|t)|inundated"
    r"|ha(?:s|ve) (?:\w+ )?(?:been|\w+ed|\w+en))\b",
    re.IGNORECASE,
)
_DWINDLING = re.compile(r"\b(?:missing|unaccounted|trapped|without power|in hospital)\b")
_NOT_YET = re.compile(
    r"\b(?:yet|so far|(?:is|are) still|immediately|remains?|unclear|unknown"
    r"|ha(?:s|ve)(?: not|n['’]t)(?!.* since )"
    r"|no\b.{1,40}\bha(?:s|ve)|nobody has)\b",
    re.IGNORECASE,
)
_PRESENT = re.compile(
    r"\b(?:is|are|ha(?:s|ve)|will|now|today|(?:this|last|next) (?:year|month|week))\b"
)
_SAME_WEEKS, _SAME_PRESENT = 21, 180  # days
_GROWS = frozenset({"count", "$", "£", "€", "area", "percent", "volume"})


def of_different_times(a: Statement, b: Statement) -> bool:
    """Whether the passing of time explains how two statements differ."""
    if days_apart(a, b) > _SAME_PRESENT and any(_PRESENT.search(s.claim) for s in (a, b)):
        return True
    differing = clashes(a.values, b.values)
    if not differing:
        return _state_was_updated(a, b)
    if any(figure_was_updated(a, ours, b, theirs) for ours, theirs in differing):
        return True
    days = [pair for pair in differing if pair[0].measure in TIMES - {"clock"}]
    if any(_on_another_occasion(a, ours, b, theirs) for ours, theirs in days):
        return True
    figures = any(ours.measure not in TIMES for ours, _ in differing)
    return bool(days) and (figures or _state_was_updated(a, b))


def figure_was_updated(a: Statement, ours: Value, b: Statement, theirs: Value) -> bool:
    """A toll that rises is an update. A passenger list that differs a week later is not."""
    if ours.measure not in _GROWS:
        return False
    both = f"{a.claim} {b.claim}"
    if a.date and b.date and a.date != b.date:
        if a.date > b.date:
            a, ours, b, theirs = b, theirs, a, ours
        moved = _RUNNING_TOTAL if theirs.stated > ours.stated else _DWINDLING
        if moved.search(both):
            return True
    return _CHANGED.search(both) is not None


def _on_another_occasion(a: Statement, ours: Value, b: Statement, theirs: Value) -> bool:
    """Whether two weekdays are of two happenings: no report tells of a day still to come."""
    first, second = _day(a), _day(b)
    if ours.measure != "weekday" or first is None or second is None:
        return False
    if first > second:
        first, second, b, theirs = second, first, a, ours
    meant = second - timedelta((second.weekday() - int(theirs.stated)) % 7)
    return (second - first).days > _SAME_WEEKS or (meant > first and not b.negated)


def days_apart(a: Statement, b: Statement) -> int:
    """Zero where either day is unknown."""
    first, second = _day(a), _day(b)
    return abs((first - second).days) if first and second else 0


def _day(statement: Statement) -> date | None:
    """A date that is only a year or a month counts from its start."""
    try:
        return date.fromisoformat(f"{statement.date}-01-01"[:10])
    except ValueError:
        return None


def _state_was_updated(a: Statement, b: Statement) -> bool:
    """Whether the earlier says that a thing had not happened yet, or the later that it has."""
    if not (a.date and b.date) or a.date == b.date:
        return False
    earlier, later = (a, b) if a.date < b.date else (b, a)
    since = re.search(r"\b(?:now|since been|no longer|re-?opened|resumed|restored)\b", later.claim)
    return bool(_NOT_YET.search(earlier.claim) or since)
