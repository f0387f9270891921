"""Opening a file, compressed or not, within the limits."""

import bz2
import gzip
import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from tellings.core import limits
from tellings.readers.decoding import Decoder
from tellings.readers.options import SkippedError, UnreadableError

SAMPLE_BYTES = 1 << 16
COMPRESSED = (".gz", ".bz2", ".xz")
SAVE_AGAIN = "Save the file again, or as text."
Stream = io.BufferedReader


class _Expanding(io.RawIOBase):
    """A decompressed stream that stops once it has grown too much."""

    def __init__(self, expanded: io.BufferedIOBase, packed: IO[bytes]) -> None:
        self._expanded, self._packed, self._size = expanded, packed, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._expanded.readinto(buffer)
        self._size += count
        check_expansion(self._size, self._packed.tell())
        return count


def check_expansion(expanded: int, packed: int) -> None:
    if expanded > max(limits.EXPANSION_FREE_BYTES, limits.EXPANSION * packed):
        raise UnreadableError(
            f"It expands to more than {limits.EXPANSION} times its size, which is the limit. "
            "If it is a real document, unpack it or save it as text."
        )


@contextmanager
def opened(path: Path) -> Iterator[Stream]:
    """The file's bytes, decompressed. Any failure while it is open is reported with its path."""
    try:
        with path.open("rb", buffering=0) as file, decompressed(file) as stream:
            yield stream
    except UnreadableError as error:
        raise type(error)(error.reason, path) from None
    except OSError as error:
        raise UnreadableError(explain(error), path) from None


@contextmanager
def decompressed(raw: Any) -> Iterator[Stream]:
    """A stream whose first `peek` shows SAMPLE_BYTES."""
    try:
        stream = _expanded(io.BufferedReader(raw, SAMPLE_BYTES))
        if not stream.peek(1):
            raise SkippedError("The file is empty.")
        yield stream
    except (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, zipfile.BadZipFile):
        reason = "The compressed data is damaged or cut short. Get a complete copy."
        raise UnreadableError(reason) from None


def explain(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "There is no such file or folder. Check the path."
    if isinstance(error, PermissionError):
        return "Permission to read it is denied. Change its permissions or copy it."
    if isinstance(error, IsADirectoryError):
        return "It is a folder. Give a file."
    return f"It cannot be read ({error.strerror or error}). Check the file and its disk."


def parser_failure(error: Exception) -> str:
    """The reason to give for an error that no reader foresaw."""
    if isinstance(error, MemoryError):
        limit = limits.megabytes(limits.PARSER_MEMORY_BYTES)
        return f"Its parser needs more than the limit of {limit} of memory. Split it."
    cause = f"{type(error).__name__}: {ascii(str(error))[1:-1][:200]}"
    return f"Its parser failed ({cause}). {SAVE_AGAIN}"


def _expanded(file: Stream) -> Stream:
    start = file.peek(10)
    expanded: io.BufferedIOBase
    if start.startswith(b"\x1f\x8b"):
        expanded = gzip.GzipFile(fileobj=file)
    elif start.startswith(b"BZh") and start[4:10] == b"1AY&SY":
        expanded = bz2.BZ2File(file)
    elif start.startswith(b"\xfd7zXZ\0"):
        expanded = lzma.LZMAFile(file)  # noqa: SIM115 (closed with the file beneath it)
    else:
        return file
    return io.BufferedReader(_Expanding(expanded, file), SAMPLE_BYTES)


def read_whole(stream: Stream, limit: int, advice: str = "Split it into smaller files.") -> bytes:
    """All the bytes, if there are at most `limit`."""
    refusal = UnreadableError(f"It is larger than the limit of {limits.megabytes(limit)}. {advice}")
    if isinstance(stream.raw, io.FileIO) and os.fstat(stream.fileno()).st_size > limit:
        raise refusal
    whole = io.BytesIO()
    while chunk := stream.read(1 << 18):
        whole.write(chunk)
        if whole.tell() > limit:
            raise refusal
    return whole.getvalue()


def lines_of(stream: Stream) -> Iterator[str]:
    return Decoder().lines(stream)
