"""Tuning the re-ranker to say which of two sentences of one story comes first."""

import random
from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np

from tellings.evaluation.mixtures.mixture import Sentences
from tellings.models.catalogue import RERANKER
from tellings.models.learned import Learned
from tellings.scenario.ordering import shortened
from tellings.training.tuning.fitting import Example, Tuner
from tellings.training.tuning.states import TrainingModels

_OUTPUT_WEIGHTS = np.array([1.0, 0.5])  # the first comes before the second, and straight before


def order_examples(stories: Sequence[Sentences], each: int, seed: int) -> list[Example]:
    """A third are neighbours, whose wording ties them most plainly."""
    rng, examples = random.Random(seed), []
    for story in stories:
        places = range(len(story))
        for _ in range(each):
            pairs = pairwise(places) if rng.random() < 1 / 3 else combinations(places, 2)
            i, j = rng.sample(rng.choice(list(pairs)), 2)
            wanted = np.array([i < j, i + 1 == j], np.float32)
            examples.append(Example((shortened(story[i]), shortened(story[j])), wanted))
    return examples


def tune_order(passes: Sequence[Sequence[Example]], models: TrainingModels) -> Learned:
    tuner = Tuner(RERANKER, models)
    sample = [example.texts for example in passes[0][:: len(passes[0]) // 200 + 1]]
    tuning = tuner.untuned(sample, len(_OUTPUT_WEIGHTS))
    for examples in passes:
        tuning = tuner.tune(tuning, examples, _OUTPUT_WEIGHTS)
    return tuning
