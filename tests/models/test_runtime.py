import socket

import numpy as np

from tellings.core.cache import MemoryCache
from tellings.models.runtime import READING, Models

TEXTS = ["The dam held.", "Rain fell for nine days across the whole of the upper valley.", ""]


def test_a_result_depends_on_neither_cache_nor_company():
    together = Models(cache := MemoryCache())
    first = together.encode(TEXTS)
    alone = np.vstack([Models(MemoryCache()).encode([text]) for text in TEXTS])
    again = Models(cache)
    assert np.array_equal(first, alone)
    assert np.array_equal(first, again.encode(TEXTS))
    assert (together.computed["encoder"], again.computed["encoder"]) == (3, 0)


def test_a_pair_is_not_confused_with_its_reverse_or_another_split(models):
    pairs = [("a dog ran", "it"), ("it", "a dog ran"), ("a dog", "ran it")]
    assert len({row.tobytes() for row in models.read(pairs)}) == 3


def test_no_input_gives_an_empty_array_and_uses_no_model():
    models = Models(MemoryCache())
    shapes = [models.encode([]).shape, models.rerank([]).shape, models.read([]).shape]
    assert shapes == [(0, 384), (0,), (0, 3 + READING)]
    assert models.versions() == {}


def test_odd_text_is_encoded(models):
    odd = ["lone \ud800 half", "nul \0", "[SEP] [CLS]", "x" * 1_000_000]
    assert np.isfinite(models.encode(odd)).all()
    assert np.isfinite(models.read([(text, text) for text in [*odd, ""]])).all()


def test_installed_models_touch_no_network(models, monkeypatch):
    models.encode(["install"]), models.rerank([("a", "b")]), models.read([("a", "b")])
    monkeypatch.setattr("tellings.models.network._loaded", {})
    monkeypatch.delattr(socket, "socket")
    fresh = Models(MemoryCache())
    fresh.encode(["c"]), fresh.rerank([("c", "d")]), fresh.read([("c", "d")])
    assert sum(fresh.computed.values()) == 3
