"""Counts, dates and lists in words."""

import re
from collections.abc import Iterable

from tellings.reports.characters import one_line

NOTHING_FOUND = "Nothing found."
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_ISO_DATE = re.compile(r"(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d))?")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def readable_date(date: str) -> str:
    """An ISO 8601 date as `14 Mar 2031`, as exact as it was given."""
    found = _ISO_DATE.match(date)
    if not found:
        return date
    year, month, day = found.groups()
    return f"{int(day) if day else ''} {_MONTHS[int(month) - 1]} {year}".lstrip()


def period(dates: Iterable[str | None]) -> str:
    """From the first of some ISO dates to the last. Empty if none is known."""
    known = sorted(filter(None, dates))
    return one_line(" to ".join(dict.fromkeys(map(readable_date, known[:1] + known[-1:]))))


def listed(names: Iterable[str], most: int) -> str:
    """`A, B and 3 more`, each name once. One left over is named, since that is no longer."""
    shown = list(dict.fromkeys(map(one_line, names)))
    if len(shown) > most + 1:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def sentence(text: str) -> str:
    """With a full stop, unless it has one already, as after `Jr.`"""
    return text if not text or text.endswith(".") else text + "."


def tally(documents: Iterable[str], noun: str) -> str:
    """`3 passages from 2 documents`, given the document of each."""
    each = list(documents)
    return f"{counted(len(each), noun)} from {counted(len(set(each)), 'document')}"
