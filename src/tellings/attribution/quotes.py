"""Giving the quotes of a result their speakers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from tellings.attribution.speakers import attribute
from tellings.attribution.voices import Voice
from tellings.core.documents import Document
from tellings.core.results import Quote
from tellings.store.protocol import Store

Result = TypeVar("Result")
Slice = tuple[Document, int, int]

# Passages read for a quote. A speaker is named at the top or shortly before; a tag may follow.
_TOP, _BEFORE, _AFTER = 10, 30, 1


def with_speakers(store: Store, result: Result) -> Result:
    """A result, or a tuple of quotes, with each missing `speaker` filled in where there is one."""
    quotes: list[Quote] = []

    def gather(quote: Quote) -> Quote:
        quotes.append(quote)
        return quote

    _map_quotes(result, gather)
    documents = store.documents(sorted({q.document for q in quotes if q.speaker is None}))
    # A pinned quote may outlive the text that it came from.
    current = [
        q
        for q in quotes
        if q.speaker is None
        and q.document in documents
        and documents[q.document].text[q.start : q.end] == q.text
    ]
    voices = sole_voices([(documents[q.document], q.start, q.end) for q in current], store.language)
    names = {quote: voice.name for quote, voice in zip(current, voices, strict=True) if voice}
    named: Result = _map_quotes(result, lambda q: replace(q, speaker=names.get(q, q.speaker)))
    return named


def sole_voices(slices: Sequence[Slice], language: str) -> list[Voice | None]:
    """Each slice's one speaker, if it has one. Only the text around the slices is read."""
    wanted = defaultdict(list)
    for document, start, end in slices:
        wanted[document.id].append((start, end))
    documents = {document.id: document for document, _, _ in slices}
    speakers = attribute((_around(d, wanted[id]) for id, d in documents.items()), language)
    return [speakers.sole(*piece) for piece in slices]


def _around(document: Document, slices: Iterable[tuple[int, int]]) -> Document:
    kept: set[int] = set()
    for start, end in slices:
        for n, span in enumerate(document.spans):
            if span.start < end and span.end > start:
                kept.update(range(min(_TOP, n)), range(max(n - _BEFORE, 0), n + _AFTER + 1))
    return replace(document, spans=tuple(s for n, s in enumerate(document.spans) if n in kept))


def _map_quotes(value: Any, change: Callable[[Quote], Quote]) -> Any:
    if isinstance(value, Quote):
        return change(value)
    if isinstance(value, tuple):
        return tuple(_map_quotes(item, change) for item in value)
    if is_dataclass(value) and not isinstance(value, type):
        parts = {
            part.name: _map_quotes(getattr(value, part.name), change) for part in fields(value)
        }
        return replace(value, **parts)
    return value
