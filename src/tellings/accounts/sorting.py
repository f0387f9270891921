"""Sorting a pool's sentences among accounts, or into the background."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tellings.accounts.camps import Camp
from tellings.accounts.points import Point
from tellings.accounts.stances import Stances
from tellings.models.arrays import Floats, softmax
from tellings.retrieval.continuity import continuity
from tellings.retrieval.pool import Pool

MOST_SORTED = 80  # sentences at depth 1
_TAKES_A_SIDE = 0.35
_ROUNDS = 8
# What each kind of evidence adds to the log odds.
_SUPPORT, _LIKENESS, _DISPUTE, _THESIS, _PIN = 8.0, 3.0, 2.0, 1.5, 50.0


@dataclass(frozen=True, slots=True, eq=False)
class Sorting:
    """For each sentence and camp, the chance that it tells that account. The rest is background."""

    chances: Floats

    def rows_of(self, camp: int) -> dict[int, float]:
        """The sentences that tell an account, with their scores."""
        sided, own = self.chances.sum(axis=1), self.chances[:, camp]
        told = (self.chances.argmax(axis=1) == camp) & (sided > 0) & (own >= 0.5 * sided)
        return {int(row): float(own[row]) for row in np.flatnonzero(told)}


def sort_sentences(
    pool: Pool,
    camps: Sequence[Camp],
    stances: Stances,
    sided: Floats,
    *,
    points: Sequence[Point] = (),
    pins: Mapping[int, int],
    most: int = MOST_SORTED,
) -> Sorting:
    """`sided` is each sentence's chance of taking any side, and `pins` fix sentences in camps.

    A sentence's own evidence is its support for each camp's statements. It then takes after its
    voice and the sentences that it resembles, and against those that it disputes.
    """
    sided = sided.copy()
    sided[list(pins)] = 1
    best = np.argsort(-sided, kind="stable")[:most]
    rows = [int(row) for row in best if sided[row] >= _TAKES_A_SIDE]
    chances = np.zeros((len(sided), len(camps)), np.float32)
    if len(camps) == 1 or not rows:
        chances[rows] = sided[rows, None]
    else:
        own, rows = _own_evidence(pool, camps, stances, rows)
        own *= _SUPPORT * sided[:, None]
        texts = [pool.sentences[row].text for row in rows]
        idle = [index for index, camp in enumerate(camps) if _unfounded(camp, texts, stances)]
        own[:, idle] -= _PIN / 2
        for index, camp in enumerate(camps):
            own[list(camp.theses), index] += _THESIS
        for row, index in pins.items():
            own[row, index] += _PIN
        ties = _ties(pool, rows, stances, points) * sided[rows]
        links = continuity(pool.sentences)
        sides = _along_voices(own, links)
        for _ in range(_ROUNDS):
            evidence = own.copy()
            evidence[rows] += ties @ (sides[rows] - 1 / len(camps))
            sides = (sides + _along_voices(evidence, links)) / 2
        chances[rows] = sides[rows] * sided[rows, None]
        chances[:, idle] = 0
    for row, index in pins.items():
        chances[row] = np.arange(len(camps)) == index
    return Sorting(chances)


def _own_evidence(
    pool: Pool, camps: Sequence[Camp], stances: Stances, rows: Sequence[int]
) -> tuple[Floats, list[int]]:
    """Each sentence's mean support for each camp, and those of `rows` that the budget reached.

    A sentence is read against each camp's first statement, and the others where that is paid for.
    """
    texts = pool.texts
    statements = [camp.statements(pool) for camp in camps]
    firsts, left, reached = [own[0] for own in statements], stances.left, []
    for row in rows:
        if (cost := stances.cost(texts[row], firsts)) <= left:
            left -= cost
            reached.append(row)
    total = np.zeros((len(texts), len(camps)), np.float32)
    count = np.zeros_like(total)
    for index, own in enumerate(statements):
        for place, statement in enumerate(own):
            read = [r for r in reached if not place or not stances.cost(texts[r], [statement])]
            if read:
                weight = 1 / (1 + 0.3 * place)
                stance = stances.towards([texts[row] for row in read], [statement])
                total[read, index] += weight * stance.support[:, 0]
                count[read, index] += weight
    return total / (count + 0.3), reached


def _unfounded(camp: Camp, texts: Sequence[str], stances: Stances) -> bool:
    """Support is relative, so even a claim that no sentence comes near would win a few."""
    if camp.theses or camp.claim is None or not texts:
        return False
    stance = stances.towards(texts, [camp.claim])
    return bool(stance.entailment.max() < 0.2 and stance.likeness.max() < 0.2)


def _ties(pool: Pool, rows: Sequence[int], stances: Stances, points: Sequence[Point]) -> Floats:
    """How strongly each two sentences are drawn to one side, or if negative, to different sides."""
    texts = [pool.sentences[row].text for row in rows]
    passages = np.array([pool.sentences[row].passage.id for row in rows])
    alike = stances.likeness.between(texts, texts) * (passages[:, None] != passages[None, :])
    ties = _LIKENESS * np.maximum(alike - 0.1, 0)
    place = {row: index for index, row in enumerate(rows)}
    for point in points:
        sides = [[place[row] for row in side if row in place] for side in point.sides]
        for side in filter(None, sides):
            for other in filter(None, sides):
                if other is not side:
                    ties[np.ix_(side, other)] = -_DISPUTE
    return np.asarray(ties, np.float32)


def _along_voices(evidence: Floats, links: Floats) -> Floats:
    """The forward-backward pass over a chain in which a side carries on with chance `links`."""
    likely = softmax(evidence).astype(np.float64) + 1e-12
    forward, backward = likely.copy(), np.ones_like(likely)
    chained, even = np.flatnonzero(links), 1 / likely.shape[1]
    for row in chained:
        before = forward[row - 1] / forward[row - 1].sum()
        forward[row] *= links[row] * before + (1 - links[row]) * even
    for row in chained[::-1]:
        after = likely[row] * backward[row]
        backward[row - 1] = links[row] * after / after.sum() + (1 - links[row]) * even
    both = forward * backward
    return np.asarray(both / both.sum(axis=1, keepdims=True), np.float32)
