"""Which of two sentences of a story comes first, by the re-ranker tuned to that question."""

from collections.abc import Sequence

import numpy as np
from scipy.special import log_expit

from tellings.models.arrays import Floats
from tellings.models.catalogue import RERANKER
from tellings.models.learned import shipped
from tellings.models.runtime import Models

MOST_READ = 30  # sentences, since each two are read both ways round
_MOST_WORDS = 36


def shortened(text: str) -> str:
    return " ".join(text.split()[:_MOST_WORDS])


def read_precedence(models: Models, ours: Sequence[str], theirs: Sequence[str]) -> Floats:
    """The log-odds that each of ours comes before each of theirs. Zeros where they are too many."""
    if max(len(ours), len(theirs)) > MOST_READ:
        return np.zeros((len(ours), len(theirs)), np.float32)
    weights = shipped("order")
    models.uses("order", weights.version)
    pairs = [(shortened(a), shortened(b)) for a in ours for b in theirs]
    odds = models.tuned(RERANKER, weights, [*pairs, *(pair[::-1] for pair in pairs)])[:, 0]
    forward, backward = odds.reshape(2, len(ours), len(theirs))
    return np.asarray((forward - backward) / 2, np.float32)


def insertion_chances(models: Models, scenario: Sequence[str], sentence: str) -> Floats:
    """For each insertion point, the log-chance that all on its left come before the sentence,
    and all on its right after it."""
    odds = read_precedence(models, scenario, [sentence])[:, 0]
    return np.asarray(log_expit(-odds).sum() + np.cumsum([0, *odds]), np.float32)


def by_precedence(odds: Floats) -> list[int]:
    """In order of how many of the others each is expected to follow."""
    return np.argsort(np.tanh(odds / 2).sum(axis=0), kind="stable").tolist()
