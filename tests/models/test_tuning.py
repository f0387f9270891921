"""Tuning, on the real models: the torch layers must be the graph that ships."""

import json
from itertools import pairwise

import numpy as np
import pytest
import torch
from support import EXAMPLES

from tellings.core.cache import MemoryCache
from tellings.models.catalogue import INFERENCE, RERANKER
from tellings.models.runtime import Models
from tellings.training.tuning import descent, fitting
from tellings.training.tuning.fitting import Example, Tuner, averaged
from tellings.training.tuning.states import TrainingModels

THINGS = [
    "dam",
    "mill",
    "old harbour wall",
    "crane",
    "ferry",
    "school",
    "tower by the river",
    "pier",
]
CAUSES = {"heavy rain": 1, "a great storm": 1, "years of neglect": 0, "a careless owner": 0}
PAIRS = [(f"Why did the {t} fail?", f"It failed through {c}.") for t in THINGS for c in CAUSES]
WEATHER = np.float32([[label] for _ in THINGS for label in CAUSES.values()])


@pytest.fixture(scope="module")
def training(tmp_path_factory):
    return TrainingModels(tmp_path_factory.mktemp("tuning"))


@pytest.fixture(scope="module")
def tuner(training):
    return Tuner(RERANKER, training)


def shaken(tuning, seed):
    random = np.random.default_rng(seed)
    moved = (name for name in tuning.arrays if name.endswith(("up", "head")))
    return tuning.plus(**{name: random.normal(0, 0.05, tuning[name].shape) for name in moved})


def in_torch(tuner, tuning, pairs):
    own = {name: torch.tensor(array) for name, array in tuning.arrays.items()}
    return tuner.layers.logits(*tuner.inputs(pairs), own).numpy()


@pytest.mark.parametrize("model", [RERANKER, INFERENCE], ids=lambda model: model.role)
def test_a_padded_batch_in_torch_gives_what_the_graph_does(training, model):
    # Unlike sentences, since the head is scaled to their spread, and would magnify rounding.
    told = json.loads((EXAMPLES / "bridge/gold.json").read_bytes())["accounts"][0]["sentences"]
    tuner, pairs = Tuner(model, training), list(pairwise(told[:12]))
    tuning = shaken(tuner.untuned(pairs, 6), 0)
    shipped = Models(MemoryCache()).tuned(model, tuning, pairs)
    found = in_torch(tuner, tuning, pairs)
    # Rounding alone gives .93 to .97, by the processor.
    assert np.corrcoef((found - found.mean(0)).flat, (shipped - shipped.mean(0)).flat)[0, 1] > 0.87


def test_the_updates_alone_learn_and_a_stopped_run_goes_on(tuner, training, monkeypatch):
    monkeypatch.setattr(descent, "RATES", descent.RATES | {"head": 0, "offset": 0})
    monkeypatch.setattr(fitting, "SCHEDULE", descent.Schedule(warm_up=1, save_every=4))
    start = tuner.untuned(PAIRS, 1)
    start = start.plus(head=shaken(start, 1)["head"] / 3)
    examples = list(map(Example, PAIRS[:24], WEATHER)) * 8
    losses, steps = tuner.losses, []

    def stopping(batch, own):
        steps.append(batch)
        if len(steps) == 6:
            raise KeyboardInterrupt
        return losses(batch, own)

    monkeypatch.setattr(tuner, "losses", stopping)
    with pytest.raises(KeyboardInterrupt):
        tuner.tune(start, examples, np.ones(1))
    tuned = tuner.tune(start, examples, np.ones(1))
    assert steps[6:] == tuner.batches(examples)[4:]
    assert np.array_equal(tuned["head"], start["head"])
    assert np.array_equal(training.tuned(RERANKER, tuned, PAIRS[24:]) > 0, WEATHER[24:] > 0)


def test_the_mean_of_two_tunings_has_the_mean_of_their_updates(tuner):
    start = tuner.untuned(PAIRS[:4], 2)
    one, other = shaken(start, 1), shaken(start, 2)
    other = other.plus(**{"product.down": -other["product.down"]})
    updates = [
        own["product.down"] @ own["product.up"] for own in (one, other, averaged([one, other]))
    ]
    assert updates[2] == pytest.approx((updates[0] + updates[1]) / 2, abs=1e-6)
    assert averaged([one, other])["head"] == pytest.approx((one["head"] + other["head"]) / 2)
