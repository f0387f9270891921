"""Tuning the re-ranker to say whether sentences are of one story, and which comes first."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from tellings.models.catalogue import RERANKER
from tellings.models.install import read_checkpoint
from tellings.models.learned import Learned
from tellings.scenario.ordering import OUTPUTS, shortened
from tellings.training.scenario.order_examples import Shelf, Story, joined
from tellings.training.tuning.descent import (
    Schedule,
    batched,
    descend,
    output_losses,
    tensors,
    untuned,
)
from tellings.training.tuning.gpu_layers import GpuLayers
from tellings.training.tuning.layers import Layers, Parameters, checkpoint_in

_RANK = 32
_LONGEST = 56  # tokens of a sentence
_OUTPUT_WEIGHTS = np.array([1.0, 0.5, 1.0])


class Plan(NamedTuple):
    examples: Sequence[int]  # from each shelf
    schedule: Schedule
    masked: float = 0.0  # the share of tokens hidden, so that no sentence is learned by heart


def _tokens_of(story: Story, tokenizer: Tokenizer) -> np.ndarray:
    """A story at a time, since a whole shelf's encodings would fill gigabytes."""
    texts = list(map(shortened, story.sentences))
    encoded = tokenizer.encode_batch_fast(texts, add_special_tokens=False)
    return np.array([encoding.ids for encoding in encoded], np.int32)


class OrderTuner:
    """Each sentence is tokenised once, and a batch is put together on the device."""

    def __init__(self, shelves: Sequence[Sequence[Story]], folder: Path) -> None:
        checkpoint = checkpoint_in(folder, RERANKER)
        weights, config = read_checkpoint(checkpoint)
        kind = GpuLayers if torch.cuda.is_available() else Layers
        self.layers, self._folder = kind(weights, config, RERANKER), folder
        self._tables = [
            self._tensor(weights[f"embeddings.{name}_embeddings.weight"])
            for name in ("word", "position", "token_type")
        ]
        tokenizer = Tokenizer.from_file(str(checkpoint / "tokenizer.json"))
        self._start, self._mask, self._end = tokenizer.encode("[MASK]").ids
        tokenizer.enable_truncation(_LONGEST)
        tokenizer.enable_padding(length=_LONGEST)
        self.shelves, tables = list[Shelf](), list[np.ndarray]()
        for stories in shelves:
            own = np.vstack([_tokens_of(story, tokenizer) for story in stories])
            self.shelves.append(Shelf(stories, own, sum(map(len, tables))))
            tables.append(own)
        tokens = np.vstack([*tables, np.zeros(_LONGEST, np.int32)])  # The last row is NOTHING's.
        self._tokens, self._lengths = self._tensor(tokens), (tokens > 0).sum(axis=1)
        self._version = sha256(tokens.tobytes()).hexdigest()

    def tune(self, plan: Plan) -> Learned:
        """In half precision, which halves the file."""
        drawn = joined([own.draw(n) for own, n in zip(self.shelves, plan.examples, strict=True)])
        batches = batched(self._lengths[drawn.sentences].sum(axis=1), plan.schedule.batch)
        sample = (self.inputs(drawn.sentences[rows]) for rows in batches[:20])
        start = tensors(untuned(self.layers, sample, len(OUTPUTS), _RANK), self.layers.device)

        def losses(rows: np.ndarray, own: Parameters) -> Tensor:
            logits = self.layers.logits(*self.inputs(drawn.sentences[rows], plan.masked), own)
            return output_losses(logits, self._tensor(drawn.wanted[rows]))

        digest = sha256(f"{self._version} {plan} {_RANK} {self.layers.device}".encode())
        digest.update(drawn.sentences.tobytes() + drawn.wanted.tobytes())
        path = self._folder / f"order-{digest.hexdigest()[:12]}.pt"
        tuned = descend(start, batches, losses, _OUTPUT_WEIGHTS, plan.schedule, path)
        return Learned({name: array.astype(np.float16) for name, array in tuned.arrays.items()})

    def inputs(self, sentences: np.ndarray, masked: float = 0.0) -> tuple[Tensor, Tensor]:
        """What `Layers` reads, for rows of sentence numbers as `Drawn` has them."""
        tokens = self._tokens[self._tensor(sentences)]
        hidden = (torch.rand_like(tokens, dtype=torch.float32) < masked) & (tokens > 0)
        tokens = tokens.masked_fill(hidden, self._mask)
        start, end = (torch.full_like(tokens[:, 0, :1], own) for own in (self._start, self._end))
        ids = torch.cat([start, tokens[:, :-1].flatten(1), end, tokens[:, -1], end], 1)
        width = 3 + int(self._lengths[sentences].sum(axis=1).max())
        kept = (ids == 0).byte().argsort(dim=1, stable=True)[:, :width]
        second, ids = kept >= ids.shape[1] - _LONGEST - 1, ids.gather(1, kept)
        words, positions, types = self._tables
        embedded = words[ids] + positions[:width] + types[second.long()]
        texts = torch.stack([~second, second], 1) & (ids > 0)[:, None]
        return self.layers.norm(embedded, "embeddings.LayerNorm"), texts.float()

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.layers.device, non_blocking=True)
