"""Telling whether a file is still the one that was read."""

import hashlib
import time
from functools import cached_property
from pathlib import Path

# File times can be this coarse, so a file this young may change again without its times moving.
_SETTLED_NS = 2_000_000_000
_CHEAP_BYTES = 50_000_000


def stamp(path: Path) -> str:
    """A cheap sign of change, or "" where only the content can tell."""
    found = _size_and_times(path)
    if found is None or 0 <= time.time_ns() - found[2] < _SETTLED_NS:
        return ""
    return " ".join(map(str, found))


def digest(path: Path) -> str:
    """The content's SHA-256, or "" for anything but a readable file."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


class Digester:
    """Hashes a file when first asked, so that a huge one that is refused at once costs nothing."""

    def __init__(self, path: Path) -> None:
        self._path, self._before = path, _size_and_times(path)
        self.is_cheap = self._before is None or self._before[0] <= _CHEAP_BYTES

    @cached_property
    def digest(self) -> str:
        """Of the content that the file had when this was made. Unknowable if it has changed."""
        found = digest(self._path)
        return found if _size_and_times(self._path) == self._before else ""


def _size_and_times(path: Path) -> tuple[int, int, int] | None:
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
