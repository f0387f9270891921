"""Whether a brief keeps to 900 words and two pages, in every format."""

from collections.abc import Iterable
from math import ceil

from tellings.reports.markdown import to_markdown
from tellings.reports.terminal import to_text
from tellings.reports.terminal_wrapping import cells
from tellings.reports.view import Entry, Listing, Part, ReportView, Table

MOST_WORDS = 900
# In points. Within its margins a Letter page, shorter than A4, is 690 high, and A4, the narrower,
# is 493 wide. A row that will not part leaves some of the first page empty. On real news the
# estimate is about a tenth too high, which covers the rest.
_HEIGHT, _WIDTH, _CELL_MARGINS = 2 * 690 - 40, 493, 14
# A letter's width over the type size in DejaVu Serif, the widest font that commonly stands in.
_LETTER = 0.53


def fits(view: ReportView) -> bool:
    """Words are counted as a program would count them, marks of syntax and all."""
    texts = to_markdown([view]), to_text([view], width=None, colour=False)
    return max(len(text.split()) for text in texts) <= MOST_WORDS and _height(view) <= _HEIGHT


def _height(view: ReportView) -> float:
    top = _heading(view.title, 15) + _lines([view.summary, *view.own_words])
    return top + sum(map(_part, view.parts))


def _part(part: Part) -> float:
    height = _heading(part.heading) + _lines([part.remark, *part.findings])
    return height + sum(map(_listing, part.listings)) + (_table(part.table) if part.table else 0)


def _listing(listing: Listing) -> float:
    lines = [listing.claim if listing.name else "", *listing.facts, *listing.own_words]
    height = _heading(listing.title) + _lines(lines) + sum(map(_entry, listing.entries))
    return height + (_around(listing.claim_entry, _WIDTH) if listing.claim_entry else 0)


def _table(table: Table) -> float:
    widths = [share * _WIDTH - _CELL_MARGINS for share in table.widths]
    rows = [tuple((column,) for column in table.columns), *table.rows]
    return sum(
        3
        + max(
            sum(_lines([x], width) if isinstance(x, str) else _entry(x, width) for x in cell)
            for cell, width in zip(row, widths, strict=True)
        )
        for row in rows
    )


def _entry(entry: Entry, width: float = _WIDTH) -> float:
    return _lines([entry.quote.text], width) + _around(entry, width)


def _around(entry: Entry, width: float) -> float:
    lead_in = f"[Before: {entry.lead_in}]" if entry.lead_in else ""
    said = _lines([lead_in, entry.change, *entry.own_words], width)
    return said + _lines([entry.citation], width, 8) + 4


def _heading(text: str, size: float = 11) -> float:
    """Bold letters are a seventh wider."""
    return 9 + _lines([text], _WIDTH * 7 / 8, size) if text else 0


def _lines(texts: Iterable[str], width: float = _WIDTH, size: float = 10) -> float:
    """Each line loses half a word to wrapping, and each paragraph has two points after it."""
    letters = max(1, width / (size * _LETTER) - 3)
    return sum(ceil(cells(text) / letters) * (size + 2) + 2 for text in texts if text)
