"""Telling whether a file is still the one that was read."""

import hashlib
import time
from pathlib import Path

# File times can be this coarse, so a file this young may change again without its times moving.
_SETTLED_NS = 2_000_000_000


def stamp(path: Path) -> str:
    """A cheap sign of change, or "" where only the content can tell."""
    try:
        stat = path.stat()
    except OSError:
        return ""
    if 0 <= time.time_ns() - stat.st_ctime_ns < _SETTLED_NS:
        return ""
    return f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"


def digest(path: Path) -> str:
    """The content's SHA-256, or "" for anything but a readable file."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""
