"""Which documents to read for speakers: all of a small library, the likeliest of a large one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from tellings.attribution.labels import label_of
from tellings.attribution.names import typed_name
from tellings.core.documents import Document
from tellings.core.filters import Filters
from tellings.said.matching import words_of
from tellings.store.protocol import Store, Terms

# Characters of prose for one question: about 300 articles, or ten seconds.
BUDGET = 1_500_000
# A transcript or a mail needs no model, and is read this many times faster.
_LABELLED_SPEED = 10
_CHARACTERS_A_TERM = 10
_HITS, _BATCH, _LABELS = 10_000, 200, 10_000


class Gathered(NamedTuple):
    documents: list[Document]
    searched: bool  # whether only those that match the question were read
    complete: bool  # whether the budget held all of them


def gather(store: Store, name: str | None, about: str | None, filters: Filters) -> Gathered:
    if store.counts().terms * _CHARACTERS_A_TERM <= BUDGET or not (name or about):
        return _within_budget(store.scan(filters), searched=False)
    return _within_budget(_likeliest(store, name, about, filters), searched=True)


def known_labels(store: Store) -> list[tuple[str, str]]:
    """The speakers of transcripts and the writers of mail, each with the field that holds it."""
    fields = store.fields()
    held = ["speaker", *(("author", "from") if "from" in fields else ())]
    return [(f, value) for f in held if f in fields for value, _ in store.values(f, _LABELS)]


def _likeliest(
    store: Store, name: str | None, about: str | None, filters: Filters
) -> Iterator[Document]:
    topic = dict.fromkeys(store.analyse(about or ""), 1.0)
    if not name:
        return _found(store, Terms(topic), filters)
    surname = words_of(" ".join(typed_name(name).parts))[-1:]
    chosen = {field for field, _ in filters.where}
    scopes = [
        filters if field in chosen else replace(filters, where=(*filters.where, (field, value)))
        for field, value in known_labels(store)
        if set(surname) <= set(words_of(value))
    ]
    own = (
        _found(store, Terms(topic), scope) if topic else store.scan(scope)
        for scope in dict.fromkeys(scopes)
    )
    # The surname outweighs the topic, and "said" lifts a speaker's passages over their mentions.
    terms = dict.fromkeys(store.analyse("said"), 0.5) | topic
    terms |= dict.fromkeys(store.analyse(name), 1.0)
    needed = set(store.analyse(" ".join(surname))) or set(store.analyse(name))
    mentions = _found(store, Terms(terms | dict.fromkeys(needed, 3.0)), filters, needed)
    return chain(chain.from_iterable(own), mentions if needed else ())


def _found(
    store: Store, query: Terms, filters: Filters, needed: set[str] | None = None
) -> Iterator[Document]:
    """The documents of the best passages. With `needed`, only of passages that hold one of them."""
    (hits,) = store.search([query], _HITS, filters)
    ids = [hit.passage for hit in hits]
    if needed:
        (holders,) = store.search([Terms(dict.fromkeys(needed, 1.0))], _HITS, filters)
        holding = dict(holders)
        ids = list(
            dict.fromkeys([*(id for id in ids if id in holding or len(holding) == _HITS), *holding])
        )
    for start in range(0, len(ids), _BATCH):
        batch = ids[start : start + _BATCH]
        passages = store.passages(batch)
        yield from (passages[id].document for id in batch if id in passages)


def _within_budget(documents: Iterable[Document], searched: bool) -> Gathered:
    kept: dict[str, Document] = {}
    left = float(BUDGET)
    for document in documents:
        if document.id in kept or not document.spans:
            continue
        if left <= 0:
            return Gathered(list(kept.values()), searched, complete=False)
        labelled = label_of(document.passage(len(document.spans) - 1).metadata)
        speed = _LABELLED_SPEED if labelled else 1
        # Only the start of a document that is longer than the whole budget is read.
        spans = tuple(span for span in document.spans if span.start < BUDGET * speed)
        kept[document.id] = replace(document, spans=spans)
        if len(spans) < len(document.spans):
            return Gathered(list(kept.values()), searched, complete=False)
        left -= len(document.text) / speed
    return Gathered(list(kept.values()), searched, complete=True)
