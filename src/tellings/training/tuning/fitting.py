"""One pass over labelled pairs of texts, which is saved as it goes."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tellings.core.progress import SILENT
from tellings.models.catalogue import Pretrained
from tellings.models.hub import download
from tellings.models.install import CHECKPOINT_FILES, read_checkpoint
from tellings.models.learned import Learned
from tellings.models.network import load
from tellings.training.tuning.layers import Layers
from tellings.training.tuning.states import TrainingModels

RANK, BATCH = 8, 16
# By the end of a parameter's name. `up` learns faster than `down` (Hayou, Ghosh and Yu 2024).
RATES = {"down": 3e-4, "up": 2e-3, "head": 2e-4, "offset": 2e-3}
_WARM_UP, _SAVE_EVERY = 30, 50  # steps
_SORTED = 20  # batches are cut from a run of this many, by length, so that little is padding


class Example(NamedTuple):
    texts: tuple[str, str]
    wanted: np.ndarray  # for each output: 1, 0, or NaN where it is unknown


class Tuner:
    def __init__(self, model: Pretrained, models: TrainingModels) -> None:
        checkpoint = models.folder / model.name
        if not all((checkpoint / name).exists() for name in CHECKPOINT_FILES):
            download(model, CHECKPOINT_FILES, checkpoint, SILENT)
        self.layers = Layers(*read_checkpoint(checkpoint), model)
        self._models, self._network = models, load(model, SILENT)

    def untuned(self, sample: Sequence[tuple[str, str]], outputs: int) -> Learned:
        """Updates that change nothing, and a blank head for vectors scaled as the sample's are."""
        random, width = np.random.default_rng(0), self.layers.width
        arrays = {"head": np.zeros((3 * width, outputs)), "offset": np.zeros(outputs)}
        for name, (rows, columns) in (self.layers.shapes | {"product": (outputs, width)}).items():
            arrays[f"{name}.down"] = random.normal(0, 0.6 / columns**0.5, (columns, RANK))
            arrays[f"{name}.up"] = np.zeros((RANK, rows))
        own = _tensors(Learned().plus(**arrays))
        runs = (sample[first : first + BATCH] for first in range(0, len(sample), BATCH))
        pooled = torch.cat([self.layers.pooled(*self.inputs(run), own) for run in runs]).numpy()
        return Learned().plus(**arrays, mean=pooled.mean(axis=0), scale=1 / pooled.std(axis=0))

    def tune(self, start: Learned, examples: Sequence[Example], weights: np.ndarray) -> Learned:
        """`weights` says how much each output counts."""
        digest = sha256(f"{start.version} {weights} {RATES}".encode())
        for texts, wanted in examples:
            digest.update(ascii(texts).encode() + wanted.tobytes())
        path = self._models.folder / f"tuning-{digest.hexdigest()[:12]}.pt"
        saved: dict[str, Any] = {"own": _tensors(start), "steps": 0}
        if path.exists():
            saved = torch.load(path)
        own: dict[str, Tensor] = saved["own"]
        groups = [
            {"params": [p.requires_grad_() for name, p in own.items() if name.endswith(end)]}
            for end in RATES
        ]
        optimiser = torch.optim.Adam(groups, betas=(0.9, 0.98))
        if saved["steps"]:
            optimiser.load_state_dict(saved["optimiser"])
        batches, losses = self.batches(examples), []
        for step in range(saved["steps"] + 1, len(batches) + 1):
            share = min(step / _WARM_UP, 1, 1.6 * (1.01 - step / len(batches)))
            share *= RANK / len(start["product.up"])  # A wider update moves further at each step.
            for group, rate in zip(optimiser.param_groups, RATES.values(), strict=True):
                group["lr"] = rate * share
            loss = self.losses(batches[step - 1], own)
            optimiser.zero_grad()
            torch.autograd.backward(loss @ torch.from_numpy(weights).float())
            losses.append(loss := loss.detach())  # which frees the batch's activations
            torch.nn.utils.clip_grad_norm_(own.values(), 10)
            optimiser.step()
            if step % _SAVE_EVERY == 0 or step == len(batches):
                saved = {"own": own, "steps": step, "optimiser": optimiser.state_dict()}
                torch.save(saved, path.with_suffix(".part"))
                path.with_suffix(".part").replace(path)
                means = torch.stack(losses).mean(0).numpy().round(3)
                print(path.stem, f"step {step} of {len(batches)}, losses", *means, flush=True)
                losses = []
        return Learned().plus(**{name: value.detach().numpy() for name, value in own.items()})

    def losses(self, batch: Sequence[Example], own: dict[str, Tensor]) -> Tensor:
        logits = self.layers.logits(*self.inputs([example.texts for example in batch]), own)
        wanted = torch.from_numpy(np.array([example.wanted for example in batch], np.float32))
        return functional.binary_cross_entropy_with_logits(
            logits, wanted.nan_to_num(), wanted.isfinite(), reduction="none"
        ).mean(0)

    def inputs(self, pairs: Sequence[tuple[str, str]]) -> tuple[Tensor, Tensor]:
        states = [torch.from_numpy(self._models.states(self._network, pair)) for pair in pairs]
        seconds = (torch.from_numpy(self._network.second_text(pair)) for pair in pairs)
        texts = [torch.stack([1 - second, second], 1) for second in seconds]
        pad = torch.nn.utils.rnn.pad_sequence
        return pad(states, batch_first=True), pad(texts, batch_first=True).mT

    def batches(self, examples: Sequence[Example]) -> list[list[Example]]:
        random, batches = np.random.default_rng(0), list[list[Example]]()
        shuffled = [examples[n] for n in random.permutation(len(examples))]
        for first in range(0, len(shuffled), _SORTED * BATCH):
            run = shuffled[first : first + _SORTED * BATCH]
            run.sort(key=lambda example: len(self._network.second_text(example.texts)))
            batches += [run[n : n + BATCH] for n in random.permutation(range(0, len(run), BATCH))]
        return batches


def averaged(tunings: Sequence[Learned]) -> Learned:
    """The mean of some tunings from one start (Wortsman et al. 2022). Their ranks add up."""
    arrays = {}
    for name in tunings[0].arrays:
        own = [tuning[name] for tuning in tunings]
        if name.endswith(".down"):
            arrays[name] = np.hstack(own)
        elif name.endswith(".up"):
            arrays[name] = np.vstack(own) / len(own)
        else:
            arrays[name] = np.mean(own, axis=0)
    return Learned().plus(**arrays)


def _tensors(tuning: Learned) -> dict[str, Tensor]:
    return {name: torch.tensor(array) for name, array in tuning.arrays.items()}
