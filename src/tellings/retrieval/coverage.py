"""From a question to the documents that cover its event, with bounded work."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from tellings.core.documents import Document
from tellings.core.errors import UsageError
from tellings.core.filters import Filters
from tellings.models.arrays import Floats
from tellings.models.runtime import Models
from tellings.retrieval.document_sentences import sentences_of
from tellings.retrieval.excerpts import Excerpt, excerpts_around
from tellings.retrieval.mentions import NEARLY_AS_GOOD, without_passing_mentions
from tellings.retrieval.proper_names import capitalised
from tellings.retrieval.same_event import Profiles, rarity
from tellings.store.matching import admits
from tellings.store.protocol import Store, Terms

SMALL_FOLDER = 300  # documents
PROBES = 40  # sentences encoded to choose among events
_HITS_EACH = 4.3  # passages fetched for each document wanted
_CHARACTERS_EACH = 2200
_PROBED_DOCUMENTS = 10
_LEAST_NEARNESS = 0.35  # the cosine of a document's best sentence to the question
_LEAST_FIT = 0.68  # that, plus its coverage of the question's terms
_TYPICAL_TERMS = 12


@dataclass(frozen=True, slots=True)
class Coverage:
    """Excerpts on one event with their worth, best first, and weighted terms that describe it."""

    excerpts: Sequence[tuple[Excerpt, float]]
    terms: dict[str, float]


def find_coverage(
    store: Store, models: Models, question: str, filters: Filters, documents: int
) -> Coverage:
    """One search finds the event, and a second, for its names, the reports in other words.

    Each looks at no more than `documents` documents.
    """
    asked = list(dict.fromkeys(store.analyse(question)))
    weights = dict(zip(asked, map(float, rarity(store, asked) ** 2), strict=True))
    excerpts = _search(store, dict.fromkeys(asked, 1.0), filters, documents)
    if not excerpts:
        return Coverage((), {})
    profiles = Profiles(store, excerpts)
    names = set(store.analyse(" ".join(sorted(capitalised(question)))))
    named = [2 * len(names & counts.keys()) >= len(names) for counts in profiles.counts]
    rarest = max(sorted(names), key=lambda name: weights.get(name, 0.0), default="")
    if any(rarest in counts for counts in profiles.counts):
        named = [rarest in counts for counts in profiles.counts]
    match = profiles.coverage(weights) * np.array(named, np.float32)
    nearness = _probe(store, models, question, excerpts, match, weights)
    fit = match + nearness
    if not np.any((nearness >= _LEAST_NEARNESS) & (fit >= _LEAST_FIT)):
        return Coverage((), {})

    def standing(event: dict[int, float]) -> float:
        return float(fit[list(event)].max() + 0.08 * np.log2(min(len(event), 8)))

    event = max(profiles.events(fit, most=3), key=standing)
    seed = max(event, key=lambda i: fit[i])
    core = sorted(event, key=lambda i: -event[i] * match[i])[:10]
    typical = profiles.typical_terms(core, _TYPICAL_TERMS)
    terms = {term: 0.5 * weight for term, weight in typical.items()} | dict.fromkeys(asked, 1.0)

    seen = {excerpt.document.id for excerpt in excerpts}
    # In a small folder every document is weighed, even one that has none of those words.
    small = store.counts().documents <= documents
    more = (
        _every(list(store.scan(filters)), filters)
        if small
        else _search(store, terms, filters, documents)
    )
    further = [excerpt for excerpt in more if excerpt.document.id not in seen]
    if further:
        excerpts += further
        profiles = Profiles(store, excerpts)
    match = profiles.coverage(weights)
    event = profiles.event_of(seed, match)
    if len(event) == 1 and not names:
        # No names tie the matches together, so the question is on a subject and not an event.
        event = {int(i): 1.0 for i in np.flatnonzero(match >= NEARLY_AS_GOOD * match[seed])}
        kept = {i: excerpts[i] for i in event}
    else:
        key = {name for name in names if weights.get(name, 0.0) >= 0.7 * weights.get(rarest, 0.0)}
        kept = without_passing_mentions(store, event, profiles, match, excerpts, key)
    worth = {i: (0.1 + tie) * (0.2 + float(match[i])) for i, tie in event.items() if i in kept}
    return Coverage([(kept[i], worth[i]) for i in sorted(worth, key=lambda i: -worth[i])], terms)


def main_event(store: Store, filters: Filters) -> str | None:
    """The opening sentence of the first report on the event that most documents cover."""
    documents = list(islice(store.scan(filters), SMALL_FOLDER + 1))
    if len(documents) > SMALL_FOLDER:
        raise UsageError(
            f"With more than {SMALL_FOLDER} documents there is no one main event. "
            "Give a topic, such as a question about the event, or narrow the documents by date."
        )
    excerpts = _every(documents, filters)
    if not excerpts:
        return None
    profiles = Profiles(store, excerpts)
    ties = (profiles.shared_names * profiles.shared_words).sum(axis=1)
    events = profiles.events(ties / max(float(ties.max()), 1e-9), most=8)
    event = max(events, key=len)
    typical = float(np.median(list(event.values())))

    def precedence(i: int) -> tuple[bool, str, float]:
        return event[i] < 0.7 * typical, excerpts[i].document.metadata.get("date", "~"), -event[i]

    for row in sorted(event, key=precedence):
        for passage in excerpts[row].passages:
            for sentence in sentences_of(passage, store.language):
                return sentence.text
    return None


def _every(documents: Sequence[Document], filters: Filters) -> list[Excerpt]:
    passages = (d.passage(index) for d in documents for index in range(min(len(d.spans), 200)))
    return excerpts_around((p for p in passages if admits(filters, p)), filters)


def _search(
    store: Store, terms: dict[str, float], filters: Filters, documents: int
) -> list[Excerpt]:
    if not terms:
        return []
    ids = [
        hit.passage for hit in store.search([Terms(terms)], int(_HITS_EACH * documents), filters)[0]
    ]
    passages = store.passages(ids)
    hits = (passages[i] for i in ids if i in passages)
    return excerpts_around(hits, filters, characters=documents * _CHARACTERS_EACH)[:documents]


def _probe(
    store: Store,
    models: Models,
    question: str,
    excerpts: Sequence[Excerpt],
    match: Floats,
    weights: dict[str, float],
) -> Floats:
    """For the best matches, the cosine of their nearest sentence to the question."""

    def overlap(text: str) -> float:
        return sum(weights.get(term, 0.0) for term in sorted(set(store.analyse(text))))

    rows, texts = [], []
    for row in np.argsort(-match, kind="stable")[:_PROBED_DOCUMENTS]:
        if match[row] > 0:
            own = [s.text for p in excerpts[row].passages for s in sentences_of(p, store.language)]
            best = sorted(own, key=overlap, reverse=True)[: PROBES // _PROBED_DOCUMENTS]
            rows += [row] * len(best)
            texts += best
    nearness = np.zeros(len(excerpts), np.float32)
    if texts:
        vectors = models.encode([question, *texts])
        np.maximum.at(nearness, rows, vectors[1:] @ vectors[0])
    return nearness
