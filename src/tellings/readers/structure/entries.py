"""Live blogs and logs, whose entries each stand below their own date and time."""

import re
from collections.abc import Sequence

from tellings.core.documents import Metadata
from tellings.readers.written_dates import DayOrder, date_within
from tellings.text.dates import is_date, parse_date

_CLOCK = re.compile(r"(?<![\d.])\d\d?(?::\d\d|\.\d\d(?![.\d]))(?: ?[ap]\.?m\.?)?(?: [A-Z]{2,4}\b)?")
_POSTED = re.compile(r"(?:posted|published)(?: on| at)?:? ", re.IGNORECASE)
_ADDED = re.compile(r"(?i:update|correction)[, (]{1,2}(?P<when>[^:]{8,40}): \S")
_TOP = 5  # lines above a live blog's first entry, as a rule


def dated_entries(lines: Sequence[str], language: str) -> dict[int, Metadata]:
    """The date of each line that belongs to an entry, or says on which day it was added."""
    dates = _entries(lines, language)
    for n, line in enumerate(lines):
        if (added := _ADDED.match(line)) and (day := date_within(added["when"])):
            dates[n] = DayOrder().stamp(day, "text", language)
    return dates


def _entries(lines: Sequence[str], language: str) -> dict[int, Metadata]:
    """The date of each line below an entry's date.

    In a timeline a date says when something happened. So one with no time of day counts only after
    "Posted", or where the entries fill the page from the newest down.
    """
    days = {n: day for n, line in enumerate(lines) if len(line) < 60 and (day := _day_in(line))}
    sure = {n: day for n, day in days.items() if _CLOCK.search(lines[n]) or _POSTED.match(lines[n])}
    known = [parse_date(day, language) or "" for day in days.values()]
    falls = len(set(known)) > 1 and all(known) and known == sorted(known, reverse=True)
    if len(sure) > 1 or not (falls and min(days) <= _TOP):
        days = sure
    if len(days) < 2 or len(lines) - 1 in days or any(n + 1 in days for n in days):
        return {}
    order, dates, current = DayOrder(), dict[int, Metadata](), dict[str, str]()
    for day in days.values():
        order.see(day)
    for n in range(min(days), len(lines)):
        if n in days:
            current = dict(order.stamp(days[n], "text", language))
        dates[n] = current
    return dates


def _day_in(line: str) -> str | None:
    """The day, if the line is only a date and perhaps a time."""
    bare = _CLOCK.sub("", _POSTED.sub("", line, count=1), count=1)
    bare = bare.strip(" ,-–|·").removesuffix(" at").rstrip(",")
    return date_within(line) if is_date(bare) else None
