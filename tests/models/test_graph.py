"""Parts of the int8 graph, on made-up weights."""

import numpy as np

from tellings.models.graph import Graph
from tellings.models.network import open_session

WIDTH, LAYER = 64, "encoder.layer.0.intermediate.dense"
CONFIG = {"model_type": "deberta-v2", "num_attention_heads": 2, "hidden_size": WIDTH}


def test_a_stretched_channel_does_not_round_the_others_away():
    random = np.random.default_rng(0)
    weight, x = (np.float32(random.normal(size=(rows, WIDTH))) for rows in (32, 10))
    gains, norm = np.ones(WIDTH, np.float32), "encoder.layer.0.attention.output.LayerNorm"
    gains[5] = -500
    weights = {f"{LAYER}.weight": weight, f"{LAYER}.bias": np.ones(32, np.float32)}
    weights |= {f"{norm}.weight": gains, f"{norm}.bias": 0 * gains}
    graph = Graph(weights, CONFIG | {"layer_norm_eps": 1e-7}, 16)
    model = graph.finish(graph.stock_linear(graph.input("x"), LAYER))
    (found,) = open_session(model.SerializeToString()).run(None, {"x": x * gains})
    assert np.abs(found - ((x * gains) @ weight.T + 1)).max() < 0.5
