"""The words of an outline and of its candidate passages, as sparse matrices."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from tellings.retrieval.idf import idf

K1, B = 1.2, 0.75


@dataclass(frozen=True)
class Bags:
    """Passages by terms. `spread` counts each term's passages among the library's `size`."""

    terms: Sequence[Sequence[str]]
    column: Mapping[str, int]
    counts: csr_array
    spread: np.ndarray
    size: float
    mean_length: float

    @cached_property
    def idf(self) -> np.ndarray:
        return idf(self.spread, self.size)

    @property
    def rarest(self) -> float:
        """The idf of a term that one passage holds: a unit for libraries of any size."""
        return float(idf(np.ones(1), self.size)[0])

    @cached_property
    def unit(self) -> csr_array:
        """Tf-idf vectors of length 1."""
        weights = (1 + np.log(self.counts.data)) * self.idf[self.counts.indices]
        norms = np.sqrt(np.bincount(self._rows, weights**2))
        return self._holding(weights / norms[self._rows])

    def queries(self, queries: Sequence[Iterable[str]]) -> csr_array:
        """Terms by queries, holding the idf of each query's distinct terms."""
        pairs = [(self.column[t], i) for i, terms in enumerate(queries) for t in sorted(set(terms))]
        rows, columns = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
        return csr_array((self.idf[rows], (rows, columns)), shape=(len(self.idf), len(queries)))

    def bm25(self, queries: Sequence[Iterable[str]]) -> np.ndarray:
        """Passages by queries."""
        tf, lengths = self.counts.data, self.counts.sum(axis=1)[self._rows] / self.mean_length
        saturated = self._holding(tf * (K1 + 1) / (tf + K1 * (1 - B + B * lengths)))
        return np.asarray((saturated @ self.queries(queries)).toarray())

    def coverage(self, queries: Sequence[Iterable[str]]) -> np.ndarray:
        """The share of each query's idf that each passage holds."""
        weights = self.queries(queries)
        held = (self.counts.sign() @ weights).toarray()
        return np.asarray(held / np.maximum(weights.sum(axis=0), 1e-9))

    def phrase(self, terms: Sequence[str]) -> np.ndarray:
        """Where the terms first stand together in each passage, in terms from its start, or -1."""
        wanted = f" {' '.join(terms)} "
        places = ((text, text.find(wanted) if terms else -1) for text in self._texts)
        return np.array([text.count(" ", 0, at) if at >= 0 else -1 for text, at in places])

    def likeness(self, rows: np.ndarray) -> np.ndarray:
        """Tf-idf cosines of every passage with those of `rows`, and 0 with itself."""
        cosines = np.asarray((self.unit @ self.unit[rows].T).toarray())
        cosines[rows, np.arange(len(rows))] = 0
        return cosines

    def only(self, rows: np.ndarray) -> "Bags":
        return replace(self, terms=[self.terms[row] for row in rows], counts=self.counts[rows])

    def opening(self, length: int) -> "Bags":
        """Each passage's first terms."""
        terms = [terms[:length] for terms in self.terms]
        return replace(self, terms=terms, counts=count(terms, self.column), mean_length=length)

    def reweighted(self, belief: np.ndarray) -> "Bags":
        """With rarity measured among the believed passages, where the title is no rare word."""
        spread = belief @ self.counts.sign() + 5 * self.spread / self.size
        return replace(self, spread=spread, size=float(belief.sum()) + 5)

    @cached_property
    def _texts(self) -> list[str]:
        return [f" {' '.join(terms)} " for terms in self.terms]

    @cached_property
    def _rows(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.terms)), np.diff(self.counts.indptr))

    def _holding(self, values: np.ndarray) -> csr_array:
        return csr_array((values, self.counts.indices, self.counts.indptr), shape=self.counts.shape)


def count(passages: Sequence[Sequence[str]], column: Mapping[str, int]) -> csr_array:
    """Term frequencies, passages by terms."""
    bags = [Counter(terms) for terms in passages]
    columns = np.array([column[term] for bag in bags for term in bag], dtype=np.int64)
    tf = np.array([n for bag in bags for n in bag.values()], dtype=np.float64)
    rows = np.repeat(np.arange(len(bags)), [len(bag) for bag in bags])
    return csr_array((tf, (rows, columns)), shape=(len(bags), len(column)))


@dataclass(frozen=True, slots=True)
class OutlineTerms:
    """An outline's analysed terms. Each list has an entry for every heading, the title first."""

    title: list[str]
    name: list[str]  # the title without a qualifier, as in "Mercury (planet)" or "Paris, Texas"
    heading: list[list[str]]
    own: list[list[str]]  # the heading's terms that the title lacks
    above: list[list[str]]  # the terms between the title and the heading
    parents: list[int]

    @property
    def below_title(self) -> list[list[str]]:
        return [above + own for above, own in zip(self.above, self.own, strict=True)]

    @property
    def paths(self) -> list[list[str]]:
        return [self.title + terms for terms in self.below_title]
