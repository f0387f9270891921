"""Fitting the tagger of sources, cues and content on PolNeAR and GUM."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tellings.attribution import tagger
from tellings.attribution.tokens import Tokens, tokenise
from tellings.attribution.weights import Model
from tellings.evaluation.attribution import Json, read_spans

WIDTH = 64
_FEWEST_USES = 4
_WINDOW, _BATCH, _RATE = 256, 8, 6e-3
_log = logging.getLogger(__name__)


class Tagger(nn.Module):
    """The network that `attribution.tagger.tag` runs."""

    def __init__(self, words: int) -> None:
        super().__init__()
        sizes = (words + 1, tagger.SUFFIXES, tagger.SHAPES, tagger.PLACES)
        self.embeddings = nn.ModuleList(nn.Embedding(size, WIDTH) for size in sizes)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in tagger.DILATIONS)
        self.roles = nn.Linear(WIDTH, 4)
        # GUM marks fewer attributions than PolNeAR, so it gets a head of its own.
        self.gum_roles = nn.Linear(WIDTH, 4)
        for table in self.embeddings.parameters():
            nn.init.normal_(table, std=0.1)

    def forward(self, codes: Tensor) -> Tensor:
        states = torch.stack([table(codes[..., n]) for n, table in enumerate(self.embeddings)]).sum(
            0
        )
        for layer, step in zip(self.layers, tagger.DILATIONS, strict=True):
            padded = functional.pad(states, (0, 0, step, step))
            around = torch.cat([padded[:, : -2 * step], states, padded[:, 2 * step :]], -1)
            states = states + layer(around).relu()
        return functional.layer_norm(states, (WIDTH,))


def fit_tagger(data: Path, epochs: int) -> Model:
    texts = [
        (tokenise(document), attributions, name == "gum")
        for name in ("polnear", "gum")
        for document, attributions in read_spans(data / f"{name}-train.jsonl.gz")
    ]
    uses = Counter(tagger.spelling(word)[0] for tokens, _, _ in texts for word in tokens.words)
    words = sorted(word for word, count in uses.items() if count >= _FEWEST_USES)
    vocabulary = tagger.vocabulary_of(words)
    rows = torch.from_numpy(np.concatenate([_rows(*text, vocabulary) for text in texts]))
    torch.manual_seed(0)
    model = Tagger(len(words))
    windows = max(len(rows) // _WINDOW - 1, 1)
    optimiser = torch.optim.AdamW(model.parameters(), _RATE, weight_decay=0.05, fused=True)
    steps = epochs * -(-windows // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, steps + 1, pct_start=0.1)
    for epoch in range(epochs):
        starts = torch.randperm(windows) * _WINDOW + torch.randint(_WINDOW, (1,))
        losses = []
        for batch in starts.split(_BATCH):
            loss = _loss(model, rows[(batch[:, None] + torch.arange(_WINDOW)) % len(rows)])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        _log.info("Tagger, epoch %d of %d: loss %.3f", epoch + 1, epochs, np.mean(losses))
    kept = {f"tagger.{k}": v.numpy() for k, v in model.state_dict().items() if "gum" not in k}
    return Model(kept, vocabulary, common_words([tokens for tokens, _, _ in texts]))


def common_words(texts: Sequence[Tokens]) -> set[str]:
    """The words that are mostly in lower case where they do not open a sentence."""
    lower, upper = Counter[str](), Counter[str]()
    for tokens in texts:
        for sentence in tokens.sentences:
            for word in tokens.words[sentence.first + 1 : sentence.last]:
                (lower if word.islower() else upper)[word.lower()] += 1
    return {word for word, count in lower.items() if 2 * count > upper[word] and word.isalpha()}


def _loss(model: Tagger, rows: Tensor) -> Tensor:
    codes, roles, gum, capital = rows[..., :4].clone(), rows[..., 4], rows[..., 5], rows[..., 6]
    # Names are hidden most often, since tomorrow's news has other ones.
    hidden = torch.rand(roles.shape) < 0.05 + 0.25 * capital
    codes[..., 0][hidden] = 0
    codes[..., 1][hidden & (capital > 0)] = 0
    states = model(codes)
    scores = torch.where(gum[..., None] > 0, model.gum_roles(states), model.roles(states))
    weight = torch.tensor([1.0, 1.5, 1.5, 1.0])
    return functional.cross_entropy(scores.flatten(0, 1), roles.flatten(), weight)


def _rows(
    tokens: Tokens, attributions: Sequence[Json], gum: bool, vocabulary: dict[str, int]
) -> tagger.Integers:
    """For each token: its codes, its role, whether it is GUM's, and whether it may be a name."""
    codes = tagger.token_codes(tokens, vocabulary)
    roles = np.zeros(len(codes), np.int64)
    starts = np.array(tokens.starts)
    marked = [(tagger.CONTENT, span) for found in attributions for span in found["content"]]
    for role, key in ((tagger.CUE, "cue"), (tagger.SOURCE, "source")):
        marked += [(role, found[key]) for found in attributions if found[key]]
    for role, span in marked:
        roles[slice(*np.searchsorted(starts, span))] = role
    capital = np.array([word[0].isupper() and len(word) > 3 for word in tokens.words], bool)
    return np.column_stack([codes, roles, np.full(len(codes), gum), capital]).astype(np.int64)
