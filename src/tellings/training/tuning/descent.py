"""Low-rank updates and a head: where they start, and one pass of Adam that is saved as it goes."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tellings.models.learned import Learned
from tellings.training.tuning.layers import Layers, Parameters

RANK = 8
# By the end of a parameter's name. `up` learns faster than `down` (Hayou, Ghosh and Yu 2024).
RATES = {"down": 3e-4, "up": 2e-3, "head": 2e-4, "offset": 2e-3}
_SORTED = 20  # batches are cut from a run of this many, by length, so that little is padding

Batch = TypeVar("Batch")


class Schedule(NamedTuple):
    batch: int = 16
    pace: float = 1.0  # times the rates
    warm_up: int = 30  # steps
    save_every: int = 50


def untuned(
    layers: Layers, sample: Iterable[tuple[Tensor, Tensor]], outputs: int, rank: int = RANK
) -> Learned:
    """Updates that change nothing, and a blank head for vectors scaled as the sample's are."""
    random, width = np.random.default_rng(0), layers.width
    arrays = {"head": np.zeros((3 * width, outputs)), "offset": np.zeros(outputs)}
    for name, (rows, columns) in (layers.shapes | {"product": (outputs, width)}).items():
        arrays[f"{name}.down"] = random.normal(0, 0.6 / columns**0.5, (columns, rank))
        arrays[f"{name}.up"] = np.zeros((rank, rows))
    own = tensors(Learned().plus(**arrays), layers.device)
    pooled = torch.cat([layers.pooled(*inputs, own) for inputs in sample]).cpu().numpy()
    return Learned().plus(**arrays, mean=pooled.mean(axis=0), scale=1 / pooled.std(axis=0))


def tensors(tuning: Learned, device: str) -> dict[str, Tensor]:
    return {name: torch.tensor(array, device=device) for name, array in tuning.arrays.items()}


def batched(lengths: np.ndarray, size: int) -> list[np.ndarray]:
    """The examples' numbers, shuffled, in batches of much the same length."""
    random, batches = np.random.default_rng(0), list[np.ndarray]()
    shuffled = random.permutation(len(lengths))
    for first in range(0, len(shuffled), _SORTED * size):
        run = shuffled[first : first + _SORTED * size]
        run = run[np.argsort(lengths[run], kind="stable")]
        batches += [run[n : n + size] for n in random.permutation(range(0, len(run), size))]
    return batches


def output_losses(logits: Tensor, wanted: Tensor) -> Tensor:
    """`wanted` is 1, 0, or NaN where it is unknown."""
    return functional.binary_cross_entropy_with_logits(
        logits, wanted.nan_to_num(), wanted.isfinite(), reduction="none"
    ).mean(0)


def descend(
    start: dict[str, Tensor],
    batches: Sequence[Batch],
    losses_of: Callable[[Batch, Parameters], Tensor],
    weights: np.ndarray,
    schedule: Schedule,
    path: Path,
) -> Learned:
    """`weights` says how much each output counts. It goes on from what is saved at `path`."""
    saved: dict[str, Any] = torch.load(path) if path.exists() else {"own": start, "steps": 0}
    own: dict[str, Tensor] = saved["own"]
    groups = [
        {"params": [p.requires_grad_() for name, p in own.items() if name.endswith(end)]}
        for end in RATES
    ]
    optimiser = torch.optim.Adam(groups, betas=(0.9, 0.98))
    if saved["steps"]:
        optimiser.load_state_dict(saved["optimiser"])
    counts, losses = own["offset"].new_tensor(weights), []
    for step in range(saved["steps"] + 1, len(batches) + 1):
        share = schedule.pace * min(step / schedule.warm_up, 1, 1.6 * (1.01 - step / len(batches)))
        share *= RANK / len(own["product.up"])  # A wider update moves further at each step.
        for group, rate in zip(optimiser.param_groups, RATES.values(), strict=True):
            group["lr"] = rate * share
        loss = losses_of(batches[step - 1], own)
        optimiser.zero_grad()
        torch.autograd.backward(loss @ counts)
        losses.append(loss := loss.detach())  # which frees the batch's activations
        torch.nn.utils.clip_grad_norm_(own.values(), 10)
        optimiser.step()
        if step % schedule.save_every == 0 or step == len(batches):
            saved = {"own": own, "steps": step, "optimiser": optimiser.state_dict()}
            torch.save(saved, path.with_suffix(".part"))
            path.with_suffix(".part").replace(path)
            means = torch.stack(losses).mean(0).cpu().numpy().round(3)
            print(path.stem, f"step {step} of {len(batches)}, losses", *means, flush=True)
            losses = []
    return Learned().plus(**{name: value.detach().cpu().numpy() for name, value in own.items()})
