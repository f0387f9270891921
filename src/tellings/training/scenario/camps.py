"""Fitting how far a short mixture's split follows the judge, and how far the model's links."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tellings.evaluation.mixtures.mixture import Mixture
from tellings.judge.local import LocalJudge
from tellings.models.arrays import Floats
from tellings.models.learned import Learned
from tellings.scenario.camps import split_features, splits
from tellings.scenario.scorers import links_of, stance_of
from tellings.scenario.weights import ScenarioModel
from tellings.training.networks import fit_softmax
from tellings.training.scenario.examples import Bank


def lopsided(mixture: Mixture, rng: random.Random) -> Mixture:
    """With some of one camp left out. The recipes' camps are equal, and users' need not be."""
    rest = [n for n in range(len(mixture.candidates)) if n not in mixture.target]
    camp = rng.choice([list(mixture.target), rest])
    gone = rng.sample(camp, rng.randint(1, len(camp) - (camp is not rest)))
    kept = [n for n in range(len(mixture.candidates)) if n not in gone]
    return replace(
        mixture,
        candidates=tuple(mixture.candidates[n] for n in kept),
        target=tuple(kept.index(n) for n in mixture.target if n in kept),
        query_position=0,
        others=(),
    )


def _example(mixture: Mixture, model: ScenarioModel, bank: Bank) -> tuple[Floats, np.ndarray]:
    """Each split's features, and whether it is the true one."""
    texts = [mixture.query, *mixture.candidates]
    (example,) = bank.examples([mixture])
    found = links_of(model, example.sentences, stance_of(model, bank.models, texts))
    features = split_features(texts, found.together[0], LocalJudge(bank.models, len(texts) ** 2))
    true = np.isin(range(len(texts)), example.scenarios[0])
    return features, ((splits(len(texts)) > 0) == true).all(axis=1)


def fit_camps(mixtures: Sequence[Mixture], model: ScenarioModel, bank: Bank) -> Learned:
    """From short mixtures that the model was not trained on."""
    rng = random.Random(0)
    every = [own for mixture in mixtures for own in (mixture, lopsided(mixture, rng))]
    examples = [_example(mixture, model, bank) for mixture in every]
    features, labels = map(np.concatenate, zip(*examples, strict=True))
    sizes, weights = np.array([len(true) for _, true in examples]), np.tile([2, 1], len(mixtures))
    return Learned().plus(split=fit_softmax(features, labels, sizes, weights, hidden=0, decay=0.01))
