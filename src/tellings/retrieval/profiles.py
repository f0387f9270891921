"""How alike some documents are in their names, and in their other words.

A look-alike event shares the words and not the names. Other news from the same town shares the
names and not the words.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from tellings.models.arrays import Floats, unit
from tellings.retrieval.excerpts import MOST_CHARACTERS, Excerpt
from tellings.retrieval.idf import idf
from tellings.retrieval.proper_names import count_names
from tellings.store.protocol import Store

_SHORT_REPORT = 1500  # characters: in a longer one, a single mention says less


class Profiles:
    """The names and the other words of some excerpts, as unit vectors weighted by rarity."""

    def __init__(self, store: Store, excerpts: Sequence[Excerpt]) -> None:
        texts = [excerpt.text for excerpt in excerpts]
        self.counts = [Counter(store.analyse(text)) for text in texts]
        self.openings = [set(store.analyse(excerpt.opening)) for excerpt in excerpts]
        self._lengths = [min(len(e.document.text), 2 * MOST_CHARACTERS) for e in excerpts]
        self.names = _name_terms(store, texts, self.counts)
        mastheads = [set(store.analyse(e.document.metadata.get("outlet", ""))) for e in excerpts]
        for counts, opening, masthead in zip(self.counts, self.openings, mastheads, strict=True):
            # A report may name its town only in its headline or its masthead.
            counts.update((self.names & (opening | masthead)) - counts.keys())
        spread = Counter(term for counts in self.counts for term in counts)
        # A word that one excerpt alone uses ties it to no other, but a name marks it as foreign.
        self.terms = sorted(t for t, n in spread.items() if n > 1 or t in self.names)
        self._column = {term: column for column, term in enumerate(self.terms)}
        weights = np.zeros((len(excerpts), len(self.terms)), np.float32)
        for row, counts in enumerate(self.counts):
            for term, count in counts.items():
                if term in self._column:
                    weights[row, self._column[term]] = count + 2 * (term in self.openings[row])
        # A name that no other excerpt has says more in the opening than as a witness further down.
        leading = set().union(*(o - m for o, m in zip(self.openings, mastheads, strict=True)))
        alone = [1.0 if spread[t] > 1 else 0.6 if t in leading else 0.25 for t in self.terms]
        is_name = np.array([term in self.names for term in self.terms], bool)
        self.name_uses: Floats = weights[:, is_name]
        weights = np.sqrt(weights) * rarity(store, self.terms) * np.array(alone, np.float32)
        self._names, self._words = unit(weights * is_name), unit(weights * ~is_name)
        self.shared_names: Floats = self._names @ self._names.T
        self.shared_words: Floats = self._words @ self._words.T

    def coverage(self, weights: Mapping[str, float]) -> Floats:
        """How fully each excerpt is about some weighted terms, from 0 to 1."""
        total = sum(weights.values()) or 1.0
        shares = np.zeros(len(self.counts), np.float32)
        for row, (counts, opening) in enumerate(zip(self.counts, self.openings, strict=True)):
            uses = {term: counts[term] + 2 * (term in opening) for term in weights}
            half = 0.7 * max(1.0, self._lengths[row] / _SHORT_REPORT) ** 0.75
            shares[row] = sum(weights[term] * n / (n + half) for term, n in uses.items()) / total
        return shares

    def typical_terms(self, members: Sequence[int], count: int) -> dict[str, float]:
        """The names and the words that best describe some excerpts, `count` of each."""
        typical: dict[str, float] = {}
        for vectors in (self._names, self._words):
            centre = vectors[list(members)].mean(axis=0)
            best = np.argsort(-centre, kind="stable")[:count]
            typical |= {
                self.terms[i]: float(centre[i] / centre[best[0]]) for i in best if centre[i]
            }
        return typical


def rarity(store: Store, terms: Sequence[str]) -> Floats:
    """BM25's inverse frequency of each term over the library's passages."""
    return idf(store.frequencies(terms), store.counts().passages).astype(np.float32)


def _name_terms(store: Store, texts: Sequence[str], counts: Sequence[Counter[str]]) -> set[str]:
    """The terms that are mostly names. Stemming makes one of "Senn Barges Ltd" and "barge"."""
    as_names = Counter[str]()
    for word, uses in count_names(texts).items():
        as_names.update(dict.fromkeys(store.analyse(word), uses))
    return {term for term, n in as_names.items() if n > 0.6 * sum(own[term] for own in counts)}
