"""A BERT's tuned layers for a GPU, which is quicker at one wide product than at three thin ones."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from tellings.models.arrays import Floats
from tellings.models.catalogue import Pretrained
from tellings.models.graph import in_int8
from tellings.training.tuning.layers import Layers, Parameters

# cuDNN's would plan anew for each shape of batch.
_KERNELS = [SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class GpuLayers(Layers):
    def __init__(
        self,
        weights: Mapping[str, Floats],
        config: Mapping[str, Any],
        model: Pretrained,
        device: str = "cuda",
    ) -> None:
        super().__init__(weights, config, model)
        self.device, frozen = device, dict(weights)
        for name in self.shapes:  # Rounded as they will be in use, so the updates allow for it.
            rounded, scale = in_int8(weights[f"{name}.weight"])
            frozen[f"{name}.weight"] = (rounded * scale).T
        self._frozen = {name: torch.tensor(own, device=device) for name, own in frozen.items()}

    def pooled(self, x: Tensor, texts: Tensor, own: Parameters) -> Tensor:
        with torch.autocast(self.device, torch.bfloat16), sdpa_kernel(_KERNELS):
            return super().pooled(x, texts, own)

    def _attention(self, x: Tensor, hidden: Tensor, name: str, own: Parameters) -> Tensor:
        x, heads = x.bfloat16(), (self._graph.heads, -1)
        parts = (self._linear(x, f"{name}.{part}", own) for part in ("query", "key", "value"))
        q, k, v = (part.view(*x.shape[:2], *heads).transpose(1, 2) for part in parts)
        return functional.scaled_dot_product_attention(q, k, v, hidden).transpose(1, 2).flatten(2)

    def _linear(self, x: Tensor, name: str, own: Parameters) -> Tensor:
        weight, bias = self._parameters(name)
        updated = torch.addmm(weight, own[f"{name}.up"].T, own[f"{name}.down"].T)
        return functional.linear(x, updated, bias)

    def _parameters(self, name: str) -> tuple[Tensor, Tensor]:
        return self._frozen[f"{name}.weight"], self._frozen[f"{name}.bias"]
