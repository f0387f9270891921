"""Anchoring every quote of a report when it is made, and checking each when it is used again."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import TypeVar

from tellings.core.documents import Document
from tellings.core.results import Quote
from tellings.library.anchors import Anchor, digest, find_again, holds, neighbours, renamed
from tellings.reports.citations import CHANGED, GONE, SINCE_SAVED
from tellings.reports.rewriting import every, rewrite
from tellings.store.protocol import Store

CHANGES_NOTE = "Sources have changed since this report was saved, and each quote affected says so."
COPIES_NOTE = "Copies that have lost their quote since this report was saved are no longer counted:"
_SAMPLE = 9  # of a report's documents: enough to tell a moved folder from another

Value = TypeVar("Value")
Anchors = Mapping[str, Anchor]


def anchor_quotes(store: Store, value: object) -> dict[str, Anchor]:
    """An anchor for each quote in the value that its document still holds, and for its copies."""
    anchors, look_up = {}, _documents(store)
    for quote in every(value, Quote):
        document, text_digest = look_up(quote.document)
        if document and holds(document, quote):
            around = neighbours(document, quote.start, quote.end)
            anchors[_key(quote)] = Anchor(text_digest, *around)
        for copy in quote.copies:
            anchors[_copy_key(copy.document)] = Anchor(look_up(copy.document)[1])
    return anchors


def anchor_of(anchors: Anchors, quote: Quote) -> Anchor | None:
    return anchors.get(_key(quote))


def follow(store: Store, value: Value, anchors: Anchors) -> Value:
    """The value with each anchored quote that can still be found at its present place."""
    find = _finder(store, anchors)
    return rewrite(value, Quote, lambda quote: (_key(quote) in anchors and find(quote)[0]) or quote)


def revisit(store: Store, value: Value, anchors: Anchors) -> tuple[Value, list[str]]:
    """The value with each quote at its present place, and notes on those whose source changed.

    Such a quote says so in its metadata. One that cannot be found keeps its saved words.
    """
    find, speaker_now = _finder(store, anchors), _speakers(store)
    changes: dict[str, str] = {}
    lost_copies: dict[str, int] = {}

    def check(quote: Quote) -> Quote:
        found, unchanged = find(quote)
        change = (quote.metadata.get(SINCE_SAVED) if unchanged else CHANGED) if found else GONE
        if found:
            lost_copies[_key(quote)] = len(quote.copies) - len(found.copies)
            as_it_was = unchanged or quote.speaker is None
            speaker = quote.speaker if as_it_was else speaker_now(found, quote.speaker or "")
            found = replace(found, speaker=speaker)
        found = found or quote
        if not change:
            return found
        changes[_key(quote)] = change
        return replace(found, metadata={**found.metadata, SINCE_SAVED: change})

    checked, notes = rewrite(value, Quote, check), []
    if changes:
        gone = sum(change == GONE for change in changes.values())
        notes.append(f"{CHANGES_NOTE} Found again: {len(changes) - gone}. No longer there: {gone}.")
    if lost := sum(lost_copies.values()):
        notes.append(f"{COPIES_NOTE} {lost}.")
    return checked, notes


def is_about(store: Store, value: object, anchors: Anchors) -> bool:
    """Whether the library has most of the documents that the value quotes, with the same text."""
    quoted = {q.document: (q, a) for q in every(value, Quote) if (a := anchor_of(anchors, q))}
    look_up = _documents(store)
    present = [
        look_up(quote.document)[1] == anchor.digest or bool(renamed(store, quote, anchor.digest))
        for quote, anchor in list(quoted.values())[:_SAMPLE]
    ]
    return 2 * sum(present) > len(present)


def _finder(store: Store, anchors: Anchors) -> Callable[[Quote], tuple[Quote | None, bool]]:
    """Gives a quote as it now stands, and whether its document is as it was."""
    look_up = _documents(store)

    def find(quote: Quote) -> tuple[Quote | None, bool]:
        anchor = anchor_of(anchors, quote) or Anchor()
        document, text_digest = look_up(quote.document)
        unchanged = bool(document) and text_digest == anchor.digest
        copies = {
            c.document: anchors.get(_copy_key(c.document), Anchor()).digest for c in quote.copies
        }
        return find_again(store, document, quote, None if unchanged else anchor, copies), unchanged

    return find


def _speakers(store: Store) -> Callable[[Quote, str], str | None]:
    """Reads a changed document again, since a correction may give the same words to someone else.

    The name that was saved stands if the document gives it, or a part of it.
    """

    @cache
    def reader(id: str) -> Callable[[Quote], str | None]:
        from tellings.attribution.speakers import attribute

        document = store.documents([id])[id]
        speakers = attribute([document], store.language)
        return lambda quote: speakers.of(document, quote.start, quote.end).speaker

    def speaker_now(quote: Quote, saved: str) -> str | None:
        now = reader(quote.document)(quote)
        return saved if now and set(now.split()) <= set(saved.split()) else now

    return speaker_now


def _documents(store: Store) -> Callable[[str], tuple[Document | None, str]]:
    @cache
    def look_up(id: str) -> tuple[Document | None, str]:
        document = store.documents([id]).get(id)
        return document, digest(document) if document else ""

    return look_up


def _key(quote: Quote) -> str:
    return f"{quote.start}:{quote.end}:{quote.document}"


def _copy_key(document: str) -> str:
    return f"copy:{document}"
