"""A small feed-forward network, run with numpy."""

from dataclasses import dataclass

import numpy as np

# Features of an unfamiliar library may lie far from those seen in training.
CLIP = 5.0


@dataclass(frozen=True, slots=True)
class FeedForward:
    """One hidden layer beside a linear term, over standardised features."""

    mean: np.ndarray
    scale: np.ndarray
    hidden: np.ndarray
    bias: np.ndarray
    output: np.ndarray
    linear: np.ndarray
    offset: np.ndarray

    def __call__(self, features: np.ndarray) -> np.ndarray:
        """A logit for each vector along the last axis."""
        x = ((features - self.mean) / self.scale).clip(-CLIP, CLIP)
        logits = np.maximum(x @ self.hidden + self.bias, 0) @ self.output + x @ self.linear
        return np.asarray(logits + self.offset[0], dtype=np.float64)
