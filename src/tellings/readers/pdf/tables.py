"""Telling a table, which is read row by row, from columns of prose."""

import re
from bisect import bisect
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from tellings.readers.pdf.layout import WordRow, rows_of

_FIGURE = re.compile(r"(?:[^\W\d]{0,9}\.? ?)?[^\w]*\d[\d\W]*(?:[^\W\d]{1,9}[\d\W]*)?")
# What stands before an item of a list, a speaker's words or a mail's header.
LABEL = re.compile(r"\W|\(?\w{1,4}[.)]|[QA]|\d{1,3}|\d+(?:\.\d+)+\.?|.*:")
_TALLEST_ROW = 12  # lines; beyond that it is text with notes beside it
_NAME_WORDS = 6  # in a first cell, as a rule

_Cells = list[WordRow]  # the words of a row, by column


class PdfTable(NamedTuple):
    start: int  # among the rows that were given
    end: int
    rows: list[list[WordRow]]  # each as the lines of its cells, with a bar between two cells


def table_in(rows: list[WordRow], gutter: float, size: float) -> PdfTable | None:
    """The table, if these rows with a blank strip through them at `gutter` hold one."""
    across = [n for n, row in enumerate(rows) if row[0].left < gutter <= row[-1].left]
    if len(across) < 2 or _is_prose([rows[n] for n in across], gutter):
        return None
    edges = _edges([rows[n] for n in across], size)
    if not edges:
        return None
    start, end = _extent(rows, across[0], across[-1] + 1, edges[0], size)
    grid = [_cells(row, edges) for row in rows[start:end]]
    full = (grid[n - start] for n in across)
    columns = [[_text(cell) for cell in column if cell] for column in zip(*full, strict=True)]
    figures = [n for n, column in enumerate(columns) if n and _mostly(_FIGURE, column)]
    if figures:
        if 2 * sum(cell.endswith(":") for cell in columns[0]) > len(columns[0]):
            return None
    elif sum(not _mostly(LABEL, column) for column in columns) < 2:
        return None
    for records in (_as_written(grid), _as_shown(grid, figures)):
        if records and _are_records(records, bool(figures)):
            return PdfTable(start, end, [_lines(record) for record in records])
    return None


def _is_prose(rows: list[WordRow], gutter: float) -> bool:
    """Whether sentences run down the rows, or the strip is a justified line's wide spaces."""
    carried = sum(row[0].text[0].islower() for row in rows)
    counted = sum(any(word.text[-1].isdigit() for word in row[1:]) for row in rows)
    if 3 * carried > len(rows) > 3 * counted:
        return True
    even = 0
    for row in rows:
        spaces = {b.left: b.left - a.right for a, b in pairwise(row) if not b.attached}
        strip = next((space for left, space in spaces.items() if left >= gutter), 0)
        even += (
            len(spaces) > 1
            and 0 < strip < min(1.1 * min(spaces.values()), 4 * row[0].size)
            and max(spaces.values()) < 1.1 * strip
        )
    return 2 * even > len(rows)


def _edges(rows: list[WordRow], size: float) -> list[float]:
    """The middles of the strips that are blank in all the rows, or in all below a heading."""
    found: list[float] = []
    for part in (rows, rows[1:]) if len(rows) > 2 else (rows,):
        spans = sorted((word.left, word.right) for row in part for word in row)
        reach = accumulate((right for _, right in spans), max)
        gaps = zip(reach, (left for left, _ in spans[1:]), strict=False)
        found = max(found, [(a + b) / 2 for a, b in gaps if b - a > 0.7 * size], key=len)
    return found


def _extent(rows: list[WordRow], start: int, end: int, edge: float, size: float) -> tuple[int, int]:
    """With the lines above and below that belong to a cell of the first or the last row."""
    earliest = min(word.order for word in rows[start])
    latest = max(word.order for word in rows[end - 1])
    while start and earliest < rows[start - 1][0].order < latest:
        start -= 1
    while end < len(rows) and rows[end][0].baseline - rows[end - 1][0].baseline < 1.6 * size:
        head = rows[end][0]
        if head.left < edge and not earliest < head.order < latest:
            break
        end += 1
    return start, end


def _cells(row: WordRow, edges: list[float]) -> _Cells:
    cells: _Cells = [[] for _ in range(len(edges) + 1)]
    column = bisect(edges, row[0].left)
    for before, word in pairwise([row[0], *row]):
        if word.left - before.right > 0.65 * word.size:  # else a heading runs across the columns
            column = bisect(edges, word.left)
        cells[column].append(word)
    return cells


def _text(cell: WordRow) -> str:
    return " ".join(word.text for word in cell)


def _mostly(pattern: re.Pattern[str], column: list[str]) -> bool:
    """Whether the cells are of this kind. The first may be a heading."""
    fitting = [len(cell) < 40 and bool(pattern.fullmatch(cell)) for cell in column]
    return (bool(column) and all(fitting)) or (
        sum(fitting[1:]) >= 0.7 * len(fitting[1:]) and sum(fitting) > 1
    )


def _as_written(grid: list[_Cells]) -> list[_Cells]:
    """The table's rows by the order of the file, which holds one cell after the other."""
    orders = [[word.order for cell in cells for word in cell] for cells in grid]
    latest = list(accumulate(map(max, orders), max))
    earliest = list(accumulate(map(min, reversed(orders)), min))[::-1]
    cuts = [n for n in range(1, len(grid)) if latest[n - 1] < earliest[n]]
    parts = [_merged(grid[a:b]) for a, b in pairwise([0, *cuts, len(grid)])]
    carried = [_is_overflow(part) for part in parts]
    # A sentence that goes on at the left margin started after a label, and is in no cell.
    if any(overflows and part[0] for overflows, part in zip(carried, parts, strict=True)):
        return []
    return _joined(parts, carried)


def _as_shown(grid: list[_Cells], figures: list[int]) -> list[_Cells]:
    """The rows of a table that was written column by column, or scanned. Figures mark them."""
    if not figures:
        short = all(len(cell) <= 3 for cells in grid for cell in cells)
        return grid if short and len(grid) > 2 and all(map(all, grid)) else []
    bare = [not any(cells[n] for n in figures) for cells in grid]
    # Prose beside a table has more lines than the table has figures.
    if any(len(cell) > _NAME_WORDS and cell[0].text[0].islower() for cell, *_ in grid):
        return []
    carried = [not cells[0] or cells[0][0].text[0].islower() for cells in grid]
    return _joined(grid, [a and b for a, b in zip(bare, carried, strict=True)])


def _is_overflow(cells: _Cells) -> bool:
    """Whether it is only a further line of the cells above."""
    filled = [cell for cell in cells if cell]
    if all(cell[0].text[0].islower() for cell in filled) and len(filled) < len(cells):
        return True
    return not cells[0] and len(filled) == 1


def _joined(parts: list[_Cells], carried: list[bool]) -> list[_Cells]:
    starts = [n for n in range(len(parts)) if n == 0 or not carried[n]]
    return [_merged(parts[a:b]) for a, b in pairwise([*starts, len(parts)])]


def _merged(grid: list[_Cells]) -> _Cells:
    return [[word for cell in column for word in cell] for column in zip(*grid, strict=True)]


def _are_records(records: list[_Cells], has_figures: bool) -> bool:
    full = [cells for cells in records if sum(map(bool, cells)) > 1]
    if len(full) < max(2, len(records) / 2):
        return False
    if any(len({w.baseline for w in cell}) > _TALLEST_ROW for cells in records for cell in cells):
        return False
    if has_figures:
        return all(len(rows_of(cells[0])) <= _TALLEST_ROW / 2 for cells in records)
    if median(len(cells[0]) for cells in full) > _NAME_WORDS:
        return False
    # Some files hold columns of prose line by line. Their sentences run on downwards.
    carried = sum(bool(cells[0]) and cells[0][0].text[0].islower() for cells in full)
    return 4 * carried < len(full)


def _lines(record: _Cells) -> list[WordRow]:
    cells = [rows_of(cell) for cell in record if not all(word.struck for word in cell)]
    for cell in cells[:-1]:
        if (last := cell[-1][-1]).text.endswith(":"):
            continue  # a form's label, which its value follows
        left = last.right + last.size
        cell[-1].append(last._replace(text="|", left=left, right=left, struck=False, order=-2))
    return [line for cell in cells for line in cell]
