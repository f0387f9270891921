"""Finding damage in tantivy's files, which it would read without complaint or panic on."""

import json
import struct
import zlib
from pathlib import Path

_PARTS = ("term", "idx", "pos", "fast", "fieldnorm", "store")
_TAIL = struct.Struct("<II")  # the footer's length, and a magic number
_MAGIC = 1337
_CHUNK = 1 << 20

# On opening, files are summed, smallest first, until this many bytes are read.
QUICK_BYTES = 64 << 20


def is_intact(folder: Path, *, thorough: bool = False) -> bool:
    """Whether every segment's files are present, whole, and match their own checksums."""
    try:
        meta = folder / "meta.json"
        committed = meta.stat().st_mtime_ns
        stems = [
            s["segment_id"].replace("-", "") for s in json.loads(meta.read_bytes())["segments"]
        ]
        files = [folder / f"{stem}.{part}" for stem in stems for part in _PARTS]
        summed = 0
        for path in sorted(files, key=lambda path: path.stat().st_size):
            stat = path.stat()
            summed += stat.st_size
            suspect = thorough or summed <= QUICK_BYTES or stat.st_mtime_ns > committed
            if not _is_whole(path, stat.st_size, check_sum=suspect):
                return False
    except (OSError, ValueError, KeyError, TypeError, AttributeError, struct.error):
        return False
    return True


def _is_whole(path: Path, size: int, *, check_sum: bool) -> bool:
    with path.open("rb") as file:
        file.seek(size - _TAIL.size)
        length, magic = _TAIL.unpack(file.read())
        if magic != _MAGIC:
            return False
        left = size - _TAIL.size - length
        file.seek(left)
        expected = json.loads(file.read(length))["crc"]
        if not check_sum:
            return True
        file.seek(0)
        crc = 0
        while chunk := file.read(min(left, _CHUNK)):
            crc, left = zlib.crc32(chunk, crc), left - len(chunk)
        return bool(crc == expected)
