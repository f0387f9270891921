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
    """Three looks at whether a passage belongs in the outline, and two at which heading.

    `useful` picks what a report shows. A file without it is used with the shipped one.
    """

    words: FeedForward
    words_again: FeedForward
    meaning: FeedForward
    prior: np.ndarray
    heading: FeedForward
    heading_again: FeedForward
    useful: FeedForward | None = None

    @property
    def version(self) -> str:
        return f"learned@{sha256(self.to_bytes()).hexdigest()[:12]}"

    def to_bytes(self) -> bytes:
        tensors = {"outline_format": np.array([FORMAT]), "prior": self.prior.astype(np.float16)}
        for name in (*_NETWORKS, "useful") if self.useful else _NETWORKS:
            for part in fields(FeedForward):
                tensors[f"{name}.{part.name}"] = getattr(getattr(self, name), part.name)
        return safetensors.numpy.save({k: np.ascontiguousarray(v) for k, v in tensors.items()})


@cache
def shipped_weights() -> Weights:
    return _build(safetensors.numpy.load_file(SHIPPED))


def shipped_usefulness() -> FeedForward:
    return _network(safetensors.numpy.load_file(SHIPPED), "useful")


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
    if not any(name.startswith("useful.") for name in tensors):
        layout = {name: like for name, like in layout.items() if not name.startswith("useful.")}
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
    names = (*_NETWORKS, "useful") if "useful.mean" in tensors else _NETWORKS
    networks = {name: _network(tensors, name) for name in names}
    return Weights(prior=tensors["prior"].astype(np.float32), **networks)


def _network(tensors: dict[str, np.ndarray], name: str) -> FeedForward:
    return FeedForward(*(tensors[f"{name}.{part.name}"] for part in fields(FeedForward)))
