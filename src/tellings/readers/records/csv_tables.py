"""Finding the delimiter and the header of a CSV or TSV file, and reading its rows."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from tellings.core import limits
from tellings.readers.metadata import field_name
from tellings.readers.options import SkippedError, UnreadableError

_DELIMITERS = ",\t;|"
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 60
_HEADER_WITHIN = 25
_NAME_WORDS = 6  # at most, in a column's name


class CsvRow(NamedTuple):
    line: int
    cells: list[str]
    unclosed: bool = False  # a quotation mark opens a cell and does not close it


class CsvTable(NamedTuple):
    header: list[str]
    rows: Iterator[CsvRow]
    delimiter: str


def read_table(lines: Iterator[str], expected: Collection[str], *, tabs: bool = False) -> CsvTable:
    """The header is the first row with one of the `expected` names, or else the first full row."""
    sample, size = [], 0
    for line in lines:
        sample.append(line)
        if (size := size + len(line)) > _SAMPLE_CHARACTERS:
            break
    delimiters = "\t,;|" if tabs else _DELIMITERS
    if sample and (declared := re.fullmatch(r'"?sep=(.)"?\s*', sample[0], re.IGNORECASE)):
        delimiters, sample[0] = declared[1], "\n"
    layouts = {
        d: _header(list(islice(_rows(sample, d), _SAMPLE_ROWS)), expected) for d in delimiters
    }
    delimiter = max(delimiters, key=lambda d: layouts[d][0])
    rows = _rows(chain(sample, lines), delimiter)
    header = next(islice(rows, layouts[delimiter][1], None), None)
    if header is None:
        raise SkippedError("The table is empty.")
    if len(header.cells) > limits.COLUMNS:
        raise UnreadableError(f"It has more than the limit of {limits.COLUMNS:,} columns.")
    return CsvTable([name.strip() for name in header.cells], rows, delimiter)


def _header(
    rows: list[CsvRow], expected: Collection[str]
) -> tuple[tuple[bool, bool, float, int], int]:
    """How well the rows make a table, and which is the header."""
    if not rows:
        return (False, False, 0, 0), 0
    top = rows[:_HEADER_WITHIN]
    filled = [sum(bool(cell.strip()) for cell in row.cells) for row in rows]
    usual = sorted(filled)[len(filled) // 2]
    full = next((n for n in range(len(top)) if filled[n] >= usual), 0)
    named = [
        n
        for n, row in enumerate(top)
        if any(len(cell) < 200 and field_name(cell) in expected for cell in row.cells)
        # A record may have "speech" or "article" as a value.
        and (n <= full or not any(map(_is_sentence, row.cells)))
    ]
    index = next((n for n in named if filled[n] >= usual), named[0] if named else full)
    width = len(rows[index].cells)
    regular = sum(len(row.cells) == width for row in rows[index:]) / len(rows[index:])
    return (bool(named), width > 1, regular, width), index


def _is_sentence(cell: str) -> bool:
    return cell.count(" ") >= _NAME_WORDS or (" " in cell and cell.rstrip().endswith((".", "!")))


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[CsvRow]:
    """The rows that are not blank. One whose quotation marks do not pair costs only its line."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_BYTES))
    source = iter(lines)
    again: list[str] = []  # lines to read once more, last first
    taken: list[str] = []

    def feed() -> Iterator[str]:
        size = 0
        while line := again.pop() if again else next(source, ""):
            size = size + len(line) if taken else len(line)
            taken.append(line)
            if size > limits.RECORD_BYTES:
                raise UnreadableError(
                    f"The row at line {number:,} is longer than the limit of "
                    f"{limits.megabytes(limits.RECORD_BYTES)}. Look for an unclosed quotation mark."
                )
            yield line

    number, reread = 1, 0
    reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        taken.clear()
        try:
            row = CsvRow(number, next(reader))
        except StopIteration:
            return
        except csv.Error:
            if (reread := reread + len(taken)) > 10 * (number + len(taken)) + 100_000:
                raise UnreadableError(
                    f"Its quotation marks do not pair, as at line {number:,}. Export it again."
                ) from None
            again.extend(reversed(taken[1:]))
            del taken[1:]
            # Most TSV files use no quoting, so their quotation marks are the writer's.
            row = CsvRow(number, taken[0].rstrip("\n").split(delimiter), delimiter != "\t")
            reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True)
        number += len(taken)
        if any(cell.strip() for cell in row.cells):
            yield row
