"""Fitting the tagger of sources, cues and content on PolNeAR and GUM."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tellings.attribution import tagger
from tellings.attribution.tokens import Tokens, tokenise
from tellings.attribution.weights import Model
from tellings.evaluation.attribution import Json, labelled_roles, read_spans
from tellings.models.arrays import Floats
from tellings.training.attribution.vocabulary import common_words, word_table

WIDTH = 64
# Only the commonest words get vectors of their own. With rarer ones it learns the texts by heart.
_OWN_WORDS, KNOWN_WIDTH = 2500, 128
_WINDOW, _BATCH, _RATE = 256, 8, 5e-3
_log = logging.getLogger(__name__)


class Tagger(nn.Module):
    """The network that `attribution.tagger.tag` runs, once its two word tables are added up."""

    def __init__(self, known: Floats) -> None:
        super().__init__()
        sizes = (_OWN_WORDS, tagger.SUFFIXES, tagger.SHAPES, tagger.PLACES)
        self.known = torch.from_numpy(known) * 0.3
        self.projection = nn.Linear(KNOWN_WIDTH, WIDTH, bias=False)
        self.embeddings = nn.ModuleList(nn.Embedding(size, WIDTH) for size in sizes)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in tagger.DILATIONS)
        self.roles = nn.Linear(WIDTH, 4)
        # GUM marks fewer attributions than PolNeAR, so it gets a head of its own.
        self.gum_roles = nn.Linear(WIDTH, 4)
        for table, spread in zip(self.embeddings.parameters(), (0.02, 0.02, 0.2, 0.2), strict=True):
            nn.init.normal_(table, std=spread)

    def words(self, rows: Tensor) -> Tensor:
        own = self.embeddings[0](rows * (rows < _OWN_WORDS))
        vectors: Tensor = own + self.projection(self.known[rows])
        return vectors

    def weights(self) -> dict[str, Floats]:
        state = self.state_dict()
        state["embeddings.0.weight"] = self.words(torch.arange(len(self.known)))
        run = ("embeddings", "layers", "roles")
        return {f"tagger.{k}": v.detach().numpy() for k, v in state.items() if k.startswith(run)}

    def forward(self, codes: Tensor) -> Tensor:
        suffix, shape, place = (self.embeddings[n](codes[..., n]) for n in (1, 2, 3))
        spelt = functional.dropout(self.words(codes[..., 0]) + suffix, 0.2, self.training)
        states: Tensor = spelt + shape + place
        for layer, step in zip(self.layers, tagger.DILATIONS, strict=True):
            level = functional.layer_norm(states, (WIDTH,))
            padded = functional.pad(level, (0, 0, step, step))
            around = torch.cat([padded[:, : -2 * step], level, padded[:, 2 * step :]], -1)
            states = states + layer(around).relu() / 2
        return functional.layer_norm(states, (WIDTH,))


def fit_tagger(data: Path, epochs: int) -> Model:
    texts = [
        (tokenise(document), attributions, name == "gum")
        for name in ("polnear", "gum")
        for document, attributions in read_spans(data / f"{name}-train.jsonl.gz")
    ]
    tokens = [text[0] for text in texts]
    words, known = word_table(tokens, KNOWN_WIDTH)
    vocabulary = tagger.vocabulary_of(words)
    rows = torch.from_numpy(np.concatenate([_rows(*text, vocabulary) for text in texts]))
    torch.manual_seed(0)
    model = Tagger(known)
    windows = max(len(rows) // _WINDOW - 1, 1)
    optimiser = torch.optim.AdamW(model.parameters(), _RATE, weight_decay=0.05, fused=True)
    steps = epochs * -(-windows // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, steps + 1, pct_start=0.1)
    for epoch in range(epochs):
        starts = torch.randperm(windows) * _WINDOW + torch.randint(_WINDOW, (1,))
        losses = []
        for batch in torch.split(starts, _BATCH):
            loss = _loss(model, rows[(batch[:, None] + torch.arange(_WINDOW)) % len(rows)])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        _log.info("Tagger, epoch %d of %d: loss %.3f", epoch + 1, epochs, np.mean(losses))
    return Model(model.weights(), vocabulary, common_words(tokens))


def _loss(model: Tagger, rows: Tensor) -> Tensor:
    codes, roles, gum, capital = rows[..., :4].clone(), rows[..., 4], rows[..., 5], rows[..., 6]
    # Names are hidden most often, since tomorrow's news has other ones.
    hidden = torch.rand(roles.shape) < 0.05 + 0.25 * capital
    codes[..., 0][hidden] = 0
    codes[..., 1][hidden & (capital > 0)] = int(torch.randint(tagger.SUFFIXES, ()))
    states = model(codes)
    scores = torch.where(gum[..., None] > 0, model.gum_roles(states), model.roles(states))
    weight = torch.tensor([1.0, 1.5, 1.5, 1.0])
    return functional.cross_entropy(scores.flatten(0, 1), roles.flatten(), weight)


def _rows(
    tokens: Tokens, attributions: Sequence[Json], gum: bool, vocabulary: dict[str, int]
) -> tagger.Integers:
    """For each token: its codes, its role, whether it is GUM's, and whether it may be a name."""
    codes = tagger.token_codes(tokens, vocabulary)
    roles = labelled_roles(tokens, attributions)
    capital = np.array([word[0].isupper() and len(word) > 3 for word in tokens.words], bool)
    return np.column_stack([codes, roles, np.full(len(codes), gum), capital]).astype(np.int64)
