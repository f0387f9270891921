"""Fitting a small feed-forward network. With no hidden units it is a linear model."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from torch.nn import functional

from tellings.models.feed_forward import CLIP, FeedForward

HIDDEN = 48
DROPOUT = 0.2
DECAY = 0.05
LEARNING_RATE = 0.01
STEPS = 400

Forward = Callable[[torch.Tensor], torch.Tensor]


def fit_logistic(
    features: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray | None = None,
    *,
    hidden: int = HIDDEN,
    decay: float = DECAY,
) -> FeedForward:
    """Logistic loss on each row's label. Rows are drawn by their `weights`."""
    x, y = torch.from_numpy(features), torch.from_numpy(labels.astype(np.float32))

    def loss(forward: Forward, rows: torch.Tensor) -> torch.Tensor:
        return functional.binary_cross_entropy_with_logits(forward(x[rows]), y[rows])

    weights = np.ones(len(labels)) if weights is None else weights
    return _fit(features, loss, _batches(weights, 1024), hidden, decay)


def fit_softmax(
    features: np.ndarray,
    labels: np.ndarray,
    sizes: np.ndarray,
    weights: np.ndarray,
    *,
    hidden: int = HIDDEN,
    decay: float = DECAY,
) -> FeedForward:
    """Softmax loss on which row of each group is right. Groups are runs of `sizes` rows."""
    x, y = torch.from_numpy(features), torch.from_numpy(labels.astype(np.float32))
    lengths = torch.from_numpy(sizes)
    starts = lengths.cumsum(0) - lengths

    def loss(forward: Forward, groups: torch.Tensor) -> torch.Tensor:
        places = torch.arange(int(lengths[groups].max()))
        present = places < lengths[groups, None]
        rows = (starts[groups, None] + places)[present]
        logits = torch.full(present.shape, -1e9).masked_scatter(present, forward(x[rows]))
        wanted = torch.zeros(present.shape).masked_scatter(present, y[rows])
        return functional.cross_entropy(logits, wanted / wanted.sum(1, keepdim=True))

    return _fit(features, loss, _batches(weights, 128), hidden, decay)


def _batches(weights: np.ndarray, size: int) -> Iterator[torch.Tensor]:
    drawn = np.random.default_rng(0).choice(len(weights), (STEPS, size), p=weights / weights.sum())
    return map(torch.from_numpy, drawn)


def _fit(
    features: np.ndarray,
    loss: Callable[[Forward, torch.Tensor], torch.Tensor],
    batches: Iterator[torch.Tensor],
    units: int,
    decay: float,
) -> FeedForward:
    mean, scale = features.mean(axis=0), features.std(axis=0)
    # A feature that never varied in training says nothing, whatever it is later.
    scale = np.where(scale < 1e-4, np.float32(1e9), scale)
    centre, spread = torch.from_numpy(mean), torch.from_numpy(scale)
    random = torch.Generator().manual_seed(0)
    width = features.shape[1]
    hidden = torch.randn(width, units, generator=random) * 0.5 / width**0.5
    output = torch.randn(units, generator=random) * 0.1
    bias, linear, offset = torch.zeros(units), torch.zeros(width), torch.zeros(1)
    parameters = [p.requires_grad_() for p in (hidden, bias, output, linear, offset)]

    def forward(rows: torch.Tensor) -> torch.Tensor:
        x = ((rows - centre) / spread).clamp(-CLIP, CLIP)
        kept = torch.rand(len(x), units, generator=random) > DROPOUT
        return (torch.relu(x @ hidden + bias) * kept / (1 - DROPOUT)) @ output + x @ linear + offset

    optimiser = torch.optim.AdamW(parameters, weight_decay=decay)
    for step, batch in enumerate(batches):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - step / STEPS)
        optimiser.zero_grad()
        torch.autograd.backward(loss(forward, batch))
        optimiser.step()
    return FeedForward(mean, scale, *(parameter.detach().numpy() for parameter in parameters))
