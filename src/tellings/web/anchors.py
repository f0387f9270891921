"""Finding a quote again after its document has been edited, renamed or read by a better reader.

An anchor is the text quote selector of the W3C's Web Annotation model, with a digest of the text.
"""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import starmap, takewhile
from operator import eq

from tellings.documents import Document
from tellings.errors import UsageError
from tellings.results import Quote
from tellings.retrieval.quotes import quote_sentence
from tellings.store.protocol import Phrase, Store

NEIGHBOURS = 120
_PHRASE_WORDS = 30
_PHRASE_HITS = 50


@dataclass(frozen=True, slots=True)
class Anchor:
    """A document's digest, and the characters either side of a quote in it."""

    digest: str = ""
    before: str = ""
    after: str = ""


def digest(document: Document) -> str:
    return hashlib.sha256(document.text.encode("utf-8", "replace")).hexdigest()


def holds(document: Document, quote: Quote) -> bool:
    start, end = quote.start, quote.end
    return 0 <= start < end <= len(document.text) and document.text[start:end] == quote.text


def neighbours(document: Document, start: int, end: int) -> tuple[str, str]:
    return document.text[max(0, start - NEIGHBOURS) : start], document.text[end : end + NEIGHBOURS]


def locate(document: Document, quote: Quote, anchor: Anchor | None) -> tuple[int, int] | None:
    """Where the quote's words stand now. Of several places, the one with the same neighbours."""
    if anchor is None and holds(document, quote):
        return quote.start, quote.end
    known = anchor or Anchor(before=quote.before or "")
    return max(
        _occurrences(document, quote.text),
        key=lambda span: (_agreement(document, span, known), -abs(span[0] - quote.start)),
        default=None,
    )


def find_again(
    store: Store, document: Document | None, quote: Quote, anchor: Anchor | None = None
) -> Quote | None:
    """The quote as the library now has it. `document` is the one that now has the quote's id."""
    if document is None and anchor is not None:
        document = _renamed(store, quote, anchor)
    span = document and locate(document, quote, anchor)
    if not document or not span or not document.spans:
        return None
    index = max(0, bisect_right(document.spans, span[0], key=lambda s: s.start) - 1)
    found = quote_sentence(document.passage(index), *span, store.language, score=quote.score)
    remaining = store.documents([copy.document for copy in quote.copies]).keys() - {document.id}
    return replace(found, copies=tuple(c for c in quote.copies if c.document in remaining))


def _renamed(store: Store, quote: Quote, anchor: Anchor) -> Document | None:
    """The same text under another id. Other text is another source, even with these words in it."""
    try:
        (hits,) = store.search([Phrase(" ".join(quote.text.split()[:_PHRASE_WORDS]))], _PHRASE_HITS)
    except UsageError:
        return None
    passages = store.passages([hit.passage for hit in hits]).values()
    documents = {passage.document.id: passage.document for passage in passages}
    return next((d for _, d in sorted(documents.items()) if digest(d) == anchor.digest), None)


def _occurrences(document: Document, text: str) -> Iterator[tuple[int, int]]:
    """Whole words only, however they are spaced: "12 died" is not in "112 died"."""
    if words := text.split():
        pattern = r"(?<!\w)" + r"\s+".join(map(re.escape, words)) + r"(?!\w)"
        yield from (found.span() for found in re.finditer(pattern, document.text))


def _agreement(document: Document, span: tuple[int, int], anchor: Anchor) -> int:
    """How many words, counting outwards from the quote, are as they were."""
    before, after = neighbours(document, *span)
    backwards = zip(reversed(before.split()), reversed(anchor.before.split()), strict=False)
    forwards = zip(after.split(), anchor.after.split(), strict=False)
    return sum(sum(takewhile(bool, starmap(eq, pairs))) for pairs in (backwards, forwards))
