"""What training minimises."""

import random
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from tellings.scenario import default, paper
from tellings.scenario.array_ops import only
from tellings.scenario.inputs import default_inputs, paper_inputs
from tellings.scenario.scorers import PAPER
from tellings.scenario.state import Scores, State, state_of
from tellings.scenario.weight_shapes import FIXED
from tellings.training.scenario.examples import (
    MixtureExample,
    own_scenarios,
    pair_labels,
    partial_scenarios,
    right_moves,
)

Parameters = Mapping[str, Tensor]
DROPOUT = 0.2
PAIRS_A_MIXTURE = 48


def marginal_log_likelihood(scores: Scores, state: State, right: Tensor) -> Tensor:
    """Equation 8: -log Σ p(<m_k, c_j>) over all right pairs. <end> is right when none is left."""
    points = state.point[:, :, : scores.insert.shape[2], None]
    moves = only(scores.insert, points * (1 - state.member[:, :, None])).flatten(2)
    choices = torch.cat([moves, scores.end[..., None]], -1)
    right = right.flatten(2)
    right = torch.cat([right, (right.sum(-1, keepdim=True) == 0).float()], -1)
    losses: Tensor = choices.logsumexp(-1) - only(choices, right).logsumexp(-1)
    return losses.mean()


def batch_loss(
    kind: str,
    w: Parameters,
    batch: Sequence[MixtureExample],
    rng: random.Random,
    *,
    own_mistakes: bool,
) -> Tensor:
    inputs = tensors(kind, w, batch)
    if kind == "pairwise":
        return _pairwise_loss(w, inputs["vectors"], batch)
    partials = [partial_scenarios(example, rng) for example in batch]
    if kind == "default":
        noisy = ("vectors", "word_sums", "surface")
        found = default.links(w, inputs | {name: _drop(inputs[name]) for name in noisy})
        for drawn, example, likely in zip(partials, batch, found.together[:, 0], strict=True):
            if own_mistakes:
                drawn[1:] = own_scenarios(example, likely.argsort(descending=True).tolist(), rng)
        score, extra = partial(default.choose, w, found), _link_loss(found, batch)
    else:
        score, extra = partial(PAPER[kind], w, inputs), torch.zeros(())
    state = State(*map(torch.from_numpy, state_of(partials, len(batch[0].sentences))))
    scores = score(state)
    right = torch.from_numpy(right_moves(batch, partials, scores.insert.shape[2]))
    return marginal_log_likelihood(scores, state, right) + extra


def _drop(values: Tensor) -> Tensor:
    return values * (torch.rand_like(values) > DROPOUT) / (1 - DROPOUT)


def tensors(kind: str, w: Parameters, batch: Sequence[MixtureExample]) -> dict[str, Tensor]:
    if kind == "default":
        tables = {name: w[name].numpy() for name in FIXED}
        rows = [default_inputs(example.sentences, tables, example.stance) for example in batch]
    else:
        rows = [paper_inputs(example.sentences) for example in batch]
    return {name: torch.from_numpy(np.stack([row[name] for row in rows])) for name in rows[0]}


def _link_loss(found: default.PairLinks, batch: Sequence[MixtureExample]) -> Tensor:
    """Every pair teaches the links, those within the rival camps too."""
    together, known, order = map(torch.from_numpy, pair_labels(batch))
    errors = binary_cross_entropy_with_logits(found.together, together, reduction="none") * known
    disorder = (softplus(-order * found.precedes) * order.abs()).sum() / (order.abs().sum() + 1)
    weight = found.together.shape[-1] ** 0.5  # a large mixture's pairs are mostly easy
    loss: Tensor = weight * (2 * errors.sum() / known.sum() + errors[:, 0].mean()) + 3 * disorder
    return loss


def _pairwise_loss(w: Parameters, vectors: Tensor, batch: Sequence[MixtureExample]) -> Tensor:
    """On a sample of pairs that holds about as many of one scenario as of two."""
    together, known, _ = map(torch.from_numpy, pair_labels(batch))
    same, other = together * known, (1 - together) * known
    chances = same / same.sum().clamp(min=1) + other / other.sum().clamp(min=1)
    drawn = torch.multinomial(chances.flatten(), PAIRS_A_MIXTURE * len(batch), replacement=True)
    b, i, j = torch.unravel_index(drawn, chances.shape)
    logits = paper.same_scenario(w, vectors[b, i], vectors[b, j])
    return binary_cross_entropy_with_logits(logits, together[b, i, j])
