"""Which documents tell of the same event.

A look-alike event shares the words and not the names. Other news from the same town shares the
names and not the words. A document belongs to an event when it shares both.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from tellings.models.arrays import Floats, unit
from tellings.retrieval.excerpts import MOST_CHARACTERS, Excerpt
from tellings.retrieval.proper_names import count_names
from tellings.store.protocol import Store

_CORE = 12  # documents that define an event
_LEAST_NAMES, _LEAST_WORDS = 0.1, 0.08
_OF_TYPICAL = 0.2
_ROUNDS = 4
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
        self._uses, self._frequencies = weights, np.array(store.frequencies(self.terms), np.float32)
        weights = np.sqrt(weights) * _rarity(store, self._frequencies) * np.array(alone, np.float32)
        is_name = np.array([term in self.names for term in self.terms], bool)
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

    def event_of(self, seed: int, match: Floats) -> dict[int, float]:
        """The excerpts on the seed's event, each with the strength of its tie to the event.

        The event is described by the few members that best `match` the question, so that it
        cannot drift from one story to the next in a large library.
        """
        core, ties = [seed], {seed: 1.0}
        for _ in range(_ROUNDS):
            names, words = _ties(self.shared_names, core), _ties(self.shared_words, core)
            closest = (self.shared_names - np.eye(len(names)))[:, core].max(axis=1)
            typical = float(np.median(names[core])) if len(core) > 1 else 0.0
            names = np.maximum(names, 0.45 * closest).astype(np.float32)
            belongs = (names >= max(_LEAST_NAMES, _OF_TYPICAL * typical)) & (words >= _LEAST_WORDS)
            belongs[seed] = True
            ties = {int(i): float(np.sqrt(names[i] * words[i])) for i in np.flatnonzero(belongs)}
            core = sorted(ties, key=lambda i: -ties[i] * (0.1 + match[i]) ** 2)[:_CORE]
        return ties

    def exclusiveness(self, members: Sequence[int]) -> Floats:
        """How much of each excerpt's tie to the members is by names that only they use."""
        local = self._uses[list(members)].sum(axis=0) >= 0.7 * self._frequencies - 1
        shares = self._names * np.maximum(self._names[list(members)].sum(axis=0) - self._names, 0)
        exclusive: Floats = (shares * local).sum(axis=1) / np.maximum(shares.sum(axis=1), 1e-9)
        return exclusive

    def events(self, match: Floats, most: int) -> list[dict[int, float]]:
        """Up to `most` events, each grown from the best match that no earlier one holds."""
        found: list[dict[int, float]] = []
        for seed in map(int, np.argsort(-match, kind="stable")):
            if len(found) < most and not any(seed in event for event in found):
                found.append(self.event_of(seed, match))
        return found


def rarity(store: Store, terms: Sequence[str]) -> Floats:
    """BM25's inverse frequency of each term over the library's passages."""
    return _rarity(store, np.array(store.frequencies(terms), np.float32))


def _name_terms(store: Store, texts: Sequence[str], counts: Sequence[Counter[str]]) -> set[str]:
    """The terms that are mostly names. Stemming makes one of "Senn Barges Ltd" and "barge"."""
    as_names = Counter[str]()
    for word, uses in count_names(texts).items():
        as_names.update(dict.fromkeys(store.analyse(word), uses))
    return {term for term, n in as_names.items() if n > 0.6 * sum(own[term] for own in counts)}


def _rarity(store: Store, holding: Floats) -> Floats:
    rare: Floats = np.log1p((store.counts().passages - holding + 0.5) / (holding + 0.5))
    return rare


def _ties(cosines: Floats, core: Sequence[int]) -> Floats:
    """Each row's cosine to the sum of the core's rows, its own left out."""
    core = list(core)
    dots = cosines[:, core].sum(axis=1)
    squares = np.full(len(cosines), dots[core].sum())
    if len(core) > 1:
        own = cosines[core, core]
        squares[core] += own - 2 * dots[core]
        dots[core] -= own
    ties: Floats = np.maximum(dots, 0) / np.sqrt(np.maximum(squares, 1e-6))
    return ties
