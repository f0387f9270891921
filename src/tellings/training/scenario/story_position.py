"""A ridge regression from a sentence's phrases to its place in its scenario, from -1 to 1."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.linalg import lsqr

from tellings.evaluation.mixtures.mixture import Sentences
from tellings.models.arrays import Floats
from tellings.scenario.story_position import PLACE_BUCKETS, phrases_of

DAMPING = 25


def fit_places(scenarios: Sequence[Sentences]) -> Floats:
    """It needs no encoding, so it can learn from far more text than the network."""
    if not scenarios:
        return np.zeros(PLACE_BUCKETS, np.float32)
    rows = [phrases_of(sentence) for scenario in scenarios for sentence in scenario]
    starts = np.cumsum([0, *map(len, rows)])
    ones = np.ones(starts[-1], np.float32)
    phrases = csr_matrix((ones, np.concatenate(rows), starts), shape=(len(rows), PLACE_BUCKETS))
    places = np.concatenate([np.linspace(-1, 1, len(scenario)) for scenario in scenarios])
    return np.asarray(lsqr(phrases, places, damp=DAMPING, iter_lim=30)[0], np.float32)
