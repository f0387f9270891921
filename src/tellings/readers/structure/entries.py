"""Live blogs and logs, whose entries each stand below their own date and time."""

import re
from collections.abc import Sequence

from tellings.core.documents import Metadata
from tellings.readers.written_dates import DayOrder, date_within
from tellings.text.dates import is_date

_CLOCK = re.compile(r"(?<![\d.])\d\d?(?::\d\d|\.\d\d(?![.\d]))(?: ?[ap]\.?m\.?)?(?: [A-Z]{2,4}\b)?")


def dated_entries(lines: Sequence[str], language: str) -> dict[int, Metadata]:
    """The date of each line that belongs to an entry.

    A date with no time of day is not an entry's: in a timeline it says when something happened.
    """
    days = {
        n: day
        for n, line in enumerate(lines)
        if len(line) < 60
        and (clock := _CLOCK.search(line))
        and is_date(line.replace(clock[0], "").strip(" ,-–|·").removesuffix(" at").rstrip(","))
        and (day := date_within(line))
    }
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
