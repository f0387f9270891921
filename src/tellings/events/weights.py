"""What `tellings.training.events` fits, and the file that it ships in."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from tellings.events.pairs import FEATURES
from tellings.models.learned import Learned, shipped


@dataclass(frozen=True, slots=True)
class EventWeights:
    """`usual` gives the share of news articles that hold each common term, `pairs` the weight of
    each feature of a pair, and `cut` the least mean probability that joins two groups.
    """

    usual: Mapping[str, float]
    pairs: Mapping[str, float]
    cut: float


def pack(by_language: Mapping[str, EventWeights]) -> Learned:
    """The terms are stored as lines of UTF-8."""
    arrays: dict[str, np.ndarray] = {}
    for language, weights in by_language.items():
        arrays |= {
            f"{language}.terms": np.frombuffer("\n".join(weights.usual).encode(), np.uint8),
            f"{language}.shares": np.array(list(weights.usual.values()), float),
            f"{language}.pairs": np.array([weights.pairs[name] for name in FEATURES]),
            f"{language}.cut": np.array([weights.cut]),
        }
    return Learned(arrays)


def unpack(learned: Learned, language: str) -> EventWeights:
    """The weights under "other" know no words, and so suit any language."""
    name = language if f"{language}.cut" in learned.arrays else "other"
    terms = learned[f"{name}.terms"].tobytes().decode().splitlines()
    return EventWeights(
        usual=dict(zip(terms, learned[f"{name}.shares"].tolist(), strict=True)),
        pairs=dict(zip(FEATURES, learned[f"{name}.pairs"].tolist(), strict=True)),
        cut=learned[f"{name}.cut"].item(),
    )


@cache
def weights_for(language: str) -> EventWeights:
    return unpack(shipped("events"), language)
