"""What the pixels of a page show, short of reading them."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tellings.readers.pdf.layout import Box, Frame, Word

MOST_PIXELS = 40e6
GLANCE = 1.5  # pixels to the point, enough to tell letters from blank paper
_BAR_HEIGHT, _BAR_WIDTH = 5, 11  # points of solid ink, which no letter of running text has
_LINE_STROKES = 25  # that a level line through four or five words crosses
_SLANTS = [n / 5 for n in range(-50, 51)]  # degrees


class Picture(NamedTuple):
    """Grey pixels, from 0 for black to 255."""

    pixels: NDArray[np.uint8]
    scale: float  # pixels to the point

    def part(self, box: Box) -> NDArray[np.uint8]:
        left, top, right, bottom = (max(0, round(edge * self.scale)) for edge in box)
        return self.pixels[top:bottom, left:right]

    def reduced(self) -> "Picture":
        step = max(1, int(self.scale / GLANCE))
        return Picture(self.pixels[::step, ::step], self.scale / step)

    def erase(self, boxes: list[Box]) -> None:
        paper = np.median(self.pixels[::8, ::8])
        for box in boxes:
            self.part(box)[:] = paper


def rendered(page: Any, frame: Frame, scale: float, *, rough: bool = False) -> Picture:
    scale = min(scale, math.sqrt(MOST_PIXELS / max(1, math.prod(page.get_size()))))
    rotation = (90 * frame.quarter_turns - page.get_rotation()) % 360
    bitmap = page.render(
        scale=scale, rotation=rotation, grayscale=True, may_draw_forms=False, no_smoothimage=rough
    )
    return Picture(bitmap.to_numpy().reshape(bitmap.height, bitmap.width).copy(), scale)


def box_of(word: Word) -> Box:
    top, bottom = word.baseline - 0.95 * word.size, word.baseline + 0.3 * word.size
    return Box(word.left - 0.5, top, word.right + 0.5, bottom)


def is_even(pixels: NDArray[np.uint8]) -> bool:
    """Whether nothing can be seen there."""
    return pixels.size > 0 and int(pixels.max()) - int(pixels.min()) < 24


def is_written(pixels: NDArray[np.uint8]) -> bool:
    """Whether it shows a line of print, upright or on its side, and is no photograph."""
    if pixels.size < 100:
        return False
    contrast = np.abs(pixels.astype(np.int16) - int(np.median(pixels[::3, ::3])))
    if np.mean(contrast < 40) < 0.55:
        return False
    ink = contrast > 50
    crossed = ((side[:, 1:] > side[:, :-1]).sum(axis=1) for side in (ink, ink.T))
    return any((strokes >= _LINE_STROKES).sum() >= 3 for strokes in crossed)


def is_sideways(pixels: NDArray[np.uint8]) -> bool:
    """Lines of print are parted by blank strips, so their ink varies most across them."""
    ink = pixels < 0.75 * np.median(pixels[::3, ::3])
    counts = (ink.sum(axis=axis) for axis in (1, 0))
    down, across = (np.abs(count[4:] - count[:-4]).sum() for count in counts)
    return bool(across > down)


def straightened(picture: Picture) -> Picture:
    """With its lines of print level. Tesseract reads slanting lines in pieces, out of order."""
    pixels = picture.reduced().pixels
    paper = int(np.median(pixels[::3, ::3]))
    # The tops of strokes only, so that a black border or a photograph counts for little.
    ink = pixels < 0.75 * paper
    ys, xs = np.nonzero(ink[1:] & ~ink[:-1])
    if len(ys) < 100:
        return picture
    step = len(ys) // 30_000 + 1
    ys, xs = ys[::step], xs[::step]

    def sharpness(degrees: float) -> int:
        rows = np.round(ys - xs * math.tan(math.radians(degrees))).astype(int)
        return int(np.square(np.bincount(rows - rows.min())).sum())

    degrees = max(_SLANTS, key=sharpness)
    if abs(degrees) < 0.3 or sharpness(degrees) < 1.05 * sharpness(0):
        return picture
    image = Image.fromarray(picture.pixels)
    level = image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=paper)
    return Picture(np.array(level), picture.scale)


def solid_bars(picture: Picture) -> list[Box]:
    """Black bars with paper round them. One that spans lines of unequal length comes in parts."""
    pixels, scale = picture.reduced()
    dark = pixels < 90
    height, width = round(_BAR_HEIGHT * scale), round(_BAR_WIDTH * scale)
    if min(dark.shape) <= width or not _solid(_solid(dark, height).T, width).any():
        return []
    from scipy import ndimage

    kernel = (height | 1, width | 1)
    solid = ndimage.maximum_filter(ndimage.minimum_filter(dark, kernel), kernel)
    labels, _ = ndimage.label(dark)
    bars: list[Box] = []
    for label, where in enumerate(ndimage.find_objects(labels), 1):
        at_edge = any(s.start == 0 or s.stop == n for s, n in zip(where, dark.shape, strict=True))
        if at_edge or not solid[where].any():  # a scanner leaves black borders
            continue
        shape = labels[where] == label
        core = solid[where] & shape
        # A photograph is ragged, and a banner has letters in it.
        if core.sum() > 0.8 * shape.sum() and ndimage.binary_fill_holes(core).sum() == core.sum():
            x, y = where[1].start, where[0].start
            for left, top, right, bottom in _rectangles(core, height):
                bars.append(
                    Box(*(edge / scale for edge in (x + left, y + top, x + right, y + bottom)))
                )
    return bars


def _solid(dark: NDArray[np.bool_], length: int) -> NDArray[np.bool_]:
    """Where `length` dark pixels lie one below the other."""
    for _ in range(length - 1):
        dark = dark[1:] & dark[:-1]
    return dark


def _rectangles(shape: NDArray[np.bool_], least: int) -> Iterator[tuple[int, int, int, int]]:
    lefts, rights = shape.argmax(axis=1), shape.shape[1] - shape[:, ::-1].argmax(axis=1)
    rows = [int(n) for n in np.flatnonzero(shape.any(axis=1))]
    top = rows[0]
    for row in [*rows[1:], rows[-1] + 1]:
        if row > rows[-1] or abs(lefts[row] - lefts[top]) + abs(rights[row] - rights[top]) > least:
            if row - top >= least:
                yield int(lefts[top:row].min()), top, int(rights[top:row].max()), row
            top = row
