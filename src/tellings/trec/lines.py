"""Reading the line-based files of TREC: plain or compressed, with a number for every line."""

import bz2
import codecs
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Generator
from pathlib import Path
from typing import IO, Any

from tellings.errors import InputError

MAX_LINE = 16_000_000
MAX_CHARACTERS = 1_000_000_000
MAX_LINES = 5_000_000

_OPENERS: dict[bytes, Callable[..., IO[bytes] | Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}


def numbered_lines(path: Path) -> Generator[tuple[int, str], None, None]:
    """The lines that are not blank, without their ends."""
    number = size = 0
    try:
        with path.open("rb") as raw, _decoded(raw) as file:
            while line := file.readline(MAX_LINE + 1):
                number, size = number + 1, size + len(line)
                if len(line) > MAX_LINE or size > MAX_CHARACTERS or number > MAX_LINES:
                    raise InputError(
                        f"{path} is too large: the limits are {MAX_LINES:,} lines, {MAX_LINE:,} "
                        f"characters a line and {MAX_CHARACTERS:,} in all. Split the file."
                    )
                if "\0" in line:
                    raise UnicodeError
                if line.strip():
                    yield number, line.rstrip("\n")
    except UnicodeError:
        raise InputError(
            f"{path} is not UTF-8 text. Check that it is the right file, or save it as UTF-8."
        ) from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"Cannot read {path}: {cause}. Check the path, and that the file is complete."
        ) from None


def _decoded(raw: io.BufferedReader) -> IO[str]:
    start = raw.peek(8)
    opener = next((o for magic, o in _OPENERS.items() if start.startswith(magic)), None)
    stream: Any = opener(raw) if opener else raw
    wide = stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return io.TextIOWrapper(stream, encoding="utf-16" if wide else "utf-8-sig")


def some_of(items: list[str], shown: int = 5) -> str:
    """The first few of a list for a message, and how many more there are."""
    more = f"; and {len(items) - shown:,} more" if len(items) > shown else ""
    return "; ".join(items[:shown]) + more
