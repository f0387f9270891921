"""Putting any sentences in reading order, by the default model."""

from collections.abc import Sequence

from tellings.models.runtime import Models
from tellings.scenario.inputs import encode
from tellings.scenario.scorers import in_order, links_of
from tellings.scenario.weights import load_model


def reading_order(models: Models, texts: Sequence[str]) -> list[int]:
    if len(texts) < 2:
        return list(range(len(texts)))
    model = load_model("default")
    models.uses("default scenario", model.version)
    sentences = encode(models, texts)
    return in_order(model, sentences, links_of(model, sentences), range(len(texts)))
