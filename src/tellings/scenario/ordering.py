"""Putting any sentences in reading order, by the default model."""

from collections.abc import Sequence

from tellings.models.runtime import Models
from tellings.scenario.inputs import encode
from tellings.scenario.scorers import in_order, links_of
from tellings.scenario.weights import load_model


def reading_order(models: Models, texts: Sequence[str]) -> list[int]:
    if len(texts) < 2:
        return list(range(len(texts)))
    return in_order(links_of(load_model("default"), encode(models, texts)), range(len(texts)))
