"""A mixture's sentences as the arrays that models take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tellings.models.arrays import Floats, unit
from tellings.models.runtime import Models
from tellings.scenario.pair_features import pair_cues
from tellings.scenario.stance import stance_width
from tellings.scenario.surface_features import SurfaceFeatures, wording_of


@dataclass(frozen=True, eq=False)
class Encoded:
    text: str
    vector: Floats
    word_sum: Floats  # at unit length, so that long sentences do not outshout short ones

    @cached_property
    def wording(self) -> SurfaceFeatures:
        return wording_of(self.text)


def encode(models: Models, texts: Sequence[str]) -> list[Encoded]:
    rows = zip(texts, models.encode(texts), unit(models.word_sums(texts)), strict=True)
    return [Encoded(*row) for row in rows]


def paper_inputs(sentences: Sequence[Encoded]) -> dict[str, Floats]:
    return {
        "vectors": np.stack([sentence.vector for sentence in sentences]),
        "word_sums": np.stack([sentence.word_sum for sentence in sentences]),
    }


def default_inputs(
    sentences: Sequence[Encoded], tables: Mapping[str, Floats], stance: Floats | None
) -> dict[str, Floats]:
    """`tables` holds the model's fixed weights. Without `stance`, no sentence leans either way."""
    if stance is None:
        stance = np.zeros((len(sentences), stance_width(tables["probes"].shape[1])), np.float32)
    basic, wordings = paper_inputs(sentences), [sentence.wording for sentence in sentences]
    return {
        **basic,
        "surface": np.stack([wording.surface for wording in wordings]),
        "cues": pair_cues(basic["vectors"], basic["word_sums"], wordings, tables["rarity"]),
        "stance": stance,
    }
