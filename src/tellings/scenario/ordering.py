"""Putting sentences in reading order."""

from collections.abc import Sequence

from tellings.models.arrays import Floats


def reading_order(texts: Sequence[str], vectors: Floats) -> list[int]:
    return list(range(len(texts)))
