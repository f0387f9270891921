"""Millions of examples for the order reader, drawn from stories that need no labels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array, diags_array

from tellings.evaluation.mixtures.mixture import Sentences
from tellings.scenario.ordering import CONTEXT, OUTPUTS

NOTHING = -1
_WINDOW = 12  # sentences of a story that an example is drawn from, as in the longest scenario
_OPENINGS = 0.6  # of the windows. The others start anywhere.
_NEIGHBOURS = 0.25  # of a story's pairs are made so, since their wording ties them most plainly
_RANKED = 1000  # of the stories most like each
_DAYS_APART = 90  # Alike reports that are nearer may tell the same story.


class Story(NamedTuple):
    sentences: Sentences
    day: int | None = None  # its ordinal, for a report of an event


class Drawn(NamedTuple):
    """A row for each example."""

    sentences: np.ndarray  # CONTEXT numbers for the first text, or NOTHING, and one for the second
    wanted: np.ndarray  # for each of OUTPUTS: 1, 0, or NaN where it is unknown


def joined(parts: Sequence[Drawn]) -> Drawn:
    return Drawn(*map(np.concatenate, zip(*parts, strict=True)))


class Shelf:
    """Stories of one kind, whose sentences are numbered on from `first`. `tokens` has a row for
    each of those, padded with zeros."""

    def __init__(self, stories: Sequence[Story], tokens: np.ndarray, first: int = 0) -> None:
        self._lengths = np.array([len(story.sentences) for story in stories])
        starts = self._lengths.cumsum() - self._lengths
        self._starts, self._random = first + starts, np.random.default_rng(0)
        likeness = _likeness([own[:_WINDOW] for own in np.split(tokens, starts[1:])])
        days = torch.tensor([story.day or torch.nan for story in stories], dtype=torch.float32)
        likeness.fill_diagonal_(-1).masked_fill_((days[:, None] - days).abs_() < _DAYS_APART, -1)
        self._alike = likeness.topk(min(_RANKED, len(stories) // 2)).indices.numpy()

    def draw(self, count: int) -> Drawn:
        fifth = count // 5
        return joined([self._ordered(3 * fifth), self._within(fifth), self._across(fifth)])

    def _ordered(self, count: int) -> Drawn:
        drawn = self._shuffled(self._random.integers(len(self._lengths), size=count))
        first, second = drawn[:, 1], drawn[:, 0]
        moved = self._random.random(count) < _NEIGHBOURS
        first[moved] = (second + np.sign(first - second))[moved]
        order = {"before": first < second, "just_before": first + 1 == second}
        return self._examples(drawn[:, 1:], second, 1, **order)

    def _within(self, count: int) -> Drawn:
        drawn = self._shuffled(self._random.integers(len(self._lengths), size=count))
        return self._examples(drawn[:, 1:], drawn[:, 0], CONTEXT, together=1)

    def _across(self, count: int) -> Drawn:
        """Half are strangers. The rest are alike, by a rank whose logarithm is uniform."""
        own, other = self._random.integers(len(self._lengths), size=(2, count))
        ranks = (self._alike.shape[1] ** self._random.random(count)).astype(int)
        alike = (self._random.random(count) < 0.5) | (own == other)
        second = self._shuffled(np.where(alike, self._alike[own, ranks], other))[:, 0]
        return self._examples(self._shuffled(own), second, CONTEXT, together=0)

    def _shuffled(self, stories: np.ndarray) -> np.ndarray:
        """For each story, some sentences of one window in a random order, and then NOTHING."""
        lengths = self._lengths[stories]
        sizes = np.minimum(lengths, _WINDOW)[:, None]
        later = self._random.integers(lengths - sizes[:, 0] + 1)
        starts = self._starts[stories] + later * (self._random.random(len(stories)) > _OPENINGS)
        keys = self._random.random((len(stories), _WINDOW), np.float32) + (range(_WINDOW) >= sizes)
        places = keys.argsort(axis=1)[:, : CONTEXT + 1]
        return np.where(places < sizes, starts[:, None] + places, NOTHING)

    def _examples(
        self, first: np.ndarray, second: np.ndarray, most: int, **labels: np.ndarray | int
    ) -> Drawn:
        """Each first text keeps from one sentence to `most`."""
        kept = self._random.integers(1, most + 1, (len(first), 1))
        wanted = np.full((len(first), len(OUTPUTS)), np.nan, np.float32)
        for name, label in labels.items():
            wanted[:, OUTPUTS.index(name)] = label
        first = np.where(range(CONTEXT) < kept, first[:, :CONTEXT], NOTHING)
        return Drawn(np.column_stack([first, second]).astype(np.int32), wanted)


def _likeness(stories: Sequence[np.ndarray]) -> torch.Tensor:
    """The cosine of each two stories' word pieces, weighted by rarity."""
    pieces = [np.unique(tokens) for tokens in stories]
    rows = np.repeat(range(len(pieces)), list(map(len, pieces)))
    bags = csr_array((np.ones(len(rows), np.float32), (rows, np.concatenate(pieces))))
    rarity = np.log(len(pieces) / (1 + bags.sum(axis=0)))
    bags = bags @ diags_array(rarity * (rarity > 2))  # Common pieces would make the product dense.
    bags = diags_array(1 / np.sqrt(1e-9 + (bags * bags).sum(axis=1))) @ bags
    return torch.from_numpy((bags @ bags.T).toarray())
