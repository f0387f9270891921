"""The probability that two documents cover one event: a logistic model of words and dates."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from tellings.core.documents import Metadata
from tellings.core.progress import SILENT, Progress
from tellings.models.arrays import Floats
from tellings.store.matching import day_range

Rows = NDArray[np.integer]
_LIKENESS = ("constant", "cosine", "length", "few documents")
FEATURES = (*_LIKENESS, "days apart", *(f"undated {name}" for name in _LIKENESS))

# These bound time and memory. The pairs that they leave out add next to nothing to an average.
_LEAST_COSINE = 0.04
_LEAST_PROBABILITY = 0.02
_MOST_LINKS = 4_000_000
_BLOCK_CELLS = 4_000_000


@dataclass(frozen=True, slots=True)
class Pile:
    """A row for each document: its tf-idf vector, its number of terms, and its `days_of`."""

    vectors: csr_array
    lengths: Floats
    days: Floats


def days_of(documents: Sequence[Metadata]) -> Floats:
    """Each document's first and last possible day, as a count of days, or NaN if it has no date."""
    days = np.full((len(documents), 2), np.nan, np.float32)
    for row, metadata in enumerate(documents):
        # Files that were saved together share a date, whatever they tell of.
        if metadata.get("date_origin") != "file properties" and (known := day_range(metadata)):
            for column, day in enumerate(known):
                month = np.datetime64((day // 10_000 - 1970) * 12 + day // 100 % 100 - 1, "M")
                days[row, column] = month.astype("datetime64[D]").astype(int) + day % 100
    return days


def pair_features(pile: Pile, rows: Rows, others: Rows, cosines: Floats) -> Floats:
    """FEATURES for each pair. Short texts, and those of a small pile, need share fewer words."""
    days, lengths = pile.days, np.log1p(pile.lengths)
    middle, width = days.mean(axis=1), days[:, 1] - days[:, 0]
    # Two days of which only the month or year is known lie a third of it apart, on average.
    apart = np.maximum(abs(middle[rows] - middle[others]), (width[rows] + width[others]) / 6)
    dated = ~np.isnan(apart)
    length = (lengths[rows] + lengths[others]) / 2
    likeness = (np.float32(1), np.log(cosines), length, np.float32(len(days) ** -0.5))
    columns = [dated * feature for feature in likeness] + [np.log1p(np.nan_to_num(apart))]
    return np.stack(columns + [~dated * feature for feature in likeness], axis=1)


def near_pairs(
    vectors: csr_array, progress: Progress = SILENT
) -> Iterator[tuple[Rows, Rows, Floats]]:
    """Block by block: rows, earlier rows that share words with them, and their cosines."""
    size = vectors.shape[0]
    step = max(1, _BLOCK_CELLS // size)
    for start in range(0, size, step):
        end = min(start + step, size)
        block = vectors[:end] @ vectors[start:end].T
        near = np.flatnonzero(block.data >= _LEAST_COSINE)
        rows, others = start + block.indices[near], block.indptr.searchsorted(near, "right") - 1
        earlier = others < rows
        yield rows[earlier], others[earlier], block.data[near[earlier]]
        progress.update("Comparing documents", end, size)


def link(pile: Pile, weights: Mapping[str, float], progress: Progress = SILENT) -> csr_array:
    """A symmetric matrix of the probabilities that are worth keeping."""
    size, parts = len(pile.days), []
    ordered = np.array([weights[name] for name in FEATURES], np.float32)
    for rows, others, cosines in near_pairs(pile.vectors, progress):
        chances = expit(pair_features(pile, rows, others, cosines) @ ordered)
        kept = np.flatnonzero(chances >= _LEAST_PROBABILITY)
        kept = kept[np.lexsort((-chances[kept], rows[kept]))]
        rank = np.arange(len(kept)) - rows[kept].searchsorted(rows[kept])
        kept = kept[rank < _MOST_LINKS // size]
        parts.append((chances[kept], rows[kept], others[kept].astype(np.int32)))
    chances, rows, others = map(np.concatenate, zip(*parts, strict=True))
    lower = csr_array((chances, (rows, others)), shape=(size, size))
    return lower + lower.T
