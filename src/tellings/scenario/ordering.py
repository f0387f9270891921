"""The order reader: the re-ranker, tuned to say what is of one story and what comes first."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import log_expit

from tellings.models.arrays import Floats
from tellings.models.catalogue import RERANKER
from tellings.models.learned import Learned, shipped
from tellings.models.runtime import Models

MOST_READ = 30  # sentences, since each two are read both ways round
OUTPUTS = ("before", "just_before", "together")
CONTEXT = 4  # sentences that the first text of a pair may hold
_MOST_WORDS = 36
_DOUBT, _FLOW = 1.5, 0.75  # the second was chosen on held-out news and stories


def shortened(text: str) -> str:
    return " ".join(text.split()[:_MOST_WORDS])


@cache
def _tuning() -> Learned:
    """The file is in half precision."""
    return shipped("order").plus()


def read_pairs(models: Models, pairs: Sequence[tuple[str, str]]) -> Floats:
    """A row for each, with the log-odds of OUTPUTS."""
    models.uses("order", shipped("order").version)
    return models.tuned(RERANKER, _tuning(), pairs)


class Order(NamedTuple):
    """Log-odds, for a row's sentence and a column's."""

    before: Floats
    just_before: Floats


def read_order(models: Models, ours: Sequence[str], theirs: Sequence[str]) -> Order:
    """Zeros where the sentences are too many."""
    if not (ours and theirs) or max(len(ours), len(theirs)) > MOST_READ:
        return Order(*np.zeros((2, len(ours), len(theirs)), np.float32))
    differ = np.array([[a != b for b in theirs] for a in ours], bool)
    pairs = [(shortened(a), shortened(b)) for a in ours for b in theirs if a != b]
    read = read_pairs(models, [*pairs, *(pair[::-1] for pair in pairs)])[:, :2]
    odds = np.zeros((2, len(ours), len(theirs), 2), np.float32)
    odds[:, differ] = read.reshape(2, len(pairs), 2)
    forward, backward = odds
    return Order((forward - backward)[..., 0] / 2, forward[..., 1])


def insertion_chances(models: Models, scenario: Sequence[str], sentence: str) -> Floats:
    """For each insertion point, the log-chance that all on its left come before the sentence,
    and all on its right after it."""
    odds = read_order(models, scenario, [sentence]).before[:, 0]
    return np.asarray(log_expit(-odds).sum() + np.cumsum([0, *odds]), np.float32)


def likeliest_order(odds: Order) -> list[int]:
    """By how many others each is expected to follow. Then each moves to where it reads best."""
    order: list[int] = np.argsort(np.tanh(odds.before / 2).sum(axis=0), kind="stable").tolist()
    chances = log_expit(odds.before / _DOUBT)

    def merit(own: list[int]) -> float:
        flow = odds.just_before[own[:-1], own[1:]].sum()
        return float(np.triu(chances[np.ix_(own, own)], 1).sum() + _FLOW * flow)

    for moved in order * 2 if len(order) <= MOST_READ else ():
        rest = [index for index in order if index != moved]
        order = max(([*rest[:k], moved, *rest[k:]] for k in range(len(order))), key=merit)
    return order
