"""Reports as CommonMark with footnotes, in the style that GitHub and Pandoc read."""

import re
from collections.abc import Iterator, Sequence

from tellings.reports.citations import full_citation
from tellings.reports.differences import Run
from tellings.reports.footnotes import Footnotes
from tellings.reports.view import Entry, Part, ReportView

_SYNTAX = re.compile(r"[\\`*\[\]|~#${}^]|(?<![^\W_])_|_(?![^\W_])")
_ENTITY = re.compile(r"&(?=#?\w+;)")
_OPENS_BLOCK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=:]))")


def to_markdown(sheets: Sequence[ReportView]) -> str:
    notes = Footnotes()
    blocks = [block for view in sheets for block in _sheet(view, notes)]
    blocks += [f"[^{number}]: {_line(full_citation(quote))}" for number, quote in notes]
    return "\n\n".join(blocks) + "\n"


def _sheet(view: ReportView, notes: Footnotes) -> Iterator[str]:
    yield f"# {_escape(view.title)}"
    yield f"**{view.kind}.** {_escape(view.summary)}"
    for note in view.notes:
        yield f"**Note:** {_escape(note)}"
    for part in view.parts:
        yield from _part(part, notes)
    yield "## How this report was made"
    yield "\n".join(f"- {_line(f'{name}: {value}')}" for name, value in view.record)


def _part(part: Part, notes: Footnotes) -> Iterator[str]:
    if part.heading:
        yield _heading(part.level + 1, part.heading)
    if part.remark:
        yield _line(part.remark)
    for listing in part.listings:
        if listing.title:
            yield _heading(part.level + 1 + bool(part.heading), listing.title)
        if listing.caption:
            yield _line(listing.caption)
        for entry in listing.entries:
            yield _entry(entry, notes.number(entry.quote))


def _entry(entry: Entry, number: int) -> str:
    paragraphs = [f"\\[Before: {_escape(entry.lead_in)}\\]"] if entry.lead_in else []
    paragraphs.append(_OPENS_BLOCK.sub(r"\1\\", "".join(map(_run, entry.runs))))
    if entry.change:
        paragraphs.append(f"**{entry.change}**")
    paragraphs.append(f"— {_escape(entry.citation)}[^{number}]")
    return "\n>\n".join(f"> {paragraph}" for paragraph in paragraphs)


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
