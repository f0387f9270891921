"""The judge's say in a short mixture, whose rivals share too many words for the links to part them.

It reads each two sentences. Every split of the mixture into the query's camp and the rest is then
scored by how well it agrees with those verdicts, and with the links.
"""

from itertools import combinations, product

import numpy as np
from scipy.special import logit

from tellings.judge.statements import read_claim
from tellings.judge.verdicts import Judge
from tellings.models.arrays import Floats, softmax
from tellings.models.feed_forward import FeedForward

_SURE = 1.0  # log-odds. Where every link to the query is as sure, held-out F1 is .97 unjudged.
_HABIT = 0.7  # of a sentence's mean verdict, which is taken off: some find allies everywhere


def in_doubt(together: Floats) -> bool:
    return bool(np.abs(together[0, 1:]).min() < _SURE)


def splits(size: int) -> Floats:
    """A row for each, with 1 for the query's camp and -1 for the rest."""
    return np.array([(1, *own) for own in product((1, -1), repeat=size - 1)], np.float32)


def split_features(texts: list[str], together: Floats, judge: Judge) -> Floats:
    """A row for each of `splits`. The fuller sentence of two is the premise."""
    size, statements = len(texts), list(map(read_claim, texts))
    pairs = list(combinations(sorted(range(size), key=lambda n: (-len(texts[n]), texts[n])), 2))
    found = judge.compare([(statements[i], statements[j]) for i, j in pairs])
    planes, apart = np.zeros((4, size, size)), 1 - np.eye(size)
    first, second = np.array(pairs).T
    planes[:, first, second] = [together[first, second], found.allied, *found.logits.T]
    planes += planes.swapaxes(1, 2)
    habits = planes.sum(axis=2, keepdims=True) / (size - 1)
    usual = habits.mean(axis=1, keepdims=True)
    unusual = (planes - usual - _HABIT * (habits + habits.swapaxes(1, 2) - 2 * usual)) * apart
    sides = splits(size)
    agreement = np.einsum("si,pij,sj->sp", sides, np.vstack([unusual, planes, [apart]]), sides)
    return np.asarray(np.column_stack([agreement, sides.sum(axis=1)]) / size, np.float32)


def judged_together(features: Floats, network: FeedForward, count: int | None) -> Floats:
    """The log-odds that each two are in one camp. The query's has `count` others, if given."""
    sides = splits(len(features).bit_length())
    scores = network(features)
    if count is not None and count < sides.shape[1]:
        scores[(sides > 0).sum(axis=1) != count + 1] = -np.inf
    chances = (1 + sides.T * softmax(scores) @ sides) / 2
    return np.asarray(logit(chances.clip(1e-4, 1 - 1e-4)), np.float32)
