"""The trained attribution model: the tagger, the resolver and their word lists."""

import json
from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import safe_open

from tellings.attribution.tagger import vocabulary_of
from tellings.models.arrays import Floats

SHIPPED = Path(__file__).parent.parent / "weights" / "attribution.safetensors"


@dataclass(frozen=True, slots=True)
class Model:
    """`common` holds the words that are usually written in lower case."""

    weights: Mapping[str, Floats]
    vocabulary: Mapping[str, int]
    common: Set[str]


def read_model(path: Path) -> Model:
    with safe_open(path, "numpy") as file:
        names, lists = file.keys(), file.metadata()
        weights = {name: file.get_tensor(name).astype(np.float32) for name in names}
    words, common = json.loads(lists["words"]), json.loads(lists["common"])
    return Model(weights, vocabulary_of(words), frozenset(common))


@cache
def shipped_model() -> Model:
    return read_model(SHIPPED)
