"""What `tellings.training.events` fits, and the file that it ships in."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

FILE = Path(__file__).with_name("weights.json")


@dataclass(frozen=True, slots=True)
class Weights:
    """`usual` gives the share of news articles that hold each common term, `pairs` the weight of
    each feature of a pair, and `cut` the least mean probability that joins two groups.
    """

    usual: Mapping[str, float]
    pairs: Mapping[str, float]
    cut: float


def save_weights(by_language: Mapping[str, Weights], path: Path = FILE) -> None:
    stored = {language: asdict(weights) for language, weights in by_language.items()}
    path.write_text(json.dumps(stored, separators=(",", ":")) + "\n", "utf-8")


@cache
def weights_for(language: str) -> Weights:
    """The weights under "other" know no words, and so suit any language."""
    stored = json.loads(FILE.read_bytes())
    return Weights(**stored.get(language, stored["other"]))
