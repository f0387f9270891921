"""What the default model knows about each pair of sentences before it learns anything."""

from collections.abc import Sequence

import numpy as np

from tellings.models.arrays import Floats, unit
from tellings.scenario.surface_features import RARITY_BUCKETS, SurfaceFeatures

MEANING, OVERLAP, ROLES = 7, 13, 4
CUES = MEANING + OVERLAP + ROLES


def pair_cues(
    vectors: Floats, word_sums: Floats, wordings: Sequence[SurfaceFeatures], rarity: Floats
) -> Floats:
    """Shaped (N, N, CUES). Sentence 0 is the query."""
    size = len(vectors)
    apart = 1 - np.eye(size, dtype=np.float32)
    compared = [*_meaning(vectors, word_sums, apart), *_overlap(wordings, rarity)]
    is_query = np.broadcast_to(np.arange(size) == 0, (size, size))
    roles = [1 - apart, is_query, is_query.T, np.full((size, size), np.log(size) - 3)]
    return np.stack([*(cue * apart for cue in compared), *roles], -1, dtype=np.float32)


def _meaning(vectors: Floats, word_sums: Floats, apart: Floats) -> list[Floats]:
    """Cosines, also with the mixture's common topic taken out, and against a sentence's others."""

    def cosines(rows: Floats) -> Floats:
        return unit(rows) @ unit(rows).T

    plain, words = cosines(vectors), unit(word_sums)
    others = max(len(vectors) - 1, 1)
    above_mean = plain - (plain * apart).sum(1, keepdims=True) / others
    spread = np.sqrt((above_mean**2 * apart).sum(1, keepdims=True) / others) + 0.02
    rank = (plain[:, None, :] > plain[:, :, None]).sum(-1)
    return [
        4 * plain - 0.5,
        4 * cosines(vectors - vectors.mean(0)),
        above_mean / spread / 2,
        3 * above_mean,
        2 / np.maximum(rank, 1),
        4 * cosines(words) - 1,
        4 * cosines(words - words.mean(0)),
    ]


def _overlap(wordings: Sequence[SurfaceFeatures], rarity: Floats) -> list[Floats]:
    """Shared words count for more when rare in the language, and rare in this mixture."""
    stems, hashes = _incidence([wording.stems for wording in wordings])
    rare = rarity[hashes % RARITY_BUCKETS]
    local = 1 - (stems.sum(0) - 2).clip(min=0) / len(wordings)
    weighted = stems * rare
    shared = weighted @ weighted.T
    own = np.diag(shared) + 0.1
    names, _ = _incidence([wording.names for wording in wordings])
    shared_names = names @ names.T
    recurring = names[:, names.sum(0) > 1]
    numbers, _ = _incidence([wording.numbers for wording in wordings])
    return [
        5 * shared / np.sqrt(np.outer(own, own)),
        3 * shared / own[:, None],
        3 * np.log1p((weighted * local**3) @ weighted.T),
        4 * np.sqrt(weighted**4 @ (weighted**4).T),  # all but the rarest fade
        np.log1p(stems @ stems.T),
        1.5 * np.log1p(shared_names),
        2 * shared_names / (names.sum(1, keepdims=True) + 0.5),
        np.log1p(recurring @ (1 - recurring).T),
        np.log1p(numbers @ numbers.T),
        4 * _jaccard([wording.words for wording in wordings]),
        6 * _jaccard([wording.bigrams for wording in wordings]),
        _meets([w.full_names for w in wordings], [w.short_names for w in wordings]),
        _meets([w.introduced for w in wordings], [w.known for w in wordings]),
    ]


def _incidence(sets: Sequence[np.ndarray]) -> tuple[Floats, np.ndarray]:
    hashes, columns = np.unique(np.concatenate(sets), return_inverse=True)
    matrix = np.zeros((len(sets), len(hashes)), np.float32)
    matrix[np.repeat(np.arange(len(sets)), [len(found) for found in sets]), columns] = 1
    return matrix, hashes


def _jaccard(sets: Sequence[np.ndarray]) -> Floats:
    matrix, _ = _incidence(sets)
    sizes, common = matrix.sum(1), matrix[:, matrix.sum(0) > 1]
    shared = common @ common.T
    return np.asarray(shared / (sizes[:, None] + sizes - shared + 1), np.float32)


def _meets(first: Sequence[np.ndarray], second: Sequence[np.ndarray]) -> Floats:
    matrix, _ = _incidence([*first, *second])
    return np.asarray(2 * np.minimum(matrix[: len(first)] @ matrix[len(first) :].T, 1), np.float32)
