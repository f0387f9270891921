"""How an event's sentences stand to each other before any is judged."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from tellings.judge.statements import Statement
from tellings.models.arrays import Floats
from tellings.retrieval.idf import idf
from tellings.retrieval.pool import Pool
from tellings.store.analysis import analyse


@dataclass(frozen=True, eq=False)
class ReadPool:
    """A pool with its sentences read. Each matrix has a row and a column for each sentence."""

    question: str
    pool: Pool
    statements: Sequence[Statement]

    def __len__(self) -> int:
        return len(self.statements)

    @cached_property
    def cosines(self) -> Floats:
        return self.pool.vectors @ self.pool.vectors.T

    @cached_property
    def word_cosines(self) -> Floats:
        return np.asarray((self._words[1:] @ self._words[1:].T).toarray(), np.float32)

    @cached_property
    def question_words(self) -> Floats:
        """Each sentence's word cosine to the question."""
        return np.asarray((self._words[1:] @ self._words[[0]].T).toarray()[:, 0], np.float32)

    @cached_property
    def same_voice(self) -> Floats:
        return same([statement.voice for statement in self.statements])

    @cached_property
    def same_document(self) -> Floats:
        return same([sentence.document for sentence in self.pool.sentences])

    @cached_property
    def same_passage(self) -> Floats:
        return same([sentence.passage.id for sentence in self.pool.sentences])

    @cached_property
    def elsewhere(self) -> Floats:
        """Whether two sentences are from independent documents."""
        return 1 - same([s.origin for s in self.statements]) - np.eye(len(self), dtype=np.float32)

    @cached_property
    def same_speech(self) -> Floats:
        """Whether one speaker's words run unbroken between two sentences."""
        voices = [(s.origin, s.voice) if s.voice else None for s in self.statements]
        breaks = [not (later and earlier == later) for earlier, later in pairwise([None, *voices])]
        return same(np.cumsum(breaks).tolist())

    @cached_property
    def steps(self) -> Floats:
        """How many sentences after the row's the column's stands. Zero across documents."""
        places = np.arange(len(self), dtype=np.float32)
        return (places - places[:, None]) * self.same_document

    def near(self, reach: float) -> Floats:
        """Falls off with the distance between two sentences of a document."""
        return np.asarray(np.exp((1 - np.abs(self.steps)) / reach) * self.same_document, np.float32)

    @cached_property
    def _words(self) -> sparse.csr_array:
        """Unit vectors of stems weighted by idf in the event: the question's, then the rest."""
        stems = [sorted(set(analyse(text, "en"))) for text in (self.question, *self.pool.texts)]
        column: dict[str, int] = {}
        columns = np.array([column.setdefault(s, len(column)) for own in stems for s in own], int)
        rows = np.repeat(np.arange(len(stems)), list(map(len, stems)))
        weights = idf(np.bincount(columns)[columns], len(stems))
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
        return sparse.csr_array((weights, (rows, columns)), (len(stems), len(column) + 1))


def same(keys: Sequence[Hashable]) -> Floats:
    """Whether two different rows have one key, where None is no key."""
    numbers: dict[Hashable, int] = {None: 0}
    codes = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
    equal = (codes[:, None] == codes) & (codes > 0) & ~np.eye(len(codes), dtype=bool)
    return np.asarray(equal, np.float32)


def averaged(links: Floats, values: Floats, prior: float = 0.3) -> Floats:
    """The mean of the values that each row links to, drawn towards zero where its links are few."""
    totals = links.sum(axis=1) + prior
    return np.asarray((links @ values).T / totals, np.float32).T
