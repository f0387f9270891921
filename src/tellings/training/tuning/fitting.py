"""One pass over labelled pairs of texts."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tellings.core.progress import SILENT
from tellings.models.catalogue import Pretrained
from tellings.models.install import read_checkpoint
from tellings.models.learned import Learned
from tellings.models.network import load
from tellings.training.tuning.descent import (
    RATES,
    Schedule,
    batched,
    descend,
    output_losses,
    tensors,
    untuned,
)
from tellings.training.tuning.layers import Layers, Parameters, checkpoint_in
from tellings.training.tuning.states import TrainingModels

SCHEDULE = Schedule()


class Example(NamedTuple):
    texts: tuple[str, str]
    wanted: np.ndarray  # for each output: 1, 0, or NaN where it is unknown


class Tuner:
    def __init__(self, model: Pretrained, models: TrainingModels) -> None:
        self.layers = Layers(*read_checkpoint(checkpoint_in(models.folder, model)), model)
        self._models, self._network = models, load(model, SILENT)

    def untuned(self, sample: Sequence[tuple[str, str]], outputs: int) -> Learned:
        size = SCHEDULE.batch
        runs = (sample[first : first + size] for first in range(0, len(sample), size))
        return untuned(self.layers, map(self.inputs, runs), outputs)

    def tune(self, start: Learned, examples: Sequence[Example], weights: np.ndarray) -> Learned:
        """`weights` says how much each output counts."""
        digest = sha256(f"{start.version} {weights} {RATES}".encode())
        for texts, wanted in examples:
            digest.update(ascii(texts).encode() + wanted.tobytes())
        path = self._models.folder / f"tuning-{digest.hexdigest()[:12]}.pt"
        own = tensors(start, self.layers.device)
        return descend(own, self.batches(examples), self.losses, weights, SCHEDULE, path)

    def losses(self, batch: Sequence[Example], own: Parameters) -> Tensor:
        logits = self.layers.logits(*self.inputs([example.texts for example in batch]), own)
        wanted = np.array([example.wanted for example in batch], np.float32)
        return output_losses(logits, torch.from_numpy(wanted))

    def inputs(self, pairs: Sequence[tuple[str, str]]) -> tuple[Tensor, Tensor]:
        states = [torch.from_numpy(self._models.states(self._network, pair)) for pair in pairs]
        seconds = (torch.from_numpy(self._network.second_text(pair)) for pair in pairs)
        texts = [torch.stack([1 - second, second], 1) for second in seconds]
        pad = torch.nn.utils.rnn.pad_sequence
        return pad(states, batch_first=True), pad(texts, batch_first=True).mT

    def batches(self, examples: Sequence[Example]) -> list[list[Example]]:
        lengths = np.array([len(self._network.second_text(texts)) for texts, _ in examples])
        return [[examples[n] for n in batch] for batch in batched(lengths, SCHEDULE.batch)]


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
