"""The tuned graph of `models.graph` again, in torch, for its gradients.

The frozen matrices multiply in int8 both ways, as in Wortsman et al. (2023), at twice the speed.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tellings.core.progress import SILENT
from tellings.models.arrays import Floats
from tellings.models.catalogue import Pretrained
from tellings.models.graph import Graph, distance_vectors
from tellings.models.hub import download
from tellings.models.install import CHECKPOINT_FILES
from tellings.models.network import open_session

Parameters = Mapping[str, Tensor]


def checkpoint_in(folder: Path, model: Pretrained) -> Path:
    """The model's own files, which an installed model does not keep."""
    checkpoint = folder / model.name
    if not all((checkpoint / name).exists() for name in CHECKPOINT_FILES):
        download(model, CHECKPOINT_FILES, checkpoint, SILENT)
    return checkpoint


class _Matrix:
    def __init__(self, graph: Graph, name: str, *, transposed: bool) -> None:
        x, (weight, _) = graph.input("x"), graph.parameters(name)
        if transposed:
            product = graph.rounded_linear(x, weight.T, np.zeros(weight.shape[1], np.float32))
        else:
            product = graph.stock_linear(x, name)
        self._session = open_session(graph.finish(product).SerializeToString())

    def __call__(self, x: Floats) -> Floats:
        return np.asarray(self._session.run(None, {"x": x})[0])


class _Updated(torch.autograd.Function):
    """A frozen matrix and its update. NumPy multiplies thin matrices faster than torch."""

    @staticmethod
    def forward(context: Any, x: Tensor, down: Tensor, up: Tensor, *matrices: _Matrix) -> Tensor:
        rows, a, b = (tensor.detach().numpy() for tensor in (x, down, up))
        low, product = rows @ a, matrices[0](rows)
        product += low @ b
        context.kept = rows, low, a, b, matrices[1]
        return torch.from_numpy(product)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (rows, low, a, b, transposed), outer = context.kept, gradients[0].contiguous().numpy()
        middle, inner = outer @ b.T, None
        if context.needs_input_grad[0]:
            # One token's gradient can be a thousand times another's, so each is scaled apart.
            peak = np.maximum(outer.max(axis=1), -outer.min(axis=1))[:, None] + 1e-20
            inner = transposed(outer / peak)
            inner *= peak
            inner += middle @ a.T
        found = inner, rows.T @ middle, low.T @ outer, None, None
        return tuple(None if array is None else torch.from_numpy(array) for array in found)


class Layers:
    device = "cpu"

    def __init__(
        self, weights: Mapping[str, Floats], config: Mapping[str, Any], model: Pretrained
    ) -> None:
        def graph() -> Graph:
            return Graph(weights, config, model.max_tokens)

        self._graph, self._longest = graph(), model.max_tokens
        self._names = [f"encoder.layer.{number}" for number in model.tuned]
        self.width = self._graph.width
        self.shapes: dict[str, tuple[int, ...]] = {}  # of each matrix: outputs and inputs
        self._matrices = cache(
            lambda name: [_Matrix(graph(), name, transposed=way) for way in (False, True)]
        )
        self._positions: dict[str, Tensor] = {}
        for key, weight in weights.items():
            name = key.removesuffix(".weight")
            if weight.ndim < 2 or ".".join(name.split(".")[:3]) not in self._names:
                continue
            self.shapes[name] = weight.shape
            if name.endswith(("query_proj", "key_proj")):
                table = distance_vectors(weights, config, model.max_tokens) @ weight.T
                table += weights[f"{name}.bias"]
                self._positions[name] = self._by_head(torch.from_numpy(table)[None]).mT

    def pooled(self, x: Tensor, texts: Tensor, own: Parameters) -> Tensor:
        """(input, first token or either text's mean, width). `texts` marks each text's tokens."""
        hidden = (texts.sum(1) - 1)[:, None, None] * 1e4
        for name in self._names:
            attended = self._attention(x, hidden, f"{name}.attention.self", own)
            if name == self._names[-1]:
                means, x, attended = texts / texts.sum(-1, True) @ x, x[:, :1], attended[:, :1]
            mixed = self._linear(attended, f"{name}.attention.output.dense", own)
            x = self.norm(mixed + x, f"{name}.attention.output.LayerNorm")
            inner = functional.gelu(self._linear(x, f"{name}.intermediate.dense", own))
            outer = self._linear(inner, f"{name}.output.dense", own)
            x = self.norm(outer + x, f"{name}.output.LayerNorm")
        return torch.cat([x, means], 1)

    def logits(self, x: Tensor, texts: Tensor, own: Parameters) -> Tensor:
        pooled = (self.pooled(x, texts, own) - own["mean"]) * own["scale"]
        traits = torch.tanh(pooled @ own["product.down"])
        product = traits[:, 1] * traits[:, 2] @ own["product.up"]
        return pooled.flatten(1) @ own["head"] + own["offset"] + product

    def _attention(self, x: Tensor, hidden: Tensor, name: str, own: Parameters) -> Tensor:
        relative, length = self._graph.relative, x.shape[1]
        parts = [f"{name}.{part}{'_proj' * relative}" for part in ("query", "key", "value")]
        q, k, v = (self._by_head(self._linear(x, part, own)) for part in parts)
        scores = q @ k.mT
        if relative:
            window = slice(self._longest - length, self._longest + length - 1)
            places = torch.arange(length)
            offsets = (places[:, None] - places + length - 1).expand_as(scores)
            to_position = (q @ self._positions[parts[1]][..., window]).gather(3, offsets)
            to_content = (k @ self._positions[parts[0]][..., window]).gather(3, offsets.mT)
            scores = scores + to_position + to_content.mT
        scale = ((1 + 2 * relative) * q.shape[-1]) ** -0.5
        return (torch.add(hidden, scores, alpha=scale).softmax(-1) @ v).transpose(1, 2).flatten(2)

    def _by_head(self, x: Tensor) -> Tensor:
        return x.view(*x.shape[:2], self._graph.heads, -1).transpose(1, 2).contiguous()

    def _linear(self, x: Tensor, name: str, own: Parameters) -> Tensor:
        update = own[f"{name}.down"], own[f"{name}.up"]
        parts = x.flatten(0, 1).contiguous(), *update, *self._matrices(name)
        product: Tensor = _Updated.apply(*parts)  # type: ignore[no-untyped-call]
        return product.view(*x.shape[:2], -1)

    def norm(self, x: Tensor, name: str) -> Tensor:
        weight, bias = self._parameters(name)
        return functional.layer_norm(x, weight.shape, weight, bias, self._graph.epsilon)

    def _parameters(self, name: str) -> tuple[Tensor, Tensor]:
        weight, bias = map(torch.from_numpy, self._graph.parameters(name))
        return weight, bias
