"""The candidates for one outline: searches on its words, then feedback from the best finds."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tellings.core.documents import Document, Heading, Passage
from tellings.core.filters import Filters
from tellings.outline.assignment import distinct_headings
from tellings.outline.learned.terms import Bags, OutlineTerms, count
from tellings.outline.rankers import search_scopes
from tellings.store.protocol import Store

DEPTH = 100
HEADING_DEPTH = 25
FEEDBACK_ROUNDS = 2
SEEDS = 14
SEED_DEPTH = 12
MAX_NEIGHBOURS = 300
# How much of a long document is read to learn whether it is about the title.
CONTEXT_CHARACTERS = 6000


@dataclass(frozen=True, slots=True)
class CandidatePool:
    headings: list[Heading]
    wording: OutlineTerms
    passages: list[Passage]
    bags: Bags
    context: np.ndarray  # how much of the title each passage's document holds, 0 to 1


def gather_pool(
    store: Store, root: Heading, scopes: Sequence[Filters], per_heading: int
) -> CandidatePool:
    """One search call for each scope, and one for each round of feedback."""
    headings = distinct_headings(root)
    wording = _wording(store, headings)
    finds = _Finds(store, headings, wording)
    whole = {t: 0.3 for terms in wording.own for t in terms} | dict.fromkeys(wording.title, 1.0)
    broad: list[Mapping[str, float]] = [Counter(wording.title), Counter(wording.name), whole]
    narrow = [Counter(terms) for terms in (*wording.paths[1:], *wording.below_title[1:])]
    depth = max(HEADING_DEPTH, per_heading + 5)
    broad_depth = max(DEPTH, 2 * per_heading)
    finds.search([*broad, *narrow], [broad_depth] * len(broad) + [depth] * len(narrow), scopes[:1])
    finds.search([broad[0], *narrow], [2 * per_heading + 2] * (len(narrow) + 1), scopes[1:])

    pool = finds.pool()
    asked: set[int] = set()
    for _ in range(FEEDBACK_ROUNDS if pool.passages else 0):
        belief = first_belief(pool)
        seeds = [row for row in np.argsort(-belief, kind="stable") if row not in asked][:SEEDS]
        asked.update(seeds)
        page = _telling_terms(pool.bags, belief**2, 30)
        like = [_telling_terms(pool.bags, np.arange(len(belief)) == row, 8) for row in seeds]
        finds.search([page, *like], [DEPTH] + [SEED_DEPTH] * len(like), scopes[:1])
        pool = finds.pool()
    if pool.passages:
        order = np.argsort(-first_belief(pool), kind="stable")
        if finds.add(_neighbours([pool.passages[row] for row in order])):
            pool = finds.pool()
    return pool


def title_belief(pool: CandidatePool) -> np.ndarray:
    """From 0 to 1, how plainly each passage names the title. Nothing here is learned."""
    bags, wording = pool.bags, pool.wording
    everything = wording.title + [term for terms in wording.own for term in terms]
    title, whole = bags.bm25([wording.title, everything]).T
    named = np.maximum(bags.coverage([wording.title])[:, 0], pool.context) ** 3
    named *= 0.4 + 0.6 * (bags.phrase(wording.name) >= 0)
    belief = named * (title / max(title.max(), 1e-9) + whole / max(whole.max(), 1e-9) + 0.1)
    return np.asarray(belief / max(belief.max(), 1e-9))


def first_belief(pool: CandidatePool) -> np.ndarray:
    """The title's evidence, shared between passages that use the same rare words."""
    named = title_belief(pool)
    best = np.argsort(-named, kind="stable")[:60]
    support = pool.bags.likeness(best) @ named[best] ** 2
    support /= max(support.max(), 1e-9)
    belief = support * (0.4 + named) + 0.2 * named
    return np.asarray(belief / max(belief.max(), 1e-9))


def _telling_terms(bags: Bags, weights: np.ndarray, most: int) -> dict[str, float]:
    """The terms that best set the weighted passages apart, and that some other passage holds."""
    worth = weights.astype(np.float64) @ bags.unit
    worth *= bags.spread > bags.counts.sign().sum(axis=0)
    terms = list(bags.column)
    best = [i for i in np.argsort(-worth, kind="stable")[:most] if worth[i] > 0]
    return {terms[i]: round(float(worth[i] / worth[best[0]]), 3) for i in best}


def _neighbours(found: Sequence[Passage]) -> list[Passage]:
    """Passages that stand near those found, which the same filters must also admit."""
    known = {passage.id for passage in found}
    near: dict[str, Passage] = {}
    for passage in found:
        spans = passage.document.spans
        for index in range(max(passage.index - 4, 0), min(passage.index + 9, len(spans))):
            other = passage.document.passage(index)
            if other.id not in known and spans[index].metadata == passage.span.metadata:
                near.setdefault(other.id, other)
        if len(near) >= MAX_NEIGHBOURS:
            break
    return list(near.values())


def _wording(store: Store, headings: Sequence[Heading]) -> OutlineTerms:
    title = store.analyse(headings[0].path[0])
    row = {heading.id: i for i, heading in enumerate(headings)}
    parent = {child.id: row[h.id] for h in headings[0].walk() for child in h.children}
    words = [store.analyse(heading.path[-1]) for heading in headings]
    return OutlineTerms(
        title=title,
        name=store.analyse(re.split(r" \(|, |: ", headings[0].path[0])[0]) or title,
        heading=words,
        own=[[term for term in terms if term not in title] for terms in words],
        above=[
            [term for term in store.analyse(" ".join(heading.path[1:-1])) if term not in title]
            for heading in headings
        ],
        parents=[parent.get(heading.id, 0) for heading in headings],
    )


class _Finds:
    """The passages found so far. Each is fetched, analysed and counted once."""

    def __init__(self, store: Store, headings: list[Heading], wording: OutlineTerms) -> None:
        self._store, self._headings, self._wording = store, headings, wording
        self._counts = store.counts()
        self._passages: dict[str, Passage] = {}
        self._terms: list[list[str]] = []
        self._frequencies: dict[str, int] = {}
        self._in_document: dict[str, list[str]] = {}

    def search(
        self, queries: Sequence[Mapping[str, float]], depths: list[int], scopes: Sequence[Filters]
    ) -> None:
        for scope in scopes:
            answers = search_scopes(self._store, queries, max(depths), [scope])
            hits = (hit for hits, n in zip(answers, depths, strict=True) for hit in hits[:n])
            new = list(dict.fromkeys(key for key, _ in hits if key not in self._passages))
            found = self._store.passages(new)
            self.add(found[key] for key in new if key in found)

    def add(self, passages: Iterable[Passage]) -> int:
        before = len(self._passages)
        for passage in passages:
            self._passages[passage.id] = passage
            self._terms.append(self._store.analyse(passage.text))
        return len(self._passages) - before

    def pool(self) -> CandidatePool:
        texts = (*self._wording.paths, self._wording.name, *self._terms)
        new = sorted(set().union(*texts) - self._frequencies.keys())
        self._frequencies.update(zip(new, self._store.frequencies(new), strict=True))
        size = max(self._counts.passages, 1)
        column = {term: i for i, term in enumerate(self._frequencies)}
        bags = Bags(
            terms=list(self._terms),
            column=column,
            counts=count(self._terms, column),
            spread=np.array(list(self._frequencies.values()), dtype=np.float64),
            size=size,
            mean_length=max(self._counts.terms / size, 1),
        )
        passages = list(self._passages.values())
        idf = {term: bags.idf[bags.column[term]] for term in self._wording.title}
        held = [sum(idf[term] for term in self._title_terms(p.document)) for p in passages]
        context = np.array(held) / max(sum(idf.values()), 1e-9)
        return CandidatePool(self._headings, self._wording, passages, bags, context)

    def _title_terms(self, document: Document) -> list[str]:
        """The title's terms that a document has in its headline, or twice near its start."""
        if document.id not in self._in_document:
            headline = self._store.analyse(document.metadata.get("title", ""))
            opening = document.text[:CONTEXT_CHARACTERS] if len(document.spans) > 1 else ""
            terms = [*headline, *headline, *self._store.analyse(opening)]
            held = [t for t in dict.fromkeys(self._wording.title) if terms.count(t) > 1]
            self._in_document[document.id] = held
        return self._in_document[document.id]
