"""The learned ranker's parameters, and their file."""

from dataclasses import dataclass, fields
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError

from tellings.core.errors import InputError
from tellings.models.feed_forward import FeedForward

SHIPPED = Path(__file__).parents[2] / "weights" / "outline.safetensors"
# Raise it when a feature changes its meaning or its place.
FORMAT = 1
_MAX_BYTES = 20_000_000
_NETWORKS = ("words", "words_again", "meaning", "heading", "heading_again")


@dataclass(frozen=True, slots=True)
class Weights:
    """Three looks at whether a passage belongs in the outline, and two at which heading."""

    words: FeedForward
    words_again: FeedForward
    meaning: FeedForward
    prior: np.ndarray
    heading: FeedForward
    heading_again: FeedForward

    @property
    def version(self) -> str:
        return f"learned@{sha256(self.to_bytes()).hexdigest()[:12]}"

    def to_bytes(self) -> bytes:
        tensors = {"outline_format": np.array([FORMAT]), "prior": self.prior.astype(np.float16)}
        for name in _NETWORKS:
            for part in fields(FeedForward):
                tensors[f"{name}.{part.name}"] = getattr(getattr(self, name), part.name)
        return safetensors.numpy.save({k: np.ascontiguousarray(v) for k, v in tensors.items()})


@cache
def shipped_weights() -> Weights:
    return _build(safetensors.numpy.load_file(SHIPPED))


def load_weights(path: Path) -> Weights:
    """A user's file, which must have the shipped model's layout."""
    try:
        with Path(path).open("rb") as file:
            tensors = safetensors.numpy.load(file.read(_MAX_BYTES))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except (SafetensorError, KeyError, TypeError):
        tensors = {}
    layout = safetensors.numpy.load_file(SHIPPED)
    usable = all(
        name in tensors
        and (tensors[name].shape, tensors[name].dtype) == (like.shape, like.dtype)
        and np.isfinite(tensors[name]).all()
        for name, like in layout.items()
    )
    if not usable or tensors["outline_format"][0] != FORMAT:
        raise InputError(
            f"{path} is not an outline model that this version can use. "
            "Make one with `tellings train outline`."
        )
    return _build(tensors)


def _build(tensors: dict[str, np.ndarray]) -> Weights:
    networks = {
        name: FeedForward(*(tensors[f"{name}.{part.name}"] for part in fields(FeedForward)))
        for name in _NETWORKS
    }
    return Weights(prior=tensors["prior"].astype(np.float32), **networks)
