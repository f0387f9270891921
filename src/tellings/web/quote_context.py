"""A quote in its document, as the page's reader shows it."""

from dataclasses import dataclass, replace

from tellings.core.documents import Document
from tellings.core.results import Copy, Quote
from tellings.library.anchors import Anchor, digest, find_again, renamed
from tellings.library.api import Library
from tellings.library.changed_sources import anchor_of
from tellings.reports.characters import one_line, plain
from tellings.reports.citations import (
    caution,
    is_whole_file,
    link,
    place,
    readable_date,
    speaker_of,
)
from tellings.reports.context import surroundings
from tellings.store.protocol import Store
from tellings.web.answers import Held
from tellings.web.originals import original_address

REACH = 30_000
_SHOWN_ELSEWHERE = {"title", "date", "date_origin", "ocr", "quoted"}
_NOT_FOUND = "These exact words are not in this document as it stands, so nothing is highlighted."
_CHANGED = "This document has changed since the report was made. These words are still in it."
_ABSENT = (
    "This document is not among those being served. Below are the words as the report kept them, "
    "and they cannot be checked."
)


@dataclass(frozen=True, slots=True, kw_only=True)
class QuoteContext:
    """The text comes in three parts, since JavaScript does not count characters as Python does.

    `copies` holds the id and the name of each other document that carries the quote. `gone` tells
    that the words were not found. `link` is its address on the web, if any, and is safe to follow.
    """

    title: str
    facts: tuple[tuple[str, str], ...]
    cautions: tuple[str, ...]
    copies: tuple[tuple[str, str], ...]
    before: str
    quote: str
    after: str
    original: str | None
    link: str
    gone: bool


def read(library: Library, id: str, quote: Quote, held: Held | None) -> QuoteContext:
    """`id` is that of the quote's own document, or of one of its copies."""
    store = library.store
    if held is None or (id != quote.document and not held.elsewhere):
        return _in_document(store, library.document(id), quote, None)
    anchor = anchor_of(held.anchors, quote) or Anchor()
    document = store.documents([id]).get(id) or renamed(store, quote, anchor.digest)
    if document is None or held.elsewhere:
        return _as_kept(quote, anchor)
    return _in_document(
        store, document, quote, None if digest(document) == anchor.digest else anchor
    )


def _as_kept(quote: Quote, anchor: Anchor) -> QuoteContext:
    return QuoteContext(
        title=one_line(quote.metadata.get("title") or place(quote)),
        facts=(("file", one_line(quote.source)),),
        cautions=(_ABSENT,),
        copies=(),
        before=plain(anchor.before and f"… {anchor.before}"),
        quote=plain(quote.text),
        after=plain(anchor.after and f"{anchor.after} …"),
        original=None,
        link=link(quote),
        gone=True,
    )


def _in_document(
    store: Store, document: Document, quote: Quote, before_change: Anchor | None
) -> QuoteContext:
    found = find_again(store, document, quote, before_change)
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
    named = {"speaker": speaker} if found and (speaker := speaker_of(quote)) else {}
    facts += [
        pair for pair in sorted({**metadata, **named}.items()) if pair[0] not in _SHOWN_ELSEWHERE
    ]
    warning = caution(quote if document.id == quote.document else replace(quote, metadata=metadata))
    carriers = (Copy(quote.source, quote.document), *quote.copies)
    change = (_CHANGED if before_change else "") if found else _NOT_FOUND
    shown = {document.id, *([] if store.documents([quote.document]) else [quote.document])}
    return QuoteContext(
        title=one_line(metadata.get("title") or place(origin)),
        facts=tuple((one_line(name), one_line(value)) for name, value in facts),
        cautions=tuple(filter(None, [warning, change])),
        copies=tuple((c.document, place(c)) for c in carriers if c.document not in shown),
        before=plain(before),
        quote=plain(document.text[start:end]),
        after=plain(after),
        original=original_address(document, page),
        link=link(replace(quote, metadata=metadata)),
        gone=not found,
    )
