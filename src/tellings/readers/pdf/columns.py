"""Reading order. A page is cut at its tallest gutter, and each part again, until none is left."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from tellings.readers.pdf.layout import WordRow, rows_of
from tellings.readers.pdf.tables import LABEL, table_in

# In multiples of the type size.
_NARROWEST_GUTTER = 0.7
_NARROWEST_COLUMN = 4
_DEEPEST = 40


class _Gutter(NamedTuple):
    first: int  # rows
    last: int
    left: float
    right: float


class ColumnBlock(NamedTuple):
    rows: list[WordRow]
    whole: bool = False  # the lines of one row of a table


def blocks_of(rows: list[WordRow], depth: int = 0) -> Iterator[ColumnBlock]:
    """Runs of rows within one column, in reading order."""
    if not rows:
        return
    size = median(word.size for row in rows for word in row)
    for gutter in _gutters(rows, size) if depth < _DEEPEST else []:
        within = rows[gutter.first : gutter.last + 1]
        if table := table_in(within, (gutter.left + gutter.right) / 2, size):
            yield from blocks_of(rows[: gutter.first + table.start], depth + 1)
            yield from (ColumnBlock(lines, whole=True) for lines in table.rows)
            yield from blocks_of(rows[gutter.first + table.end :], depth + 1)
            return
        if _parts_columns(rows, gutter, size):
            gutter = _trimmed(rows, _first_storey(rows, gutter))
            sides = _sides(rows, gutter)
            columns = (rows_of(word for row in side for word in row) for side in sides)
            for part in (rows[: gutter.first], *columns, rows[gutter.last + 1 :]):
                yield from blocks_of(part, depth + 1)
            return
    yield ColumnBlock(rows)


def _gutters(rows: list[WordRow], size: float) -> list[_Gutter]:
    """Blank strips with words on both sides, the tallest first."""
    gaps = [_gaps(row, _NARROWEST_GUTTER * size) for row in rows]
    found: list[_Gutter] = []
    for n, row_gaps in enumerate(gaps):
        found_here = [g for g in found[-200:] if g.last >= n]
        for left, right in row_gaps[1:-1]:
            if not any(left <= g.left and g.right <= right for g in found_here):
                found.append(_grown(gaps, _Gutter(n, n, left, right), _NARROWEST_GUTTER * size))
    # Columns whose baselines never meet leave no gap inside a row.
    for n, (above, below) in enumerate(pairwise(rows)):
        left, right = min(above[-1].right, below[-1].right), max(above[0].left, below[0].left)
        beside = below[0].baseline - above[0].baseline < 0.9 * size
        known = any(g.first <= n < g.last and left <= g.left <= right for g in found[-200:])
        if beside and right - left >= _NARROWEST_GUTTER * size and not known:
            found.append(_grown(gaps, _Gutter(n, n + 1, left, right), _NARROWEST_GUTTER * size))
    found.sort(key=lambda gutter: (gutter.first - gutter.last, gutter.left))
    return found[:100]


def _gaps(row: WordRow, narrowest: float) -> list[tuple[float, float]]:
    """The blank stretches of a row, with those before and after it."""
    gaps, edge, size = [], -float("inf"), 0.0
    for word in row:
        gap = word.left - edge
        if gap >= narrowest and gap >= _NARROWEST_GUTTER * min(word.size, size):
            gaps.append((edge, word.left))
        edge, size = max(edge, word.right), word.size
    return [*gaps, (edge, float("inf"))]


def _grown(gaps: list[list[tuple[float, float]]], seed: _Gutter, narrowest: float) -> _Gutter:
    first, last, left, right = seed
    for step in (1, -1):
        n = (last if step > 0 else first) + step
        while 0 <= n < len(gaps):
            shared = [(max(left, a), min(right, b)) for a, b in gaps[n]]
            wide = [(a, b) for a, b in shared if b - a >= narrowest]
            if not wide:
                break
            left, right = wide[-1]  # a column's left edge is the straight one
            first, last, n = min(first, n), max(last, n), n + step
    return _Gutter(first, last, left, right)


def _sides(rows: list[WordRow], gutter: _Gutter) -> tuple[list[WordRow], list[WordRow]]:
    within, middle = rows[gutter.first : gutter.last + 1], (gutter.left + gutter.right) / 2
    return (
        [[word for word in row if word.left < middle] for row in within],
        [[word for word in row if word.left >= middle] for row in within],
    )


def _parts_columns(rows: list[WordRow], gutter: _Gutter, size: float) -> bool:
    """Whether a blank strip is more than spaces that line up, or the indent of a list."""
    left, right = _sides(rows, gutter)
    both = [(a, b) for a, b in zip(left, right, strict=True) if a and b]
    left, right = [row for row in left if row], [row for row in right if row]
    heads = [" ".join(word.text for word in row) for row in [a for a, _ in both] or left]
    if not left or not right or 2 * sum(bool(LABEL.fullmatch(head)) for head in heads) > len(heads):
        return False
    if max(row[-1].right - row[0].left for row in left) < _NARROWEST_COLUMN * size:
        return False
    # Most files hold one column after the other.
    if 2 * sum(b[0].order != a[-1].order + 1 for a, b in both) >= max(len(both), 1) or not both:
        return len(left) + len(right) > 2 or gutter.right - gutter.left > 2 * size
    aligned = sum(row[0].left - gutter.right < 0.1 * size for row in right)
    wide = gutter.right - gutter.left > 3 * size
    return len(both) >= 2 and (wide or aligned >= max(3, len(right) / 2))


def _first_storey(rows: list[WordRow], gutter: _Gutter) -> _Gutter:
    """One gutter may run through two sets of columns, past a short heading between them.

    The file then holds the upper left, the upper right, and only then all that lies below.
    """
    left, right = _sides(rows, gutter)
    orders = [[word.order for word in a + b] for a, b in zip(left, right, strict=True)]
    latest = list(accumulate(map(max, orders), max))
    earliest = list(accumulate(map(min, reversed(orders)), min))[::-1]
    for n in range(1, len(orders)):
        if latest[n - 1] < earliest[n] and any(right[n:]):
            lefts, rights = ([row[0].order for row in side[:n] if row] for side in (left, right))
            if len(lefts) > 1 and rights and max(lefts) < min(rights):
                return gutter._replace(last=gutter.first + n - 1)
    return gutter


def _trimmed(rows: list[WordRow], gutter: _Gutter) -> _Gutter:
    """Without the short lines above and below the columns that happen not to cross the gutter."""
    left, right = _sides(rows, gutter)
    # A line of full width may have a wide space just at the gutter.
    runs_across = [
        a and b and b[0].order == a[-1].order + 1 for a, b in zip(left, right, strict=True)
    ]
    if sum(map(bool, runs_across)) * 3 < len(left) and (runs_across[0] or runs_across[-1]):
        first, last = gutter.first + bool(runs_across[0]), gutter.last - bool(runs_across[-1])
        if all(map(any, _sides(rows, inner := gutter._replace(first=first, last=last)))):
            return _trimmed(rows, inner)
    lefts, rights = ([n for n, row in enumerate(side) if row] for side in (left, right))
    first, last = 0, len(left) - 1
    # The order in the file tells, if it holds the columns one after the other.
    overlap = [row[0].order for row in left[rights[0] : rights[-1] + 1] if row]
    start, end = right[rights[len(rights) // 2]][0].order, right[rights[-1]][0].order
    if overlap and max(overlap) < start:
        while last > rights[-1] and left[last][0].order > end:
            last -= 1
        while first < lefts[0] and right[first][0].order < left[lefts[0]][0].order:
            first += 1
    return gutter._replace(first=gutter.first + first, last=gutter.first + last)
