"""Which passages a question may draw on."""

import re
from calendar import monthrange
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from tellings.core.errors import UsageError

Where = Mapping[str, str | Sequence[str]] | Iterable[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Filters:
    """Conditions on metadata. Values match whole, ignoring case.

    Different fields must all match; a field given twice matches either value. Both dates are
    inclusive, and either one leaves out undated documents.
    """

    where: tuple[tuple[str, str], ...] = ()
    since: date | None = None
    until: date | None = None


NO_FILTERS = Filters()


def make_filters(
    where: Where = (), since: date | str | None = None, until: date | str | None = None
) -> Filters:
    """Filters from what a user gives. A year or a month stands for all of its days."""
    if isinstance(where, str):
        raise UsageError(f'where is the string {where!r}. Give a mapping: {{"party": "Labour"}}.')
    conditions = tuple(
        (field.strip().lower(), str(value).strip())
        for field, values in (where.items() if isinstance(where, Mapping) else where)
        for value in _each(values)
    )
    first = _days("since", since)[0] if since else None
    last = _days("until", until)[1] if until else None
    if first and last and first > last:
        raise UsageError(f"since ({first}) is after until ({last}). Swap them.")
    return Filters(conditions, first, last)


def _each(values: object) -> Sequence[object]:
    if isinstance(values, set | frozenset):
        return sorted(map(str, values))
    return values if isinstance(values, list | tuple) else [values]


def _days(name: str, given: date | str) -> tuple[date, date]:
    """The first and last day of a date, month or year."""
    if isinstance(given, date):
        given = given.isoformat()[:10]
    parts = re.fullmatch(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?", str(given).strip())
    if parts:
        year, month, day = parts.groups()
        with suppress(ValueError):
            first = date(int(year), int(month or 1), int(day or 1))
            last_month = int(month or 12)
            last_day = int(day or monthrange(first.year, last_month)[1])
            return first, date(first.year, last_month, last_day)
    raise UsageError(f"{name} cannot be {given!r}. Give a date as 2031-03-14, 2031-03 or 2031.")
