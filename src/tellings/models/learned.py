"""The small models that ship in the package: named arrays and networks in a safetensors file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

import numpy as np
import safetensors.numpy

from tellings.core.errors import ModelError
from tellings.models.feed_forward import FeedForward

SHIPPED = Path(__file__).parents[1] / "weights"


@dataclass(frozen=True, eq=False)
class Learned:
    arrays: Mapping[str, np.ndarray] = field(default_factory=dict)
    _parts: dict[str, "Learned"] = field(default_factory=dict, init=False, repr=False)

    def __getitem__(self, name: str) -> np.ndarray:
        return self.arrays[name]

    def network(self, name: str) -> FeedForward:
        return FeedForward(*(self.arrays[f"{name}.{part.name}"] for part in fields(FeedForward)))

    def part(self, name: str) -> "Learned":
        """What was added under a name."""
        if name not in self._parts:
            own = (key for key in self.arrays if key.startswith(f"{name}."))
            self._parts[name] = Learned({key[len(name) + 1 :]: self.arrays[key] for key in own})
        return self._parts[name]

    def plus(self, **parts: "np.ndarray | FeedForward | Learned") -> "Learned":
        arrays = dict(self.arrays)
        for name, part in parts.items():
            if isinstance(part, FeedForward):
                arrays |= {f"{name}.{f.name}": getattr(part, f.name) for f in fields(FeedForward)}
            elif isinstance(part, Learned):
                arrays |= {f"{name}.{key}": array for key, array in part.arrays.items()}
            else:
                arrays[name] = part
        return Learned({name: np.ascontiguousarray(a, np.float32) for name, a in arrays.items()})

    def to_bytes(self) -> bytes:
        return safetensors.numpy.save(dict(self.arrays))

    @cached_property
    def version(self) -> str:
        return f"learned@{sha256(self.to_bytes()).hexdigest()[:12]}"


@cache
def shipped(name: str) -> Learned:
    path = SHIPPED / f"{name}.safetensors"
    try:
        return Learned(safetensors.numpy.load_file(path))
    except (OSError, safetensors.SafetensorError) as error:
        raise ModelError(f"Cannot read {path} ({error}). Install Tellings again.") from error
