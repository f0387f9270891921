"""The chance that each voice speaks each sentence.

A recurrent network reads the sentences both ways, once for each voice. That is how it follows
"he said", and a quotation that runs on, back to the name.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from tellings.attribution.features import Features
from tellings.models.arrays import Floats

# Long documents are read in overlapping stretches, so that time grows only with their length.
_STRETCH, _BEFORE, _AFTER = 100, 25, 5


def stretches(count: int) -> Iterator[tuple[range, range]]:
    """The sentences to read together, and those of them to decide."""
    for start in range(0, count, _STRETCH):
        end = min(count, start + _STRETCH)
        yield range(max(0, start - _BEFORE), min(count, end + _AFTER)), range(start, end)


def resolve(features: Features, weights: Mapping[str, Floats]) -> Floats:
    """Chances by voice, then sentence."""

    def linear(name: str, values: Floats) -> Floats:
        return values @ weights[f"resolver.{name}.weight"].T + weights[f"resolver.{name}.bias"]

    count = len(features.words)
    own = weights["resolver.words.weight"]
    spelt = own[features.words * (features.words < len(own))].reshape(count, -1)
    known = weights["tagger.embeddings.0.weight"][features.words].reshape(count, -1)
    mentions = np.maximum(linear("mention", np.hstack([features.facts, spelt, known])), 0)
    mentions *= features.facts[:, :1]
    slots = mentions[features.slots].reshape(*features.slots.shape[:2], -1)
    steps = np.maximum(linear("step", np.concatenate([slots, features.pairs], -1)), 0)
    forward = _recur(steps, weights, "")
    backward = _recur(steps[:, ::-1], weights, "_reverse")[:, ::-1]
    hidden = np.maximum(linear("hidden", np.concatenate([steps, forward, backward], -1)), 0)
    return _sigmoid(linear("speaks", hidden)[..., 0])


def _recur(steps: Floats, weights: Mapping[str, Floats], direction: str) -> Floats:
    """A gated recurrent unit, as torch defines it."""
    inward, onward, inward_bias, onward_bias = (
        weights[f"resolver.reader.{name}_l0{direction}"]
        for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
    )
    size = onward.shape[1]
    inputs = np.ascontiguousarray(steps) @ inward.T + inward_bias
    states = np.zeros((*steps.shape[:2], size), np.float32)
    state = states[:, 0]
    for n in range(steps.shape[1]):
        carried = state @ onward.T + onward_bias
        gates = _sigmoid(inputs[:, n, : 2 * size] + carried[:, : 2 * size])
        new = np.tanh(inputs[:, n, 2 * size :] + gates[:, :size] * carried[:, 2 * size :])
        states[:, n] = state = new + gates[:, size:] * (state - new)
    return states


def _sigmoid(values: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(values / 2), np.float32)
