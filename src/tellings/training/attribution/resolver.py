"""Fitting the network that decides which voice speaks each sentence."""

import logging
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from tellings.attribution.features import MENTION_FACTS, MENTION_WORDS, PAIR_FACTS
from tellings.models.arrays import Floats
from tellings.training.attribution.examples import SpeechExample

_WORD, _MENTION, _STEP, _STATE = 8, 24, 64, 32
_OWN_WORDS = 4000  # the commonest
_BATCH, _RATE, _DROPOUT = 8, 5e-3, 0.5
_log = logging.getLogger(__name__)


class Resolver(nn.Module):
    """The network that `attribution.resolver.resolve` runs. `known` is the tagger's word table."""

    def __init__(self, known: Floats) -> None:
        super().__init__()
        self.known = torch.from_numpy(known)
        width = known.shape[1]
        self.words = nn.Embedding(_OWN_WORDS, _WORD)
        nn.init.zeros_(self.words.weight)
        self.mention = nn.Linear(
            MENTION_FACTS + 2 * width + MENTION_WORDS * (_WORD + width), _MENTION
        )
        self.step = nn.Linear(4 * _MENTION + PAIR_FACTS, _STEP)
        self.reader = nn.GRU(_STEP, _STATE, batch_first=True, bidirectional=True)
        self.hidden = nn.Linear(_STEP + 2 * _STATE, _STATE)
        self.speaks = nn.Linear(_STATE, 1)

    def forward(self, facts: Tensor, words: Tensor, slots: Tensor, pairs: Tensor) -> Tensor:
        words = words * (functional.dropout(torch.ones(words.shape), 0.2, self.training) > 0)
        learned = [
            facts[:, MENTION_FACTS:],
            self.words(words * (words < _OWN_WORDS)).flatten(1),
            self.known[words].flatten(1),
        ]
        thinned = functional.dropout(torch.cat(learned, 1), _DROPOUT, self.training)
        mentions = (
            self.mention(torch.cat([facts[:, :MENTION_FACTS], thinned], 1)).relu() * facts[:, :1]
        )
        gathered = functional.embedding(slots, mentions).flatten(2)
        steps = self.step(torch.cat([gathered, pairs], -1)).relu()
        carried = functional.dropout(self.reader(steps)[0], _DROPOUT / 2, self.training)
        hidden = self.hidden(torch.cat([steps, carried], -1)).relu()
        scores: Tensor = self.speaks(hidden)[..., 0]
        return scores


def fit_resolver(
    examples: Sequence[SpeechExample], known: Floats, epochs: int
) -> dict[str, Floats]:
    torch.manual_seed(0)
    model = Resolver(known)
    by_length = sorted(examples, key=lambda example: example.speaks.shape[1])
    batches = [_batch(by_length[n : n + _BATCH]) for n in range(0, len(by_length), _BATCH)]
    labels = sum(float(example.weight.sum()) for example in examples) / len(batches)
    optimiser = torch.optim.AdamW(model.parameters(), _RATE, weight_decay=0.1, fused=True)
    steps = epochs * len(batches)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, steps + 1, pct_start=0.15)
    for epoch in range(epochs):
        total = 0.0
        for number in torch.randperm(len(batches)).tolist():
            *inputs, speaks, weight = batches[number]
            loss = (
                functional.binary_cross_entropy_with_logits(
                    model(*inputs), speaks, weight, reduction="sum"
                )
                / labels
            )
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            total += loss.item()
        _log.info("Resolver, epoch %d of %d: loss %.3f", epoch + 1, epochs, total / len(batches))
    return {f"resolver.{name}": values.numpy() for name, values in model.state_dict().items()}


def _batch(examples: Sequence[SpeechExample]) -> list[Tensor]:
    length = max(example.speaks.shape[1] for example in examples)
    features = [example.features for example in examples]
    offsets = np.cumsum([0, *(len(f.facts) for f in features[:-1])])
    by_sentence: tuple[list[NDArray[Any]], ...] = (
        [f.slots + offset for f, offset in zip(features, offsets, strict=True)],
        [f.pairs for f in features],
        [example.speaks for example in examples],
        [example.weight for example in examples],
    )
    padded = (
        [np.pad(a, [(0, 0), (0, length - a.shape[1]), (0, 0)][: a.ndim]) for a in arrays]
        for arrays in by_sentence
    )
    columns: tuple[list[NDArray[Any]], ...] = (
        [f.facts for f in features],
        [f.words for f in features],
        *padded,
    )
    return [torch.from_numpy(np.concatenate(arrays)) for arrays in columns]
