"""A real BERT checkpoint of one layer and a few words, with random weights."""

import json
from hashlib import sha256

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

from tellings.models.catalogue import Pretrained
from tellings.models.runtime import DIMENSIONS

INNER, TOKENS = 8, 32
LAYER = "encoder.layer.0"


def tiny_encoder(source, words):
    """Writes the checkpoint under `source`, as `tellings models --from` wants it."""
    folder, random = source / "encoder", np.random.default_rng(0)
    folder.mkdir(parents=True)
    tokenizer = Tokenizer(models.WordLevel({w: n for n, w in enumerate(["?", *words])}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    config = {"model_type": "bert", "num_hidden_layers": 1, "num_attention_heads": 2}
    config |= {"hidden_size": DIMENSIONS, "layer_norm_eps": 1e-12}
    (folder / "config.json").write_text(json.dumps(config))

    tables = {"word": len(words) + 1, "position": TOKENS, "token_type": 2}
    shapes = {f"embeddings.{t}_embeddings.weight": (n, DIMENSIONS) for t, n in tables.items()}
    layers = {
        "embeddings.LayerNorm": (DIMENSIONS,),
        f"{LAYER}.attention.output.LayerNorm": (DIMENSIONS,),
        f"{LAYER}.output.LayerNorm": (DIMENSIONS,),
        f"{LAYER}.intermediate.dense": (INNER, DIMENSIONS),
        f"{LAYER}.output.dense": (DIMENSIONS, INNER),
    }
    for part in ("self.query", "self.key", "self.value", "output.dense"):
        layers[f"{LAYER}.attention.{part}"] = (DIMENSIONS, DIMENSIONS)
    for name, shape in layers.items():
        shapes |= {f"{name}.weight": shape, f"{name}.bias": shape[:1]}
    weights = {name: random.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")
    digest = sha256((folder / "model.safetensors").read_bytes()).hexdigest()
    return Pretrained("encoder", "tiny/encoder", "1" * 40, digest, megabytes=2, max_tokens=TOKENS)
