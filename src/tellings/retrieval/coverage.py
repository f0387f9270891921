"""From a question to the documents that cover its event, with bounded work."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from tellings.core.documents import Document
from tellings.core.errors import UsageError
from tellings.core.filters import Filters
from tellings.models.arrays import Floats
from tellings.models.learned import shipped
from tellings.models.runtime import Models
from tellings.retrieval.document_sentences import sentences_of
from tellings.retrieval.excerpts import Excerpt, excerpts_around
from tellings.retrieval.membership import (
    MAY_BELONG,
    FoundDocuments,
    candidates_of,
    membership,
    membership_features,
)
from tellings.retrieval.profiles import Profiles, rarity
from tellings.retrieval.proper_names import capitalised, other_forms
from tellings.store.matching import admits
from tellings.store.protocol import Store, Terms

SMALL_FOLDER = 300  # documents
PROBES = 40  # sentences encoded to tell whether the documents touch a question
_HITS_EACH = 4.3  # passages fetched for each document wanted
_CHARACTERS_EACH = 2200
_PROBED_DOCUMENTS = 10
_LEAST_NEARNESS = 0.35  # the cosine of the best sentence to the question
_LEAST_FIT = 0.85  # that, plus the share of the question's terms that one document holds
_TYPICAL_TERMS = 12
_IN_PASSING = 0.15  # of a document's passages, with any of the event's terms
_NEARLY_AS_GOOD = 0.7  # of the best match to the question
# A question made of these alone asks about whatever the documents tell.
_OF_ANY_EVENT = (
    "what why how who when where did does do happened happening really actually exactly here went "
    "going wrong caused cause responsible blame event incident story accounts"
)


@dataclass(frozen=True, slots=True)
class Coverage:
    """Excerpts that may be on one event, with their worth, and weighted terms that describe it.

    `doubts` has the membership features of each document that its meaning must still confirm.
    """

    excerpts: Sequence[tuple[Excerpt, float]]
    terms: dict[str, float]
    doubts: dict[str, Floats]


def find_coverage(
    store: Store, models: Models, question: str, filters: Filters, documents: int
) -> Coverage:
    question = _in_their_names(store, question)
    found, terms = find_candidates(store, question, filters, documents)
    if found is None or not _touches(store, models, question, found):
        return Coverage((), {}, {})
    chances = membership(found, shipped("coverage"))
    features = membership_features(found, chances)
    if not capitalised(question) and (chances >= MAY_BELONG).sum() > 1:
        # A report may have none of a vague question's words, so ask again by the event's own.
        own = found.profiles.typical_terms(np.flatnonzero(chances >= MAY_BELONG).tolist(), 2)
        again = candidates_of(found.excerpts, found.profiles, own, set())
        second = membership(again, shipped("coverage"))
        missed = (chances < MAY_BELONG) & (second > 0.5)
        features[missed] = membership_features(again, second)[missed]
        chances[missed] = second[missed]
    members = chances >= min(MAY_BELONG, chances.max())
    doubts = {found.excerpts[n].document.id: features[n] for n in map(int, np.flatnonzero(members))}
    if members.sum() == 1 and not capitalised(question):
        # No names tie the matches together, so the question is on a subject and not an event.
        members |= found.match >= _NEARLY_AS_GOOD * found.match.max()
    worth = (0.1 + chances) * (0.5 + found.match)
    rows = [row for row in np.argsort(-worth, kind="stable").tolist() if members[row]]
    excerpts = [(_mentions(store, found.excerpts[row], terms), float(worth[row])) for row in rows]
    return Coverage(excerpts, terms, doubts)


def find_candidates(
    store: Store, question: str, filters: Filters, documents: int
) -> tuple[FoundDocuments | None, dict[str, float]]:
    """One search finds the event, and a second, for its names, the reports in other words.

    Each looks at no more than `documents` documents. In a smaller folder, all are weighed.
    """
    asked = _telling_terms(store, question)
    weights = dict(zip(asked, map(float, rarity(store, asked)), strict=True))
    names = set(store.analyse(" ".join(sorted(capitalised(question)))))
    small = store.counts().documents <= documents
    if small:
        excerpts = _every(list(store.scan(filters)), filters, documents * _CHARACTERS_EACH)
    else:
        excerpts = _search(store, dict.fromkeys(asked, 1.0), filters, documents)
    if not (excerpts and asked):
        return None, {}
    found = candidates_of(excerpts, Profiles(store, excerpts), weights, names)
    best = [int(row) for row in np.argsort(-found.match, kind="stable")[:6]]
    best = [row for row in best if found.match[row] >= _NEARLY_AS_GOOD * found.match.max()]
    typical = found.profiles.typical_terms(best, _TYPICAL_TERMS)
    terms = {term: 0.5 * weight for term, weight in typical.items()} | dict.fromkeys(asked, 1.0)
    seen = {excerpt.document.id for excerpt in excerpts}
    more = [] if small else _search(store, terms, filters, documents)
    if further := [excerpt for excerpt in more if excerpt.document.id not in seen]:
        excerpts += further
        found = candidates_of(excerpts, Profiles(store, excerpts), weights, names)
    return found, terms


def names_no_event(store: Store, question: str) -> bool:
    """Whether a question, such as "What happened?", could be asked of any event."""
    return not _telling_terms(store, question)


def main_event(store: Store, filters: Filters) -> str | None:
    """The opening sentence of the first report on the event that most documents cover."""
    documents = list(islice(store.scan(filters), SMALL_FOLDER + 1))
    if len(documents) > SMALL_FOLDER:
        raise UsageError(
            f"With more than {SMALL_FOLDER} documents there is no one main event. "
            "Give a topic that names the event, or narrow the documents by date."
        )
    excerpts = _every(documents, filters)
    if not excerpts:
        return None
    profiles = Profiles(store, excerpts)
    ties = np.sqrt(profiles.shared_names * profiles.shared_words) + 1e-6 * profiles.shared_words
    tie = ties[np.minimum(ties, np.quantile(ties, 0.9)).sum(axis=1).argmax()]
    typical = float(np.median(np.sort(tie)[-8:]))

    def precedence(i: int) -> tuple[bool, str, float]:
        return tie[i] < 0.7 * typical, excerpts[i].document.metadata.get("date", "~"), -tie[i]

    for row in sorted(range(len(excerpts)), key=precedence):
        for passage in excerpts[row].passages:
            for sentence in sentences_of(passage, store.language):
                return sentence.text
    return None


def _in_their_names(store: Store, question: str) -> str:
    """A name that no document has finds nothing, so "Norvian" becomes "Norvia" if they say that."""

    def uses(word: str) -> int:
        return int(sum(store.frequencies(store.analyse(word))))

    def written(word: re.Match[str]) -> str:
        if word[0].lower() not in names or word[0].islower() or uses(word[0]):
            return word[0]
        return max([word[0], *map(str.capitalize, other_forms(word[0]))], key=uses)

    names = capitalised(question)
    return re.sub(r"\w+", written, question)


def _mentions(store: Store, excerpt: Excerpt, terms: dict[str, float]) -> Excerpt:
    """A report on something else gives only the passages on the event, and the next after each.

    One that has none of the terms was found by its names and other words, and is kept whole.
    """
    on = {p.index for p in excerpt.passages if not terms.keys().isdisjoint(store.analyse(p.text))}
    if not on or len(on) >= _IN_PASSING * len(excerpt.passages):
        return excerpt
    return replace(
        excerpt, passages=tuple(p for p in excerpt.passages if {p.index, p.index - 1} & on)
    )


def _telling_terms(store: Store, question: str) -> list[str]:
    empty = set(store.analyse(_OF_ANY_EVENT))
    return [term for term in dict.fromkeys(store.analyse(question)) if term not in empty]


def _every(documents: Sequence[Document], filters: Filters, characters: int = 0) -> list[Excerpt]:
    passages = (d.passage(index) for d in documents for index in range(min(len(d.spans), 200)))
    admitted = (passage for passage in passages if admits(filters, passage))
    return excerpts_around(admitted, filters, characters=characters)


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


def _touches(store: Store, models: Models, question: str, found: FoundDocuments) -> bool:
    """Whether some document has the question's names, its words, and a sentence near it."""
    asked = set(_telling_terms(store, question))

    def overlap(text: str) -> int:
        return len(asked.intersection(store.analyse(text)))

    texts, shares = [], []
    for row in np.argsort(-found.match, kind="stable")[:_PROBED_DOCUMENTS]:
        if found.match[row] > 0 and found.named[row] >= 0.4:
            passages = found.excerpts[row].passages
            own = [s.text for p in passages for s in sentences_of(p, store.language)]
            best = sorted(own, key=overlap, reverse=True)[: PROBES // _PROBED_DOCUMENTS]
            texts += best
            shares += [len(asked & found.profiles.counts[row].keys()) / len(asked)] * len(best)
    vectors = models.encode([question, *texts])
    nearness = vectors[1:] @ vectors[0]
    return bool(np.any((nearness >= _LEAST_NEARNESS) & (nearness + shares >= _LEAST_FIT)))
