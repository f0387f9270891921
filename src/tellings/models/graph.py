"""An int8 ONNX graph built straight from a BERT or DeBERTa-v3 checkpoint.

The graph reads one unpadded input, already embedded, so that a result never depends on batch
mates. An encoder returns its mean token vector, and a classifier its logits. The inference model
also returns its reading of the pair: the hypothesis's mean vector at the reading layer, the first
token's at the last, the premise's at the reading layer, and then both texts' at the middle layer.
"""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from tellings.models.arrays import Floats

# AVX2 without VNNI adds products in 16 bits, and full 8-bit weights would saturate there.
WEIGHT_RANGE = 63
# The last layers narrow towards three classes. This one best shows what counts as evidence.
READING_LAYER = -3
MIDDLE_LAYER = -6  # Here a text's vector still shows what kind of sentence it is.
MICROSOFT = "com.microsoft"
FUSED = {"DynamicQuantizeMatMul", "MultiHeadAttention", "FastGelu"}


class _Graph:
    def __init__(self, weights: Mapping[str, Floats], config: Mapping[str, Any]) -> None:
        self.weights = weights
        self.heads: int = config["num_attention_heads"]
        self.width: int = config["hidden_size"]
        self.epsilon: float = config["layer_norm_eps"]
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self._names = (f"t{number}" for number in count())

    def name(self, value: str | NDArray[Any] | list[int]) -> str:
        if isinstance(value, str):
            return value
        array = np.array(value, np.int64) if isinstance(value, list) else value
        self.constants.append(numpy_helper.from_array(array, next(self._names)))
        return str(self.constants[-1].name)

    def op(self, kind: str, *inputs: str | NDArray[Any] | list[int], **attributes: Any) -> str:
        names, output = [self.name(value) for value in inputs], next(self._names)
        domain = MICROSOFT if kind in FUSED else ""
        self.nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def parameters(self, layer: str) -> tuple[Floats, Floats]:
        return self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"]

    def exact_linear(self, x: str, layer: str) -> str:
        weight, bias = self.parameters(layer)
        return self.op("Add", self.op("MatMul", x, weight.T), bias)

    def linear(self, x: str, layer: str, *, by_token: bool = False) -> str:
        """`by_token` scales each token apart, so that one's outliers cost the others nothing."""
        weight, bias = self.parameters(layer)
        scale = np.maximum(np.abs(weight).max(axis=1), 1e-12) / np.float32(WEIGHT_RANGE)
        rounded = np.round(weight.T / scale).astype(np.int8)
        if not by_token:
            return self.op("DynamicQuantizeMatMul", x, rounded, scale, "", bias)
        peak = self.op("ReduceMax", x, axes=[-1])
        peak = self.op("Max", peak, np.array(0.25, np.float32))
        product = self.op("DynamicQuantizeMatMul", self.op("Div", x, peak), rounded, scale)
        return self.op("Add", self.op("Mul", product, peak), bias)

    def add_norm(self, x: str, skip: str, layer: str) -> str:
        # The fused SkipLayerNormalization takes twice as long on a CPU.
        return self.norm(self.op("Add", x, skip), layer)

    def norm(self, x: str, layer: str) -> str:
        return self.op("LayerNormalization", x, *self.parameters(layer), epsilon=self.epsilon)

    def first_token(self, x: str) -> str:
        return self.op("Slice", x, [0], [1], [1])

    def attention(self, x: str, layer: str) -> str:
        q, k, v = (self.linear(x, f"{layer}.{part}") for part in ("query", "key", "value"))
        return self.op("MultiHeadAttention", q, k, v, num_heads=self.heads)

    def disentangled_attention(self, x: str, layer: str, distances: Floats) -> str:
        """He et al. (2021): content to content, content to position, and position to content."""
        q, k, v = (self.linear(x, f"{layer}.{part}_proj") for part in ("query", "key", "value"))
        size = self.width // self.heads
        scale = (3 * size) ** -0.5

        def against_positions(content: str, projection: str, pick: str) -> str:
            weight, bias = self.parameters(f"{layer}.{projection}_proj")
            table = ((distances @ weight.T + bias) * scale).reshape(-1, self.heads, size)
            window = self.op("Slice", table.transpose(1, 2, 0).copy(), "nearest", "furthest", [2])
            split = self.op("Reshape", content, [1, -1, self.heads, size])
            scores = self.op("MatMul", self.op("Transpose", split, perm=[0, 2, 1, 3]), window)
            return self.op("GatherElements", scores, pick, axis=3)

        to_position = against_positions(q, "key", "offsets")
        to_content = against_positions(k, "query", "mirrored")
        bias = self.op("Add", to_position, self.op("Transpose", to_content, perm=[0, 1, 3, 2]))
        return self.op(
            "MultiHeadAttention", q, k, v, "", "", bias, num_heads=self.heads, scale=scale
        )

    def feed_forward(self, x: str, attended: str, layer: str) -> str:
        mixed = self.linear(attended, f"{layer}.attention.output.dense")
        x = self.add_norm(mixed, x, f"{layer}.attention.output.LayerNorm")
        inner = self.op("FastGelu", self.linear(x, f"{layer}.intermediate.dense"))
        outer = self.linear(inner, f"{layer}.output.dense", by_token=True)
        return self.add_norm(outer, x, f"{layer}.output.LayerNorm")

    def finish(self, output: str, inputs: Sequence[tuple[str, int]]) -> ModelProto:
        graph = helper.make_graph(
            self.nodes,
            "model",
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
            self.constants,
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8)


def build_graph(
    weights: Mapping[str, Floats], config: Mapping[str, Any], max_tokens: int
) -> ModelProto:
    graph = _Graph(weights, config)
    relative, classifies = config["model_type"] == "deberta-v2", "classifier.weight" in weights
    inputs = [("embedded", TensorProto.FLOAT)]
    if relative:
        distances = _distance_vectors(weights, config, max_tokens)
        inputs += [(n, TensorProto.INT64) for n in ("nearest", "furthest", "offsets", "mirrored")]
        inputs += [(n, TensorProto.FLOAT) for n in ("premise", "hypothesis")]

    x = graph.norm("embedded", "embeddings.LayerNorm")
    layers = [f"encoder.layer.{number}" for number in range(config["num_hidden_layers"])]
    for layer in layers:
        if relative:
            attended = graph.disentangled_attention(x, f"{layer}.attention.self", distances)
        else:
            attended = graph.attention(x, f"{layer}.attention.self")
        if classifies and layer == layers[-1]:
            x, attended = graph.first_token(x), graph.first_token(attended)
        x = graph.feed_forward(x, attended, layer)
        if relative and layer == layers[MIDDLE_LAYER]:
            middle = [graph.op("MatMul", text, x) for text in ("premise", "hypothesis")]
        if relative and layer == layers[READING_LAYER]:
            premise, hypothesis = (graph.op("MatMul", t, x) for t in ("premise", "hypothesis"))

    if not classifies:
        return graph.finish(graph.op("ReduceMean", x, axes=[1]), inputs)
    pooled = graph.op("FastGelu" if relative else "Tanh", graph.exact_linear(x, "pooler.dense"))
    logits = graph.exact_linear(pooled, "classifier")
    if not relative:
        return graph.finish(logits, inputs)
    reading = graph.op("Concat", logits, hypothesis, x, premise, *middle, axis=-1)
    return graph.finish(reading, inputs)


def _distance_vectors(
    weights: Mapping[str, Floats], config: Mapping[str, Any], max_tokens: int
) -> Floats:
    """DeBERTa's vector for each distance from 1 - max_tokens to max_tokens - 1."""
    table = weights["encoder.rel_embeddings.weight"]
    centred = table - table.mean(axis=1, keepdims=True)
    table = centred / np.sqrt(table.var(axis=1, keepdims=True) + config["layer_norm_eps"])
    table = table * weights["encoder.LayerNorm.weight"] + weights["encoder.LayerNorm.bias"]

    buckets, longest = config["position_buckets"], config["max_position_embeddings"] - 1
    distance, near = np.arange(1 - max_tokens, max_tokens), buckets // 2
    size = np.maximum(np.abs(distance), near)
    far = np.ceil(np.log(size / near) / np.log(longest / near) * (near - 1)) + near
    bucket = np.where(np.abs(distance) <= near, distance, far * np.sign(distance)).astype(int)
    return np.asarray(table[bucket + buckets], np.float32)
