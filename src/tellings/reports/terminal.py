"""Reports as text: the best few quotes of each account, side by side where there is room."""

from collections.abc import Sequence

from tellings.reports.characters import plain
from tellings.reports.terminal_wrapping import GUTTER, Line, Piece, beside, paint, wrap
from tellings.reports.view import Entry, Listing, Part, ReportView, Table

__all__ = ["plain", "to_text"]

NARROWEST_COLUMN = 38
WIDEST_COLUMN = 100
_BOLD, _DIM, _LEAD_IN, _MARK, _NOTE = "1", "2", "2;3", "1;4", "33"
_ACCOUNT_COLOURS = ("34", "35", "32", "36")
_NONE: Piece = ("", "")


def to_text(sheets: Sequence[ReportView], *, width: int | None, colour: bool) -> str:
    lines: list[Line] = []
    for view in sheets:
        lines += [[], []] if lines else []
        lines += _sheet(view, width)
    return "".join(paint(line, colour=colour) + "\n" for line in lines)


def _sheet(view: ReportView, width: int | None) -> list[Line]:
    lines = _paragraph(f"{view.kind}: {view.title}", _BOLD, width)
    lines += _paragraph(view.summary, "", width)
    for note in view.notes:
        lines += _paragraph(f"Note: {note}", _NOTE, width)
    lines += _paragraphs(view.own_words, _NOTE, width)
    for part in view.parts:
        lines += _part(part, width)
    if not all(entry.best for entry in view.entries()):
        hint = "These are the best few. --format html, markdown or json gives every quote."
        lines += [[], *_paragraph(hint, _DIM, width)]
    return lines


def _part(part: Part, width: int | None) -> list[Line]:
    lines: list[Line] = []
    if part.heading:
        marks = "#" * part.level + " " if part.role == "section" else ""
        lines += [[], *_paragraph(marks + part.heading, _BOLD, width)]
        if part.level == 1 and width and not part.draft:
            lines.append([("─" * min(width, WIDEST_COLUMN), _DIM)])
    if part.draft:
        lines += _paragraph(f"Draft: {part.draft}", "", width)
    if part.remark:
        lines += _paragraph(part.remark, _DIM, width)
    lines += _paragraphs(part.findings, "", width) + _paragraphs(part.own_words, _NOTE, width)
    if part.table:
        lines += _table(part.table, width)
    listings = [listing for listing in part.listings if listing.entries or listing.label]
    across = _across(len(listings), width) if part.facing else 1
    for start in range(0, len(listings), across):
        row = listings[start : start + across]
        if width is None:
            lines += [[], *_listing(row[0], None)]
            continue
        each = min(WIDEST_COLUMN, (width - GUTTER * (across - 1)) // across)
        lines += [[], *beside([_listing(listing, each) for listing in row], each)]
    return lines


def _table(table: Table, width: int | None) -> list[Line]:
    """Row by row, with the first cell above the others, since a quote needs the whole width."""
    lines: list[Line] = []
    for first, *others in table.rows:
        lines.append([])
        for name, cell in [("", first), *zip(table.columns[1:], others, strict=True)]:
            for item in cell:
                if isinstance(item, str):
                    lines += _paragraph(f"{name}: {item}" if name else item, "", width)
                else:
                    lines += _entry(item, _DIM, width)
    return lines


def _across(listings: int, width: int | None) -> int:
    """How many listings stand in a row, so that the rows come out even."""
    if width is None or not listings:
        return 1
    fit = max(1, (width + GUTTER) // (NARROWEST_COLUMN + GUTTER))
    rows = -(-listings // fit)
    return -(-listings // rows)


def _listing(listing: Listing, width: int | None) -> list[Line]:
    tone = _DIM
    if listing.account is not None:
        tone = _ACCOUNT_COLOURS[listing.account % len(_ACCOUNT_COLOURS)]
    lines: list[Line] = []
    if listing.label:
        lines += _paragraph(listing.label, f"{_BOLD};{tone}", width)
    if listing.name:
        lines += _paragraph(listing.name, _BOLD, width)
    source = listing.claim_entry
    if source and source.lead_in:
        lines += _paragraph(f"[Before: {source.lead_in}]", _LEAD_IN, width)
    if listing.claim:
        lines += _paragraph(listing.claim, _BOLD, width)
    if source:
        lines += _source(source, _NONE, width)
    lines += _paragraphs(listing.facts, _DIM, width) + _paragraphs(listing.own_words, _NOTE, width)
    shown = [entry for entry in listing.entries if entry.best]
    for index, entry in enumerate(shown):
        lines += [[]] if index or listing.claim or listing.caption else []
        lines += _entry(entry, tone, width)
    if hidden := len(listing.entries) - len(shown):
        lines += [[], *_paragraph(f"… and {hidden} more", _DIM, width)]
    return lines


def _entry(entry: Entry, tone: str, width: int | None) -> list[Line]:
    bar = ("│ ", tone)
    lines = []
    if entry.lead_in:
        lines += wrap([(f"[Before: {entry.lead_in}]", _LEAD_IN)], width, bar, bar)
    lines += wrap([(run.text, _MARK if run.marked else "") for run in entry.runs], width, bar, bar)
    return lines + _source(entry, ("  ", ""), width)


def _source(entry: Entry, indent: Piece, width: int | None) -> list[Line]:
    pieces = [(entry.change, _NOTE), (entry.citation, _DIM), (entry.link, _DIM)]
    pieces += [(note, _NOTE) for note in entry.own_words]
    return [line for piece in pieces if piece[0] for line in wrap([piece], width, indent, indent)]


def _paragraphs(texts: Sequence[str], style: str, width: int | None) -> list[Line]:
    return [line for text in texts for line in _paragraph(text, style, width)]


def _paragraph(text: str, style: str, width: int | None) -> list[Line]:
    return wrap([(text, style)], width and min(width, WIDEST_COLUMN), _NONE, _NONE)
