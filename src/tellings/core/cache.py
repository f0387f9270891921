"""The protocol for keeping model outputs between questions."""

from collections.abc import Mapping, Sequence
from typing import Protocol


class Cache(Protocol):
    """Bytes by a 16-byte key. Safe to share between threads. A write that fails is dropped."""

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        """The values of those keys that are present."""

    def put(self, values: Mapping[bytes, bytes]) -> None: ...


class MemoryCache:
    """A cache for work that has no library to keep it in."""

    def __init__(self) -> None:
        self._values: dict[bytes, bytes] = {}

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        return {key: self._values[key] for key in keys if key in self._values}

    def put(self, values: Mapping[bytes, bytes]) -> None:
        self._values.update(values)
