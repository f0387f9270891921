"""Mixtures as training examples: encoded once, and cut into batches of one size."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tellings.evaluation.mixtures.mixture import Mixture
from tellings.models.arrays import Floats
from tellings.models.runtime import Models
from tellings.scenario.inputs import Encoded, encode

STATES = 3  # partial scenarios drawn from each mixture
SENTENCES_A_BATCH = 320
MAX_BATCH = 24


@dataclass(frozen=True, slots=True)
class Family:
    """Mixtures of one kind. The inference model reads those in `read`, which must be short."""

    name: str
    mixtures: Sequence[Mixture]
    read: Sequence[Mixture] = ()
    repeats: int = 1  # of `read`, in each epoch


@dataclass(frozen=True, slots=True)
class MixtureExample:
    """`scenarios` holds sentence indices in true order. The first holds the query, index 0."""

    sentences: Sequence[Encoded]
    scenarios: Sequence[Sequence[int]]
    ordered: bool
    stance: Floats | None = None


class Bank:
    """Each distinct sentence, encoded once."""

    def __init__(self, models: Models) -> None:
        self.models = models
        self._encoded: dict[str, Encoded] = {}

    def examples(self, mixtures: Sequence[Mixture]) -> list[MixtureExample]:
        texts = dict.fromkeys(text for m in mixtures for text in (m.query, *m.candidates))
        fresh = [text for text in texts if text not in self._encoded]
        self._encoded.update(zip(fresh, encode(self.models, fresh), strict=True))
        return [self._example(mixture) for mixture in mixtures]

    def _example(self, mixture: Mixture) -> MixtureExample:
        target, *others = ([i + 1 for i in s] for s in (mixture.target, *mixture.others))
        target.insert(mixture.query_position, 0)
        sentences = [self._encoded[text] for text in (mixture.query, *mixture.candidates)]
        return MixtureExample(sentences, [target, *others], mixture.ordered)


def batches(
    groups: Sequence[Sequence[MixtureExample]], rng: random.Random
) -> Iterator[list[MixtureExample]]:
    """One epoch. A batch's mixtures have one size, so that nothing needs padding."""
    made = []
    for group in groups:
        by_size = defaultdict(list)
        for example in rng.sample(list(group), len(group)):
            by_size[len(example.sentences)].append(example)
        for size, examples in by_size.items():
            step = min(MAX_BATCH, max(1, SENTENCES_A_BATCH // size))
            made += [examples[first : first + step] for first in range(0, len(examples), step)]
    yield from rng.sample(made, len(made))


def partial_scenarios(example: MixtureExample, rng: random.Random) -> list[list[int]]:
    """Teacher forcing: the query and some random right sentences, in their true order."""
    target = example.scenarios[0]
    rest = [index for index in target if index]
    kept = [{0, *rng.sample(rest, rng.randint(0, len(rest)))} for _ in range(STATES)]
    return [[index for index in target if index in chosen] for chosen in kept]


def own_scenarios(
    example: MixtureExample, ranked: Sequence[int], rng: random.Random
) -> list[list[int]]:
    """Partial scenarios of the model's own best guesses, as it will meet them, wrong ones last.

    Taught on right scenarios alone, a model follows its first mistake away from the query.
    """
    target, guesses = example.scenarios[0], [index for index in ranked if index]
    kept = [[0, *guesses[: rng.randint(0, len(target))]] for _ in range(STATES - 1)]
    return [[i for i in target if i in own] + [i for i in own if i not in target] for own in kept]


def right_moves(
    batch: Sequence[MixtureExample], partials: Sequence[Sequence[Sequence[int]]], points: int
) -> Floats:
    """Ones at each right (insertion point, candidate), shaped (B, S, points, N)."""
    right = np.zeros((len(batch), STATES, points, len(batch[0].sentences)), np.float32)
    for b, example in enumerate(batch):
        for s, partial in enumerate(partials[b]):
            point = 0
            for index in example.scenarios[0]:
                if index in partial:
                    point += 1
                elif example.ordered and points > 1:
                    right[b, s, point, index] = 1
                else:
                    right[b, s, : len(partial) + 1, index] = 1
    return right


def pair_labels(batch: Sequence[MixtureExample]) -> tuple[Floats, Floats, Floats]:
    """For each pair: whether it shares a scenario, whether that is known, and -1, 0 or 1 for
    its order. A file that lists no distractor scenarios says nothing of pairs of distractors.
    """
    size = len(batch[0].sentences)
    group, place = np.tile(-1 - np.arange(size), (len(batch), 1)), np.zeros((len(batch), size))
    for b, example in enumerate(batch):
        for number, scenario in enumerate(example.scenarios):
            group[b, scenario] = number
            place[b, scenario] = np.arange(len(scenario)) * example.ordered
    together = group[:, :, None] == group[:, None]
    listed = np.array([len(example.scenarios) > 1 for example in batch])[:, None, None]
    known = (listed | (group == 0)[:, :, None] | (group == 0)[:, None]) & ~np.eye(size, dtype=bool)
    order = np.sign(place[:, None] - place[:, :, None]) * together
    return together.astype(np.float32), known.astype(np.float32), order.astype(np.float32)
