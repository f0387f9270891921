"""Fitting which documents cover an event, on events alone and in libraries of many."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from tellings.core.filters import NO_FILTERS
from tellings.models.learned import Learned
from tellings.models.runtime import Models
from tellings.retrieval.coverage import find_candidates
from tellings.retrieval.document_sentences import sentences_of
from tellings.retrieval.excerpts import Excerpt
from tellings.retrieval.membership import (
    MAY_BELONG,
    ROUNDS,
    FoundDocuments,
    membership_features,
    subject_features,
)
from tellings.retrieval.pool import DOCUMENTS
from tellings.store.protocol import Store
from tellings.store.sources import open_store
from tellings.training.accounts.labels import EventLabels
from tellings.training.networks import fit_logistic

_POOLED = 23  # events a library


class CoverageExample(NamedTuple):
    event: str
    question: str
    found: FoundDocuments
    wanted: np.ndarray
    weight: float


def coverage_examples(events: Sequence[EventLabels], work: Path) -> Iterator[CoverageExample]:
    """Each event is asked about by its question and by a claim, and its look-alike by its title."""
    for event in events:
        with closing(open_store(event.source)) as store:
            documents = list(store.scan())
            own = {d.id for d in documents if Path(d.id).name not in event.off_topic}
            weight = 3.0 if event.fiction else 1.0
            for question in (event.question, event.claims[-1]):
                yield from _asked(store, event, question, own, weight)
            for other in [d for d in documents if d.id not in own and "title" in d.metadata][:1]:
                yield from _asked(store, event, other.metadata["title"], {other.id}, weight / 3)
    real = [event for event in events if not event.fiction]
    libraries = -(-len(real) // _POOLED)
    for number in range(libraries):
        lines = {e: e.source.read_text("utf-8").splitlines() for e in real[number::libraries]}
        pile = {json.loads(line)["id"]: line for own in lines.values() for line in own}
        (source := work / f"pooled{number}.jsonl").write_text("\n".join(pile.values()), "utf-8")
        with closing(open_store(source)) as store:
            for event, own_lines in lines.items():
                own = {json.loads(line)["id"] for line in own_lines} - event.off_topic
                yield from _asked(store, event, event.question, own, 0.5)


def fit_coverage(examples: Sequence[CoverageExample], models: Models) -> Learned:
    wanted = np.concatenate([example.wanted for example in examples])
    weights = np.concatenate([np.full(len(e.wanted), e.weight) for e in examples])
    chances, fitted = [example.found.first_guess for example in examples], Learned()
    for round_ in range(ROUNDS):
        features = [membership_features(e.found, c) for e, c in zip(examples, chances, strict=True)]
        network = fit_logistic(np.vstack(features), wanted, weights, hidden=16, decay=0.2)
        chances = [expit(network(own)).astype(np.float32) for own in features]
        fitted = fitted.plus(**{f"round{round_}": network})
    subjects = [subject_rows(e, c, models) for e, c in zip(examples, chances, strict=True)]
    rows = [
        (x, e.wanted[own], np.full(len(own), e.weight))
        for e, (own, x) in zip(examples, subjects, strict=True)
    ]
    x, y, w = map(np.concatenate, zip(*rows, strict=True))
    return fitted.plus(subject=fit_logistic(x, y, w, hidden=16, decay=0.3))


def subject_rows(
    example: CoverageExample, chances: np.ndarray, models: Models
) -> tuple[list[int], np.ndarray]:
    """The documents that would be encoded, and their features."""
    likely = np.flatnonzero(chances >= min(MAY_BELONG, chances.max())).tolist()
    vectors = {row: _vectors(example.found.excerpts[row], models) for row in likely}
    rows = [row for row, own in vectors.items() if len(own)]
    lexical = membership_features(example.found, chances)[rows]
    question = models.encode([example.question])[0]
    return rows, subject_features(lexical, [vectors[row] for row in rows], question)


def _vectors(excerpt: Excerpt, models: Models) -> np.ndarray:
    return models.encode([s.text for p in excerpt.passages for s in sentences_of(p, "en")])


def _asked(
    store: Store, event: EventLabels, question: str, wanted: set[str], weight: float
) -> Iterator[CoverageExample]:
    found, _ = find_candidates(store, question, NO_FILTERS, DOCUMENTS)
    if found is not None and found.match.max() > 0:
        labels = np.array([excerpt.document.id in wanted for excerpt in found.excerpts])
        yield CoverageExample(event.name, question, found, labels, weight)
