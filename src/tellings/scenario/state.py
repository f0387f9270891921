"""A scenario in construction, as the arrays that models score.

Sentence 0 is the query. Shapes are named by their axes: B mixtures, S scenarios of each,
K insertion points, N sentences.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tellings.scenario.array_ops import Array


class State(NamedTuple):
    """Zeros and ones. Insertion point k lies to the left of the scenario's sentence k."""

    member: Array  # (B, S, N) is in the scenario
    point: Array  # (B, S, K) is one of this scenario's insertion points
    left: Array  # (B, S, K, N) stands just before the point
    right: Array  # (B, S, K, N) stands just after it
    earlier: Array  # (B, S, K, N) stands anywhere before it


class Scores(NamedTuple):
    """`insert` is z(k <- j). A model that knows no order has one point, and appends."""

    insert: Array  # (B, S, K or 1, N)
    end: Array  # (B, S)


def state_of(scenarios: Sequence[Sequence[Sequence[int]]], size: int) -> State:
    """From each mixture's scenarios, as sentence indices in order."""
    place = np.full((len(scenarios), len(scenarios[0]), 1, size), np.inf)
    for b, group in enumerate(scenarios):
        for s, scenario in enumerate(group):
            place[b, s, 0, list(scenario)] = range(len(scenario))
    member = np.isfinite(place[:, :, 0])
    lengths = member.sum(-1, keepdims=True)
    k = np.arange(lengths.max() + 1)
    at = k[:, None]
    masks = member, k <= lengths, place == at - 1, place == at, place < at
    return State(*(mask.astype(np.float32) for mask in masks))
