"""Reports as CommonMark with footnotes, in the style that GitHub and Pandoc read."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from tellings.reports.citations import full_citation, link
from tellings.reports.footnotes import Footnotes
from tellings.reports.page_order import in_page_order
from tellings.reports.view import Cell, Entry, Listing, Part, ReportView, Run, Table

_SYNTAX = re.compile(r"[\\`*\[\]|~#${}^]|(?<![^\W_])_|_(?![^\W_])")
_ENTITY = re.compile(r"&(?=#?\w+;)")
_OPENS_BLOCK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=:]))")


Cite = Callable[[Entry], str]


def to_markdown(sheets: Sequence[ReportView]) -> str:
    notes = Footnotes()

    def cite(entry: Entry) -> str:
        return f"{_linked(entry.byline, entry.link)}[^{notes.number(entry.quote)}]"

    blocks = [block for view in sheets for block in _sheet(view, _in_place if view.brief else cite)]
    for number, quote in notes:
        url = link(quote)
        blocks.append(f"[^{number}]: {_line(full_citation(quote))} {_linked(url, url)}".rstrip())
    return "\n\n".join(blocks) + "\n"


def _in_place(entry: Entry) -> str:
    return _linked(entry.citation, entry.link)


def _sheet(view: ReportView, cite: Cite) -> Iterator[str]:
    yield f"# {_escape(view.title)}"
    yield f"**{view.kind}.** {_escape(view.summary)}"
    for note in view.notes:
        yield f"**Note:** {_escape(note)}"
    yield from map(_line, view.own_words)
    for part in in_page_order(view):
        yield from _part(part, cite)
    if view.record:
        yield "## How this report was made"
        yield "\n".join(f"- {_line(f'{name}: {value}')}" for name, value in view.record)


def _part(part: Part, cite: Cite) -> Iterator[str]:
    if part.heading:
        yield _heading(part.level + 1, part.heading)
    if part.draft:
        yield f"**Draft:** {_escape(part.draft)}"
    yield from map(_line, filter(None, [part.remark, *part.findings, *part.own_words]))
    for listing in part.listings:
        yield from _listing(listing, part.level + 1 + bool(part.heading), cite)
    if part.table:
        yield _table(part.table, cite)


def _listing(listing: Listing, level: int, cite: Cite) -> Iterator[str]:
    if listing.title:
        yield _heading(level, listing.title)
    if listing.name:
        yield _line(listing.claim)
    if source := listing.claim_entry:
        yield from [*_lead_in(source), *_source(source, cite)]
    yield from map(_line, [*listing.facts, *listing.own_words])
    best, rest = listing.best_and_rest()
    yield from (_quotation(entry, cite) for entry in best)
    if rest:
        yield _heading(level + bool(listing.title), f"{len(rest)} more")
        yield from (_quotation(entry, cite) for entry in rest)


def _table(table: Table, cite: Cite) -> str:
    def written(cell: Cell) -> str:
        lines = ([_escape(item)] if isinstance(item, str) else _entry(item, cite) for item in cell)
        return "<br>".join(chain.from_iterable(lines))

    rows: list[Iterable[str]] = [map(_escape, table.columns), ["---"] * len(table.columns)]
    rows += [map(written, row) for row in table.rows]
    return "\n".join(f"|{'|'.join(_unglued(cell) for cell in row)}|" for row in rows)


def _unglued(cell: str) -> str:
    """A backslash at the end of a cell would escape the bar that closes it."""
    return cell + " " if cell.endswith("\\") else cell


def _quotation(entry: Entry, cite: Cite) -> str:
    return "\n>\n".join(f"> {paragraph}" for paragraph in _entry(entry, cite))


def _entry(entry: Entry, cite: Cite) -> list[str]:
    words = _OPENS_BLOCK.sub(r"\1\\", "".join(map(_run, entry.runs)))
    return [*_lead_in(entry), words, *_source(entry, cite)]


def _lead_in(entry: Entry) -> list[str]:
    return [f"\\[Before: {_escape(entry.lead_in)}\\]"] if entry.lead_in else []


def _source(entry: Entry, cite: Cite) -> list[str]:
    change = [f"**{entry.change}**"] if entry.change else []
    return [*change, f"— {cite(entry)}", *map(_line, entry.own_words)]


def _linked(text: str, url: str) -> str:
    return f"[{_escape(text)}](<{_ENTITY.sub('&amp;', url)}>)" if url else _escape(text)


def _run(run: Run) -> str:
    text = _escape(run.text)
    if not run.marked:
        return text
    # Asterisks next to punctuation are not always read as emphasis.
    bare = text[0].isalnum() and text[-1].isalnum()
    return f"**{text}**" if bare else f"<strong>{text}</strong>"


def _heading(level: int, text: str) -> str:
    return f"{'#' * min(level, 6)} {_escape(text)}"


def _line(text: str) -> str:
    return _OPENS_BLOCK.sub(r"\1\\", _escape(text))


def _escape(text: str) -> str:
    text = _SYNTAX.sub(r"\\\g<0>", _ENTITY.sub("&amp;", text))
    return text.replace("<", "&lt;").replace(">", "&gt;")
