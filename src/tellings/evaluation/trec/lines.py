"""The line-based files of TREC, with a number for every line."""

from collections.abc import Generator
from pathlib import Path

from tellings.core.errors import InputError
from tellings.readers.files import lines_of, opened

# A run or qrels file is held in memory whole.
MAX_LINES = 5_000_000
MAX_CHARACTERS = 800_000_000


def numbered_lines(path: Path) -> Generator[tuple[int, str], None, None]:
    """The lines that are not blank, without their ends. The file may be compressed."""
    size = 0
    with opened(path) as stream:
        for number, line in enumerate(lines_of(stream), 1):
            size += len(line)
            if number > MAX_LINES or size > MAX_CHARACTERS:
                raise InputError(
                    f"{path} is past the limit of {MAX_LINES:,} lines or {MAX_CHARACTERS:,} "
                    "characters. Split it by topic, or cut its rankings shorter."
                )
            if "\0" in line:
                raise InputError(f"{path}, line {number}, is not text. Check that it is the file.")
            if line.strip():
                yield number, line.rstrip("\n")


def some_of(items: list[str], shown: int = 5) -> str:
    """The first few of a list for a message, and how many more there are."""
    more = f"; and {len(items) - shown:,} more" if len(items) > shown else ""
    return "; ".join(item[:300] for item in items[:shown]) + more
