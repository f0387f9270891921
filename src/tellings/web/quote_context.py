"""A quote in its document, as the page's reader shows it."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from tellings.core.documents import Document
from tellings.core.results import Copy, Quote
from tellings.library.anchors import find_again
from tellings.reports.characters import one_line, plain
from tellings.reports.citations import caution, is_whole_file, place, readable_date
from tellings.reports.context import surroundings
from tellings.store.protocol import Store
from tellings.web.originals import original_path

REACH = 30_000
_SHOWN_ELSEWHERE = {"title", "date", "date_origin", "ocr", "quoted"}
_NOT_FOUND = "These exact words are not in this document as it stands, so nothing is highlighted."


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """The text comes in three parts, since JavaScript does not count characters as Python does.

    `copies` holds the id and the name of each other document that carries the quote.
    """

    title: str
    facts: tuple[tuple[str, str], ...]
    cautions: tuple[str, ...]
    copies: tuple[tuple[str, str], ...]
    before: str
    quote: str
    after: str
    original: str | None


def read(store: Store, document: Document, quote: Quote) -> Reading:
    """`document` is the quote's own, or one of its copies."""
    found = find_again(store, document, quote)
    metadata = found.metadata if found else document.metadata
    page = found.page if found else None
    start, end = (found.start, found.end) if found else (0, 0)
    before, after = surroundings(document, start, end, REACH)
    date = readable_date(metadata.get("date", "")) or "Unknown"
    if dated_by := metadata.get("date_origin"):
        date += f" (from: {dated_by})"
    origin = Copy(document.source, document.id)
    facts = [("file", document.source), ("date", date)]
    if not is_whole_file(origin):
        facts.insert(1, ("id", document.id))
    if page:
        facts.append(("page", f"{page} of {len(document.page_starts)}"))
    facts += [pair for pair in sorted(metadata.items()) if pair[0] not in _SHOWN_ELSEWHERE]
    address = f"/api/original?{urlencode({'document': document.id})}"
    warning = caution(quote if document.id == quote.document else replace(quote, metadata=metadata))
    carriers = (Copy(quote.source, quote.document), *quote.copies)
    return Reading(
        title=one_line(metadata.get("title") or place(origin)),
        facts=tuple((one_line(name), one_line(value)) for name, value in facts),
        cautions=tuple(filter(None, [warning, None if found else _NOT_FOUND])),
        copies=tuple((c.document, place(c)) for c in carriers if c.document != document.id),
        before=plain(before),
        quote=plain(document.text[start:end]),
        after=plain(after),
        original=address + (f"#page={page}" if page else "") if original_path(document) else None,
    )
