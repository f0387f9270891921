"""`events`: group a pile's documents by what they cover, and describe each group."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from tellings.core.documents import Metadata
from tellings.core.errors import UsageError
from tellings.core.filters import NO_FILTERS, Filters
from tellings.core.progress import SILENT, Progress
from tellings.core.results import Event, Events
from tellings.events.clustering import average_link
from tellings.events.pairs import Pile, days_of, link
from tellings.events.speakers import allowances, with_speakers
from tellings.events.titles import choose_question, choose_title, fit_to
from tellings.events.vectors import count_terms, opening, tf_idf, weighted_words
from tellings.events.weights import weights_for
from tellings.store.matching import day_range
from tellings.store.protocol import Store

MOST_DOCUMENTS = 50_000  # every pair is compared, so the time grows with the square
_CENTRAL = 8  # the documents that are read again to describe an event
_PROGRESS_STEP = 500


def find_events(
    store: Store, *, filters: Filters = NO_FILTERS, progress: Progress = SILENT
) -> Events:
    """The events that two or more documents cover, largest first."""
    weights = weights_for(store.language)
    with store.snapshot():
        known: dict[str, Metadata] = {}
        counted = count_terms(_read(store, filters, progress, known), store.analyse)
        if not known:
            return Events(events=(), other=(), notes=(_why_none(store),))
        ids, terms = list(known), list(counted.columns)
        vectors = tf_idf(counted.counts, counted.shares(weights.usual))
        pile = Pile(vectors, counted.counts.sum(axis=1), days_of(list(known.values())))
        groups = average_link(link(pile, weights.pairs, progress), weights.cut)
        other = tuple(ids[rows[0]] for rows in groups if len(rows) == 1)
        groups = sorted((rows for rows in groups if len(rows) > 1), key=len, reverse=True)
        events, reading = [], allowances(len(groups))
        for rows, characters in zip(groups, reading, strict=True):
            members = {ids[row]: known[ids[row]] for row in rows}
            events.append(_describe(store, members, vectors[rows], terms, filters, characters))
            progress.update("Describing events", len(events), len(groups))
    notes = []
    if not events:
        notes.append("No two documents seem to cover the same event. Try `search` or `accounts`.")
    if 0 in reading:
        notes.append(
            f"Speakers were read for the largest {reading.index(0):,} events only. "
            "Narrow the documents with --since, --until or --where to see those of the rest."
        )
    return Events(events=tuple(events), other=other, notes=tuple(notes))


def _read(
    store: Store, filters: Filters, progress: Progress, known: dict[str, Metadata]
) -> Iterator[list[str]]:
    """Each document's words. Its metadata goes into `known`."""
    total = store.counts().documents if filters == NO_FILTERS else None
    for document in store.scan(filters):
        if max(total or 0, len(known) + 1) > MOST_DOCUMENTS:
            raise UsageError(
                f"`events` compares at most {MOST_DOCUMENTS:,} documents, and there are more. "
                "Narrow them with --since, --until or --where."
            )
        start = opening(document, filters)
        known[document.id] = start.passage(0).metadata
        yield weighted_words(start)
        if len(known) % _PROGRESS_STEP == 0:
            progress.update("Reading documents", len(known), total)


def _why_none(store: Store) -> str:
    if store.counts().documents:
        return "No document passes the filters, so there are no events. Widen the filters."
    return "The library holds no documents, so there are no events. Add some with `tellings index`."


def _describe(
    store: Store,
    members: dict[str, Metadata],
    vectors: csr_array,
    terms: Sequence[str],
    filters: Filters,
    characters: int,
) -> Event:
    columns, places = np.unique(vectors.indices, return_inverse=True)
    centre = np.bincount(places, vectors.data)
    nearness = np.add.reduceat(vectors.data * centre[places], vectors.indptr[:-1])
    ids = list(members)
    nearest = [ids[row] for row in np.argsort(-nearness, kind="stable")[:_CENTRAL]]
    documents = store.documents(nearest)
    central = [documents[id_] for id_ in nearest]
    typical = dict(zip(map(terms.__getitem__, columns.tolist()), centre.tolist(), strict=True))
    fit = fit_to(typical, store.analyse)
    title = choose_title(central, fit, filters, store.language)
    dates = {id_: metadata["date"] for id_, metadata in members.items() if day_range(metadata)}
    event = Event(
        title=title,
        documents=(*sorted(dates, key=dates.__getitem__), *(i for i in ids if i not in dates)),
        first=min(dates.values(), default=None),
        last=max(dates.values(), default=None),
        speakers=(),
        question=choose_question(central, title, fit),
    )
    return with_speakers(event, central, characters, filters, store.language)
