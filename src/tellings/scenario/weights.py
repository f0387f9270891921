"""Weights files: safetensors, which holds only numbers, with one JSON note on what they are for."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from tellings.core.errors import ModelError, UsageError
from tellings.models.arrays import Floats
from tellings.models.catalogue import ENCODER, INFERENCE
from tellings.scenario.option_names import MODELS, TRAINABLE
from tellings.scenario.weight_shapes import shapes_of

SHIPPED = Path(__file__).parents[1] / "weights"
FORMAT = 1
NOTE = "tellings-scenario"
MAX_BYTES = 100_000_000


@dataclass(frozen=True)
class ScenarioModel:
    kind: str
    weights: Mapping[str, Floats]
    version: str = "untrained"
    judged: bool = False  # whether the shipped `camps` weights and rereading were fitted to it


def load_model(name: str | Path) -> ScenarioModel:
    """A model by one of the names in MODELS, or from a file."""
    if name in TRAINABLE:
        return _shipped(str(name))
    if name in MODELS:
        return ScenarioModel(str(name), {}, str(name))
    if not Path(name).is_file():
        raise UsageError(
            f"There is no model or weights file {str(name)!r}. Choose from {', '.join(MODELS)}, "
            "or give a file made by `tellings train scenario`."
        )
    return _read(Path(name))


@cache
def _shipped(kind: str) -> ScenarioModel:
    return replace(_read(SHIPPED / f"scenario-{kind}.safetensors"), judged=kind == "default")


def to_bytes(model: ScenarioModel) -> bytes:
    note = {"format": FORMAT, "kind": model.kind, **_pretrained(model.kind)}
    tensors = {name: np.ascontiguousarray(array) for name, array in model.weights.items()}
    return save(tensors, {NOTE: json.dumps(note)})


def _pretrained(kind: str) -> dict[str, str]:
    return {m.role: m.version for m in ((ENCODER, INFERENCE) if kind == "default" else (ENCODER,))}


def _read(path: Path) -> ScenarioModel:
    def refuse(cause: str) -> ModelError:
        return ModelError(
            f"Cannot use {path} as a scenario model: {cause}. "
            "Make one with `tellings train scenario`."
        )

    if path.stat().st_size > MAX_BYTES:
        raise refuse(f"it is larger than the limit of {MAX_BYTES // 10**6} MB")
    try:
        with safe_open(path, "numpy") as file:
            note = json.loads((file.metadata() or {}).get(NOTE, "null"))
            names = file.keys()
            weights = {name: file.get_tensor(name).astype(np.float32) for name in names}
    except (SafetensorError, ValueError, TypeError, RecursionError):
        raise refuse("it is not a whole safetensors file (pickles are never loaded)") from None
    if not isinstance(note, dict) or note.get("kind") not in TRAINABLE:
        raise refuse("it holds weights for something else")
    if note.get("format") != FORMAT:
        raise refuse(f"its format is {note.get('format')}, and this release reads {FORMAT}")
    for role, version in _pretrained(note["kind"]).items():
        if note.get(role) != version:
            raise refuse(f"it was trained on the {role} model {note.get(role)}, not {version}")

    probes = weights["probes"].shape[-1:] if "probes" in weights else ()
    layers = sum(name.endswith("update.bias") for name in weights)
    wanted = shapes_of(note["kind"], probes=probes[0] if probes else 0, camp_layers=layers)
    for name in sorted(wanted.keys() | weights.keys()):
        found = weights[name].shape if name in weights else None
        if found != wanted.get(name):
            raise refuse(f"the shape of {name!r} is {found}, not {wanted.get(name)}")
        if not np.isfinite(weights[name]).all():
            raise refuse(f"{name!r} holds values that are not finite")
    digest = sha256(path.read_bytes()).hexdigest()[:12]
    return ScenarioModel(note["kind"], weights, f"{note['kind']}@{digest}")
