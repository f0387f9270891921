"""The fitted weights that ship. `python -m benchmarks.train_accounts` makes them."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from tellings.models.arrays import Floats

FILE = Path(__file__).with_name("weights.json")


@cache
def weights() -> dict[str, Floats]:
    stored = json.loads(FILE.read_text("utf-8"))
    return {name: np.array(values, np.float32) for name, values in stored.items()}
