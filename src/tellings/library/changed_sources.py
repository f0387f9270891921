"""Anchoring every quote of a report when it is saved, and checking each when it is opened."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar

from tellings.core.documents import Document
from tellings.core.results import Quote
from tellings.library.anchors import Anchor, digest, find_again, holds, neighbours
from tellings.reports.citations import CHANGED, GONE, SINCE_SAVED
from tellings.store.protocol import Store

CHANGES_NOTE = "Sources have changed since this report was saved, and each quote affected says so."

Value = TypeVar("Value")


def anchor_quotes(store: Store, value: object) -> dict[str, Anchor]:
    """An anchor for each quote in the value that its document still holds."""
    anchors, look_up = {}, _documents(store)

    def note(quote: Quote) -> Quote:
        document, text_digest = look_up(quote.document)
        if document and holds(document, quote):
            around = neighbours(document, quote.start, quote.end)
            anchors[_key(quote)] = Anchor(text_digest, *around)
        return quote

    _map_quotes(value, note)
    return anchors


def revisit(store: Store, value: Value, anchors: Mapping[str, Anchor]) -> tuple[Value, list[str]]:
    """The value with each quote at its present place, and notes on those whose source changed.

    Such a quote says so in its metadata. One that cannot be found keeps its saved words.
    """
    look_up = _documents(store)
    changes: dict[str, str] = {}

    def check(quote: Quote) -> Quote:
        anchor = anchors.get(_key(quote), Anchor())
        document, text_digest = look_up(quote.document)
        unchanged = bool(document) and text_digest == anchor.digest
        found = find_again(store, document, quote, None if unchanged else anchor)
        change = quote.metadata.get(SINCE_SAVED) if unchanged else CHANGED
        change = change if found else GONE
        found = found or quote
        if not change:
            return found
        changes[_key(quote)] = change
        return replace(found, metadata={**found.metadata, SINCE_SAVED: change})

    checked = _map_quotes(value, check)
    if not changes:
        return checked, []
    gone = sum(change == GONE for change in changes.values())
    return checked, [f"{CHANGES_NOTE} Found again: {len(changes) - gone}. No longer there: {gone}."]


def _documents(store: Store) -> Callable[[str], tuple[Document | None, str]]:
    @cache
    def look_up(id: str) -> tuple[Document | None, str]:
        document = store.documents([id]).get(id)
        return document, digest(document) if document else ""

    return look_up


def _key(quote: Quote) -> str:
    return f"{quote.start}:{quote.end}:{quote.document}"


def _map_quotes(value: Any, change: Callable[[Quote], Quote]) -> Any:
    if isinstance(value, Quote):
        return change(value)
    if isinstance(value, tuple):
        return tuple(_map_quotes(item, change) for item in value)
    if is_dataclass(value) and not isinstance(value, type):
        parts = {f.name: _map_quotes(getattr(value, f.name), change) for f in fields(value)}
        return replace(value, **parts)
    return value
