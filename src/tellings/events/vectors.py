"""Documents as sparse tf-idf vectors of their openings."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count, pairwise

import numpy as np
from scipy.sparse import csr_array

from tellings.core.documents import Document
from tellings.core.filters import NO_FILTERS, Filters
from tellings.models.arrays import Floats
from tellings.retrieval.idf import idf
from tellings.store.matching import admits

# The best of a few values tried on the training events, where none mattered by more than .02 of F1.
OPENING_CHARACTERS = 5000
_LEAD_WORDS = 60  # they count twice, as the headline does
_TERMS_KEPT = 150
_DAMPING = 0.75  # the power of a term's count
# Rarity is reckoned as if this many usual articles were there too. Otherwise a small folder
# on one event would give no weight to the very words that its documents share.
_UNSEEN_DOCUMENTS = 100
_LONE_TERM = 0.5  # a term of one document ties it to none, and says only that it differs


@dataclass(frozen=True, slots=True)
class Counted:
    """A row of term counts for each text, and the column of each term."""

    counts: csr_array
    columns: dict[str, int]

    def shares(self, usual: Mapping[str, float]) -> Floats:
        """For each column, the share of usual articles that hold its term."""
        return np.array([usual.get(term, 0.0) for term in self.columns], np.float32)


def opening(document: Document, filters: Filters, characters: int = OPENING_CHARACTERS) -> Document:
    """The document with only the first passages that the filters admit, at the same offsets."""
    spans, size = [], 0
    for index, span in enumerate(document.spans):
        if filters == NO_FILTERS or admits(filters, document.passage(index)):
            spans.append(span)
            size += span.end - span.start
            if size >= characters:
                break
    return replace(document, text=document.text[: spans[-1].end], spans=tuple(spans))


def weighted_words(document: Document) -> list[str]:
    """The words of an opening, with those of its headline and lead given twice."""
    text = " ".join([document.text[span.start : span.end] for span in document.spans])
    words = text[:OPENING_CHARACTERS].split()
    headline = document.metadata.get("title", "").split()[:_LEAD_WORDS]
    return 2 * headline + words[:_LEAD_WORDS] + words


def count_terms(texts: Iterable[list[str]], analyse: Callable[[str], list[str]]) -> Counted:
    """Each distinct word is analysed once, since stemming would otherwise take most of the time."""
    words: dict[str, int] = defaultdict(count().__next__)
    columns: dict[str, int] = defaultdict(count().__next__)
    uses = _count(texts, words)
    terms = _count(map(analyse, words), columns)
    return Counted(uses @ terms, dict(columns))


def tf_idf(counts: csr_array, shares: Floats) -> csr_array:
    """Unit vectors of each row's weightiest terms."""
    holding = np.bincount(counts.indices, minlength=counts.shape[1])
    everywhere, total = holding + _UNSEEN_DOCUMENTS * shares, counts.shape[0] + _UNSEEN_DOCUMENTS
    rare = idf(everywhere, total).astype(np.float32)
    rare[holding == 1] *= _LONE_TERM
    vectors = counts.copy()
    vectors.data = counts.data**_DAMPING * rare[counts.indices]
    for start, end in pairwise(vectors.indptr):
        weights = vectors.data[start:end]
        if len(weights) > _TERMS_KEPT:
            weights[weights < np.partition(weights, -_TERMS_KEPT)[-_TERMS_KEPT]] = 0
        weights /= np.linalg.norm(weights)
    vectors.eliminate_zeros()
    return vectors


def _count(rows: Iterable[list[str]], columns: dict[str, int]) -> csr_array:
    """`columns` gives the next number to a key that it has not seen."""
    indices, ends = array("i"), array("i", [0])
    for row in rows:
        indices.fromlist(list(map(columns.__getitem__, row)))
        ends.append(len(indices))
    parts = (np.ones(len(indices), np.float32), np.asarray(indices), np.asarray(ends))
    return csr_array(parts, shape=(len(ends) - 1, len(columns)))
