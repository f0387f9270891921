"""An event's sentences sorted into accounts, all by their rows in the event."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tellings.accounts.headings import heading_chances
from tellings.accounts.links import Links
from tellings.accounts.rivals import CANDIDATES, SEEDS, Rivals, candidates, find_rivals, pairs_among
from tellings.accounts.sorting import JUDGED, Seeds, belonging, pairs_to_judge, sort
from tellings.accounts.third import third_features
from tellings.disputes.clashes import Sentences, Stakes
from tellings.judge.verdicts import Judge
from tellings.models.arrays import Floats
from tellings.models.learned import Learned

# In cross-validation F1 falls above this, and wrong sides rise below it.
BELONGS = 0.3
_SURE_SIDE, _SURE_TO_BELONG = 0.8, 0.6  # for a sentence to seed a user's claim


@dataclass(frozen=True, slots=True, eq=False)
class Telling:
    """For each row: the chance of each account if it takes a side, the chance that it belongs in
    the likeliest, and the chance that it could head it."""

    sides: Floats
    belongs: Floats
    heads: Floats

    def rows_of(self, account: int, least: float = BELONGS) -> list[int]:
        own = (self.sides.argmax(axis=1) == account) & (self.belongs >= least)
        return np.flatnonzero(own).tolist()

    def stakes(self, links: Links) -> Sentences:
        event, sides = links.event, self.sides * np.sqrt(self.belongs)[:, None]
        return Sentences(event.statements, event.pool.vectors, Stakes(links.roles.logits, sides))


def find_seeds(links: Links, judge: Judge, weights: Learned, depth: int = 1) -> Seeds:
    """The seeds of the event's accounts, with its sentences judged against them."""
    nodes = candidates(links, CANDIDATES + 2 * (depth - 1))
    links.ask(judge, pairs_among(links, nodes))
    rivals = find_rivals(links, nodes, weights)
    judge_against(links, rivals.seeds, judge, depth)
    return settled(links, rivals, weights)


def judge_against(links: Links, seeds: Seeds, judge: Judge, depth: int = 1) -> None:
    if seeds:
        most = judge.calls * 7 // (8 * len(seeds))  # The rest is for disputes.
        links.ask(judge, pairs_to_judge(links, seeds, min(depth * JUDGED, most)))


def with_sure_sentences(links: Links, claims: Seeds, weights: Learned) -> Seeds:
    """A claim has no speaker or neighbours to draw others, so its best sentences join it."""
    sides, belongs, heads = _by_node(links, claims, weights, {})
    seeds = []
    for own, side in zip(claims, sides.T, strict=True):
        best = np.argsort(-heads * belongs * side**4, kind="stable")[: SEEDS - 1].tolist()
        sure = (side > _SURE_SIDE) & (belongs > _SURE_TO_BELONG)
        seeds.append([*own, *(node for node in best if sure[node])])
    return seeds


def settled(links: Links, rivals: Rivals, weights: Learned) -> Seeds:
    if rivals.fewer and weights.network("third")(trial(links, rivals, weights))[0] < 0:
        return rivals.fewer
    return rivals.seeds


def trial(links: Links, rivals: Rivals, weights: Learned) -> Floats:
    sides, belongs, heads = _by_node(links, rivals.seeds, weights, {})
    return third_features(links, sides, belongs, heads, rivals.odds)


def weigh(links: Links, seeds: Seeds, weights: Learned, pins: Mapping[int, int]) -> Telling:
    """`pins` gives the account of some nodes."""
    return Telling(*(_by_row(links, values) for values in _by_node(links, seeds, weights, pins)))


def _by_node(links: Links, seeds: Seeds, weights: Learned, pins: Mapping[int, int]) -> list[Floats]:
    """A Telling's three arrays, for the nodes that are sentences."""
    sides = sort(links, seeds, weights, pins)
    belongs = belonging(links, seeds, sides, weights)
    heads = heading_chances(links, seeds, sides, belongs, weights)
    belongs[list(pins)] = 1
    return [values[: len(links.rows)] for values in (sides, belongs, heads)]


def _by_row(links: Links, values: Floats) -> Floats:
    spread = np.zeros((len(links.event), *values.shape[1:]), np.float32)
    spread[links.rows] = values
    return spread


def judged_rivals(links: Links, telling: Telling) -> Sequence[tuple[int, int]]:
    """The pairs of rows from two accounts that were judged, the most contradictory first."""
    account, count, contradicts = telling.sides.argmax(axis=1), len(links.rows), links.verdicts()[3]
    asked = sorted(links.asked, key=lambda pair: -contradicts[pair])
    rows = [(links.rows[i], links.rows[j]) for i, j in asked if max(i, j) < count]
    return [(i, j) for i, j in rows if account[i] != account[j]]
