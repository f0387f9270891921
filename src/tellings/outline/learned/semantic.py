"""Features that tell, from the encoder's vectors, whether a passage belongs in the outline."""

import numpy as np

from tellings.models.arrays import unit
from tellings.outline.learned.lexical import rank, top
from tellings.outline.learned.shortlist import EncodedShortlist


def meaning_features(shortlist: EncodedShortlist, belief: np.ndarray) -> np.ndarray:
    """Passages by features: nearness to the outline's wording, and to the believed passages."""
    vectors = shortlist.passages
    to_paths = vectors @ shortlist.paths.T
    to_below = vectors @ shortlist.below_title[-max(len(shortlist.paths) - 1, 1) :].T
    others = unit(belief @ vectors - belief[:, None] * vectors)
    likeness = vectors @ vectors.T
    np.fill_diagonal(likeness, 0)
    nearest = top(likeness * belief, 3)
    close = np.exp(12 * likeness)
    cosines = [
        to_paths[:, 0],
        to_paths.max(axis=1),
        to_below.max(axis=1),
        to_paths.mean(axis=1),
        (vectors * others).sum(axis=1),
        nearest[:, 0],
        nearest.mean(axis=1),
    ]
    columns = [
        *cosines,
        *(cosine - np.average(cosine, weights=belief + 1e-9) for cosine in cosines),
        *(1 / np.sqrt(1 + rank(cosine)) for cosine in cosines[:5]),
        (to_paths - to_paths.max(axis=0)).max(axis=1),
        (to_below - to_below.max(axis=0)).max(axis=1),
        close @ belief / close.sum(axis=1),
    ]
    return np.column_stack(columns).astype(np.float32)
