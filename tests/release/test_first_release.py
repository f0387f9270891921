"""All that release 47261ab offered and stored still works. It wrote the files in this folder."""

import gzip
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest
from release.surface import surface

from tellings.outline.learned.weights import load_weights
from tellings.scenario.weights import load_model

HERE = Path(__file__).parent


def test_no_name_argument_flag_route_or_key_has_gone():
    promised = set((HERE / "47261ab.txt").read_text("utf-8").splitlines())
    assert "tellings accounts --claim VALUE..." in promised
    assert sorted(promised - surface()) == []


def unpacked(name, folder):
    """Each weight counts up in eighths, over and over, so the files pack small."""
    path = folder / f"{name}.safetensors"
    path.write_bytes(gzip.decompress((HERE / f"format-1/{path.name}.gz").read_bytes()))
    return path


def is_whole(array):
    return array.size and np.array_equal(array.ravel(), (np.arange(array.size) % 7 + 1) / 8)


@pytest.mark.parametrize("kind", ["default", "pairwise", "comp", "comp-ins", "comp-ins-rn"])
def test_scenario_weights_open_whole(kind, tmp_path):
    model = load_model(unpacked(f"scenario-{kind}", tmp_path))
    assert model.kind == kind
    assert model.weights and all(map(is_whole, model.weights.values()))


def test_outline_weights_open_whole(tmp_path):
    weights = load_weights(unpacked("outline", tmp_path))
    assert is_whole(weights.prior)
    for name in ("words", "words_again", "meaning", "heading", "heading_again"):
        network = getattr(weights, name)
        assert all(is_whole(getattr(network, part.name)) for part in fields(network))
