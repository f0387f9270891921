"""Lines through the words of a scan. Where in doubt, a word is taken to stand."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from tellings.readers.pdf.deletions import Deletions
from tellings.readers.pdf.ink import Picture
from tellings.readers.pdf.layout import Box, Word

SCALE = 3  # pixels to the point, at which the gaps between letters show
# In multiples of the type size. A dash is 1 long, and "no" a little less.
_SHORTEST, _SURE, _THICKEST = 0.85, 2.5, 0.17
_STEEPEST = 0.01  # half a degree, which is more than a straightened page has
_STROKE = 7  # points
_DARK = 170  # of 255; a screen's thin line is grey

_Ink = NDArray[np.bool_]


def strike_out(deletions: Deletions, picture: Picture, placed: Iterable[tuple[Word, Box]]) -> None:
    """`placed` has each word with the box round its letters, in the order of reading."""
    phrases: list[tuple[list[Word], Box]] = []
    strokes = _level_strokes(picture)
    for word, box in placed:
        middle = Box(box.left - _STROKE, box.top, box.right, box.bottom - 0.2 * box.height)
        if not strokes.part(middle).any():
            continue
        if phrases and _is_bridged(picture, before := phrases[-1][1], box):
            phrases[-1][0].append(word)
            whole = Box(*map(min, before[:2], box[:2]), *map(max, before[2:], box[2:]))
            phrases[-1] = phrases[-1][0], whole
        else:
            phrases.append(([word], box))
    for words, box in phrases:
        for line in lines_through(picture, box, words[0].size):
            deletions.hide(words, line, "struck")


def _level_strokes(picture: Picture) -> Picture:
    """Where a level stroke starts that is longer than a letter's. Most words have none."""
    dark, length, reached = picture.pixels < _DARK, round(_STROKE * picture.scale), 1
    while reached < length:
        step = min(reached, length - reached)
        dark, reached = dark[:, :-step] & dark[:, step:], reached + step
    return Picture(dark.view(np.uint8), picture.scale)


def _is_bridged(picture: Picture, before: Box, box: Box) -> bool:
    """Whether ink runs on from one word to the next. OCR parts struck words at random."""
    top, bottom = max(before.top, box.top), min(before.bottom, box.bottom)
    if box.left < before.left or bottom <= top:
        return False
    between = picture.part(Box(before.right - 1, top, box.left + 1, bottom))
    return not between.size or bool(between.min(axis=0).max() < _DARK)


def lines_through(picture: Picture, box: Box, size: float) -> Iterator[Box]:
    """The stretches of a word's box that are struck. `size` is that of its type."""
    pixels, em = picture.part(box), size * picture.scale
    if pixels.shape[1] < _SHORTEST * em or pixels.shape[0] < 0.3 * em:
        return
    ink = pixels < (int(pixels.min()) + 2 * int(pixels.max())) // 3
    inked: _Ink = ink.max(axis=0)
    # A short line must take in the word, all but its punctuation.
    least = max(_SHORTEST * em, min(_SURE * em, 0.75 * int(inked.sum())))
    for start, end in _runs(inked, least):  # the gaps between letters rule out nearly all words
        if found := _line_in(ink[:, start:end], em, least):
            left, right = (box.left + (start + x) / picture.scale for x in found)
            yield box._replace(left=left, right=right)


def _line_in(ink: _Ink, em: float, least: float) -> tuple[int, int] | None:
    height, width = ink.shape
    steps = int(_STEEPEST * width)
    for rise in sorted(range(-steps, steps + 1), key=abs):
        shifts = np.round(np.linspace(-rise / 2, rise / 2, width)).astype(int)
        level = ink[(np.arange(height)[:, None] + shifts) % height, np.arange(width)]
        for row in np.flatnonzero(level.sum(axis=1) >= least):
            for start, end in _runs(level[row], least):
                if _crosses_letters(level[:, start:end], int(row), em):
                    return start, end
    return None


def _crosses_letters(ink: _Ink, row: int, em: float) -> bool:
    """Whether a row of ink is a thin line with letters on both sides, and bare between them.

    Serifs that have run together, an underline and a dash have little ink on one side.
    """
    reach = max(1, round(_THICKEST * em / 2))
    above, below = ink[: max(0, row - reach)], ink[row + reach + 1 :]
    if not above.size or not below.size:
        return False
    over, under = above.max(axis=0), below.max(axis=0)
    bare, clear = ~(over | under), ~(above[-1] | below[0])
    gaps = len(_runs(bare, 1)) > 0.75 * len(bare) / em
    halves = int(above.sum()), int(below.sum())
    through = min(over.mean(), under.mean()) > 0.33 and 4 * min(halves) > max(halves)
    return bool(gaps and through and clear.mean() > 0.3)


def _runs(flags: _Ink, least: float) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if b - a >= least]
