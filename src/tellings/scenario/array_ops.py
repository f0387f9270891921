"""Arithmetic that reads the same in numpy and in torch.

Each model is written once. Inference hands it numpy arrays, and training torch tensors.
"""

import sys
from collections.abc import Mapping
from typing import Any

import numpy as np

Array = Any
Weights = Mapping[str, Array]

# The score of a forbidden choice. It is finite so that gradients stay so.
NEVER = -1e4


def namespace(array: Array) -> Any:
    return np if isinstance(array, np.ndarray | np.generic) else sys.modules["torch"]


def join(*arrays: Array, axis: int = -1) -> Array:
    return namespace(arrays[0]).concatenate(arrays, axis)


def stack(*arrays: Array) -> Array:
    """Side by side on a new last axis, broadcast to the shape of the first."""
    xp = namespace(arrays[0])
    return xp.stack([xp.broadcast_to(array, arrays[0].shape) for array in arrays], -1)


def largest(array: Array, axis: int) -> Array:
    return namespace(array).amax(array, axis)


def relu(array: Array) -> Array:
    return array.clip(min=0) if namespace(array) is np else array.relu()


def sigmoid(array: Array) -> Array:
    return 0.5 + 0.5 * namespace(array).tanh(array / 2)


def log_sigmoid(array: Array) -> Array:
    xp = namespace(array)
    return -xp.logaddexp(xp.zeros_like(array), -array)


def log_sum_exp(array: Array) -> Array:
    """Over the last axis."""
    xp, peak = namespace(array), largest(array, -1)
    return peak + xp.log(xp.exp(array - peak[..., None]).sum(-1))


def softmax(array: Array) -> Array:
    """Over the last axis."""
    return namespace(array).exp(array - log_sum_exp(array)[..., None])


def only(array: Array, allowed: Array) -> Array:
    """NEVER wherever `allowed`, of zeros and ones, is zero."""
    return array * allowed + NEVER * (1 - allowed)


def linear(weights: Weights, layer: str, array: Array) -> Array:
    return array @ weights[f"{layer}.weight"] + weights[f"{layer}.bias"]


def perceptron(weights: Weights, layer: str, array: Array) -> Array:
    """One hidden layer, and one number out."""
    hidden = relu(linear(weights, f"{layer}.hidden", array))
    return linear(weights, f"{layer}.out", hidden)[..., 0]
