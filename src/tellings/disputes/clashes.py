"""Which pairs of sentences cannot both be true.

One learned model picks the pairs that are worth the judge's calls, and another weighs the verdicts.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from tellings.judge.evidence import evidence, shared_words
from tellings.judge.statements import Statement
from tellings.judge.updates import of_different_times
from tellings.judge.verdicts import Judge
from tellings.models.arrays import Floats, softmax
from tellings.models.learned import Learned
from tellings.text.values.ranges import clashes

_CONSIDERED = 1200  # pairs, the nearest
_PARTNERS = 3  # that one sentence is judged against
_LEAST_COSINE = 0.3
# Real news seldom gives two figures in the same words, so the model has too few to learn from.
_SAME_FRAME, _EXACT = 0.7, 0.5  # the share of words in common, and the chance of a clash then

Pairs = Sequence[tuple[int, int]]


class Stakes(NamedTuple):
    """What `accounts` knows of each sentence."""

    roles: Floats  # the log-odds that it is sided, core, mixed and contested
    sides: Floats  # the chance that it belongs to each account


class Sentences(NamedTuple):
    statements: Sequence[Statement]
    vectors: Floats
    stakes: Stakes | None = None


def promising_pairs(
    sentences: Sentences, weights: Learned, count: int, among: Pairs | None = None
) -> list[tuple[int, int]]:
    pairs = near_pairs(sentences) if among is None else among
    promise = weights.network("judge_promise")(pair_features(sentences, pairs))
    tested, chosen = np.zeros(len(sentences.statements), int), list[tuple[int, int]]()
    for i, j in (pairs[n] for n in np.argsort(-promise, kind="stable")):
        if len(chosen) < count and max(tested[i], tested[j]) < _PARTNERS:
            tested[[i, j]] += 1
            chosen.append((i, j))
    return chosen


def near_pairs(sentences: Sentences) -> list[tuple[int, int]]:
    """Pairs that may be on one point, each with its fuller sentence first."""
    statements, vectors, stakes = sentences
    cosines = vectors @ vectors.T
    nearness = cosines.copy()
    if stakes:
        contested = expit(stakes.roles[:, 3])
        nearness += 0.5 * np.sqrt(np.outer(contested, contested)) + 0.3 * _opposition(stakes)
    rows, columns = np.nonzero(np.triu(cosines >= _LEAST_COSINE, 1))
    pairs = []
    for n in np.argsort(-nearness[rows, columns], kind="stable")[:_CONSIDERED]:
        i, j = fuller_first(sentences, int(rows[n]), int(columns[n]))
        a, b = statements[i], statements[j]
        # Among accounts, a later report may well overturn an earlier one. Only figures grow.
        if not ((not stakes or clashes(a.values, b.values)) and of_different_times(a, b)):
            pairs.append((i, j))
    return pairs


def fuller_first(sentences: Sentences, i: int, j: int) -> tuple[int, int]:
    """The fuller sentence of two is the better premise."""
    lengths = [len(sentences.statements[row].claim) for row in (i, j)]
    return (i, j) if lengths[0] >= lengths[1] else (j, i)


def clash_chances(sentences: Sentences, pairs: Pairs, judge: Judge, weights: Learned) -> Floats:
    """Where two sentences have the same words, differing values settle it, and two "I"s do not."""
    odds = weights.network("judge_clash")(clash_features(sentences, pairs, judge))
    statements, chances = sentences.statements, np.asarray(expit(odds), np.float32)
    for n, (a, b) in enumerate((statements[i], statements[j]) for i, j in pairs):
        if shared_words(a, b) < _SAME_FRAME:
            continue
        if a.voice != b.voice or a.voice is None:
            chances[n] *= not (a.claim.startswith("I ") and b.claim.startswith("I "))
        if a.negated == b.negated and clashes(a.values, b.values) and not of_different_times(a, b):
            chances[n] = max(chances[n], _EXACT)
    return chances


def clash_features(sentences: Sentences, pairs: Pairs, judge: Judge) -> Floats:
    asked = [(sentences.statements[i], sentences.statements[j]) for i, j in pairs]
    found, untuned = judge.compare(asked), judge.read_untuned(asked)[:, :3]
    roles = [found.roles.min(axis=1), found.roles.max(axis=1)]
    parts = [pair_features(sentences, pairs), found.logits, found.allied[:, None], *roles]
    flat = softmax(untuned)[:, :1]
    parts += [untuned[:, :2] - untuned[:, 2:], flat, flat * parts[0][:, :1]]
    return np.hstack(parts, dtype=np.float32)


def pair_features(sentences: Sentences, pairs: Pairs) -> Floats:
    statements, vectors, stakes = sentences
    i, j = np.array(pairs, int).reshape(len(pairs), 2).T
    speaking = np.array([statement.voice is not None for statement in statements], int)
    asking = np.array(["?" in statement.claim for statement in statements], bool)
    cosines = (vectors[i] * vectors[j]).sum(axis=1)
    columns = [cosines, cosines > 0.9, speaking[i] + speaking[j], asking[i] | asking[j]]
    known = np.zeros((len(pairs), 11), np.float32)
    if stakes:
        roles = np.stack([stakes.roles[i], stakes.roles[j]])
        sides = [_opposition(stakes)[i, j], (stakes.sides[i] * stakes.sides[j]).sum(axis=1)]
        known = np.column_stack([roles.min(axis=0), roles.max(axis=0), *sides, np.ones(len(i))])
    exact = evidence([(statements[a], statements[b]) for a, b in pairs])
    return np.hstack([exact, np.stack(columns, axis=1), known], dtype=np.float32)


def _opposition(stakes: Stakes) -> Floats:
    """The chance that two sentences belong to different accounts."""
    sided = stakes.sides.sum(axis=1)
    return np.asarray(np.outer(sided, sided) - stakes.sides @ stakes.sides.T, np.float32)
