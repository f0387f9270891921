"""Int8 ONNX graphs built straight from a BERT or DeBERTa-v3 checkpoint.

A graph reads one unpadded input, already embedded, so that a result never depends on batch
mates. An encoder returns its mean token vector, and a classifier its logits. The inference model
also returns the hypothesis's mean vector at the reading layer, and the first token's at the last.

A tuned graph takes its low-rank updates (Hu et al. 2022) and its head as inputs. They are too fine
to survive rounding into the weights, and new ones then need no new download.
"""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from tellings.models.arrays import Floats
from tellings.models.catalogue import Pretrained

# AVX2 without VNNI adds products in 16 bits, and full 8-bit weights would saturate there.
WEIGHT_RANGE = 63
OUTLIERS = 8  # channels of a layer that are multiplied unrounded
# The last layers narrow towards three classes. This one best shows what counts as evidence.
READING_LAYER = -3
MICROSOFT = "com.microsoft"
FUSED = {"DynamicQuantizeMatMul", "MultiHeadAttention", "FastGelu"}


class Graph:
    def __init__(
        self,
        weights: Mapping[str, Floats],
        config: Mapping[str, Any],
        max_tokens: int,
        *,
        updated: bool = False,
    ) -> None:
        self.weights, self.updated = weights, updated
        self.relative: bool = config["model_type"] == "deberta-v2"
        self.config, self.max_tokens = config, max_tokens
        self.inputs: dict[str, int] = {}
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

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self.inputs[name] = kind
        return name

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

    def linear(self, x: str, layer: str) -> str:
        stock = self.stock_linear(x, layer)
        if not self.updated:
            return stock
        low = self.op("MatMul", x, self.input(f"{layer}.down"))
        return self.op("Add", stock, self.op("MatMul", low, self.input(f"{layer}.up")))

    def stock_linear(self, x: str, layer: str) -> str:
        """DeBERTa's norm after attention stretches a few channels to hundreds of times the rest,
        which would then round to nothing. Those are multiplied apart (Dettmers et al. 2022)."""
        weight, bias = self.parameters(layer)
        block = layer.removesuffix(".intermediate.dense")
        if not self.relative or block == layer:
            return self.rounded_linear(x, weight, bias, by_token=weight.shape[1] > self.width)
        gains, _ = self.parameters(f"{block}.attention.output.LayerNorm")
        outliers = np.argsort(-np.abs(gains))[:OUTLIERS]
        rest = np.isin(range(self.width), outliers, invert=True).astype(np.float32)
        rounded = self.rounded_linear(self.op("Mul", x, rest), weight, bias)
        apart = self.op("Gather", x, outliers.tolist(), axis=-1)
        return self.op("Add", rounded, self.op("MatMul", apart, weight[:, outliers].T))

    def rounded_linear(
        self, x: str, weight: Floats, bias: Floats, *, by_token: bool = False
    ) -> str:
        """`by_token` scales each token apart, so that one's outliers cost the others nothing."""
        rounded, scale = in_int8(weight)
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

    def disentangled_attention(self, x: str, layer: str) -> str:
        """He et al. (2021): content to content, content to position, and position to content."""
        q, k, v = (self.linear(x, f"{layer}.{part}_proj") for part in ("query", "key", "value"))
        size = self.width // self.heads
        scale = (3 * size) ** -0.5
        distances = distance_vectors(self.weights, self.config, self.max_tokens)
        ends = [self.input(end, TensorProto.INT64) for end in ("nearest", "furthest")]

        def against_positions(content: str, projection: str, pick: str) -> str:
            weight, bias = self.parameters(f"{layer}.{projection}_proj")
            table = ((distances @ weight.T + bias) * scale).reshape(-1, self.heads, size)
            window = self.op("Slice", table.transpose(1, 2, 0).copy(), *ends, [2])
            split = self.op("Reshape", content, [1, -1, self.heads, size])
            scores = self.op("MatMul", self.op("Transpose", split, perm=[0, 2, 1, 3]), window)
            return self.op("GatherElements", scores, self.input(pick, TensorProto.INT64), axis=3)

        to_position = against_positions(q, "key", "offsets")
        to_content = against_positions(k, "query", "mirrored")
        bias = self.op("Add", to_position, self.op("Transpose", to_content, perm=[0, 1, 3, 2]))
        return self.op(
            "MultiHeadAttention", q, k, v, "", "", bias, num_heads=self.heads, scale=scale
        )

    def layer(self, x: str, number: int, *, first_only: bool = False) -> str:
        layer = f"encoder.layer.{number}"
        attend = self.disentangled_attention if self.relative else self.attention
        attended = attend(x, f"{layer}.attention.self")
        if first_only:
            x, attended = self.first_token(x), self.first_token(attended)
        mixed = self.linear(attended, f"{layer}.attention.output.dense")
        x = self.add_norm(mixed, x, f"{layer}.attention.output.LayerNorm")
        inner = self.op("FastGelu", self.linear(x, f"{layer}.intermediate.dense"))
        outer = self.linear(inner, f"{layer}.output.dense")
        return self.add_norm(outer, x, f"{layer}.output.LayerNorm")

    def finish(self, output: str) -> ModelProto:
        graph = helper.make_graph(
            self.nodes,
            "model",
            [helper.make_tensor_value_info(name, kind, None) for name, kind in self.inputs.items()],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
            self.constants,
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8)


def in_int8(weight: Floats) -> tuple[NDArray[np.int8], Floats]:
    """The matrix transposed and rounded, and each output's scale."""
    scale = np.maximum(np.abs(weight).max(axis=1), 1e-12) / np.float32(WEIGHT_RANGE)
    return np.round(weight.T / scale).astype(np.int8), scale


def build_graphs(
    weights: Mapping[str, Floats], config: Mapping[str, Any], model: Pretrained
) -> Iterator[tuple[str, ModelProto]]:
    """By name. `frozen` and then `tuned` are the model as we have tuned it, in two steps."""
    yield "model", _stock(Graph(weights, config, model.max_tokens), config["num_hidden_layers"])
    if model.tuned:
        graph = Graph(weights, config, model.max_tokens)
        x = graph.norm(graph.input("embedded"), "embeddings.LayerNorm")
        for number in range(model.tuned.start):
            x = graph.layer(x, number)
        yield "frozen", graph.finish(x)
        yield "tuned", _tuned(Graph(weights, config, model.max_tokens, updated=True), model.tuned)


def _stock(graph: Graph, layers: int) -> ModelProto:
    classifies = "classifier.weight" in graph.weights
    x = graph.norm(graph.input("embedded"), "embeddings.LayerNorm")
    for number in range(layers):
        x = graph.layer(x, number, first_only=classifies and number == layers - 1)
        if graph.relative and number == layers + READING_LAYER:
            hypothesis = graph.op("MatMul", graph.input("second"), x)
    if not classifies:
        return graph.finish(graph.op("ReduceMean", x, axes=[1]))
    activation = "FastGelu" if graph.relative else "Tanh"
    pooled = graph.op(activation, graph.exact_linear(x, "pooler.dense"))
    logits = graph.exact_linear(pooled, "classifier")
    if not graph.relative:
        return graph.finish(logits)
    return graph.finish(graph.op("Concat", logits, hypothesis, x, axis=-1))


def _tuned(graph: Graph, layers: range) -> ModelProto:
    """The head reads the first token, and each text's mean before the last layer.

    It is linear in those three, and adds a product of the two means.
    """
    x = graph.input("states")
    for number in layers[:-1]:
        x = graph.layer(x, number)
    means = (graph.op("MatMul", graph.input(text), x) for text in ("first", "second"))
    pooled = graph.op("Concat", graph.layer(x, layers[-1], first_only=True), *means, axis=1)
    pooled = graph.op("Mul", graph.op("Sub", pooled, graph.input("mean")), graph.input("scale"))
    flat = graph.op("Reshape", pooled, [1, 1, -1])
    linear = graph.op("Add", graph.op("MatMul", flat, graph.input("head")), graph.input("offset"))
    traits = graph.op("Tanh", graph.op("MatMul", pooled, graph.input("product.down")))
    product = graph.op("ReduceProd", graph.op("Slice", traits, [1], [3], [1]), axes=[1])
    return graph.finish(
        graph.op("Add", linear, graph.op("MatMul", product, graph.input("product.up")))
    )


def distance_vectors(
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
