"""Which source told which account when."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from tellings.core.results import Account, Quote
from tellings.reports.characters import one_line
from tellings.reports.citations import teller
from tellings.reports.view import AccountView, Cell, Day, Table
from tellings.reports.wording import counted, readable_date

HEADING = "Who told it when"
_DATE_WIDTH = 0.18
_UNDATED = "~"  # sorts after every ISO date
_DAY = len("2031-03-14")


def timeline(accounts: Sequence[Account]) -> tuple[Day, ...]:
    """The days on which any account was told, earliest first, with undated sources last."""
    days: dict[str, list[dict[str, list[Quote]]]] = defaultdict(lambda: [{} for _ in accounts])
    for index, account in enumerate(accounts):
        for quote in account.sentences:
            day = quote.metadata.get("date", "")[:_DAY] or _UNDATED
            days[day][index].setdefault(quote.document, []).append(quote)
    return tuple(
        Day(
            date="Undated" if day == _UNDATED else one_line(readable_date(day)),
            accounts=tuple(tuple(map(_telling, told.values())) for told in days[day]),
        )
        for day in sorted(days)
    )


def timeline_table(days: Sequence[Day], cell: Callable[[Sequence[AccountView]], Cell]) -> Table:
    accounts = len(days[0].accounts)
    return Table(
        columns=("Date", *(f"Account {number}" for number in range(1, accounts + 1))),
        widths=(_DATE_WIDTH, *[(1 - _DATE_WIDTH) / accounts] * accounts),
        rows=tuple(((day.date,), *map(cell, day.accounts)) for day in days),
    )


def _telling(quotes: Sequence[Quote]) -> AccountView:
    first = min(quotes, key=lambda quote: quote.start)
    label = f"{teller(first)} · {counted(len(quotes), 'sentence')}"
    if copies := {copy for quote in quotes for copy in quote.copies}:
        label += f" · +{counted(len(copies), 'copy', 'copies')}"
    return AccountView(label=label, quote=first)
