"""What a page draws besides text: level lines, filled boxes and pictures."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from tellings.readers.pdf.layout import Box, Frame

# In points. No line through text is thicker, and no bar over text is thinner.
THIN = 4
_MOST_SEGMENTS = 50_000  # on a page; more is a map
_DEEPEST = 15


class Cover(NamedTuple):
    """A box that may hide words, or stand where they were."""

    box: Box
    layer: float  # its place in the order of drawing
    grey: float | None = None  # from 0 for black to 1; None if only the rendered page can tell
    outlined: bool = False


class Drawings:
    def __init__(self, page: Any, frame: Frame) -> None:
        self.rules: list[Box] = []
        self.covers: list[Cover] = []
        self.frames: list[Box] = []  # outlines with no fill
        self.pictures: list[Cover] = []
        self.paths = 0
        self.first_text = float("inf")  # its layer
        self._frame, self._segments = frame, 0
        self._layers: dict[int, int] = {}
        count = pdfium.FPDFPage_CountObjects(page.raw)
        self._walk((pdfium.FPDFPage_GetObject(page.raw, n) for n in range(count)), PdfMatrix(), 0)

    def layer_of(self, item: Any) -> int:
        return self._layers.get(ctypes.addressof(item.contents), 0) if item else 0

    def _walk(self, items: Iterator[Any], outer: Any, depth: int) -> None:
        for item in items:
            layer = self._layers[ctypes.addressof(item.contents)] = len(self._layers)
            kind = pdfium.FPDFPageObj_GetType(item)
            if kind == pdfium.FPDF_PAGEOBJ_TEXT:
                self.first_text = min(self.first_text, layer)
            elif kind == pdfium.FPDF_PAGEOBJ_PATH:
                self.paths += 1
                self._path(item, outer, layer)
            elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                box = self._frame.place(outer.on_rect(*_bounds(item)))
                if box.height < THIN < box.width:
                    self.rules.append(box)  # as TeX draws them
                self.pictures.append(Cover(box, layer))
            elif kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _DEEPEST:
                count = pdfium.FPDFFormObj_CountObjects(item)
                inner = (pdfium.FPDFFormObj_GetObject(item, n) for n in range(count))
                self._walk(inner, _matrix(item).multiply(outer), depth + 1)

    def _path(self, item: Any, outer: Any, layer: int) -> None:
        count = pdfium.FPDFPath_CountSegments(item)
        self._segments += count
        if self._segments > _MOST_SEGMENTS:
            return
        filled, stroked = ctypes.c_int(), ctypes.c_int()
        pdfium.FPDFPath_GetDrawMode(item, filled, stroked)
        if count <= 5 and not stroked.value:  # the usual rectangle, and much the quickest way
            boxes, pen = [self._frame.place(outer.on_rect(*_bounds(item)))], 0.0
        else:
            matrix, width = _matrix(item).multiply(outer), ctypes.c_float()
            boxes = [self._frame.place(matrix.on_rect(*box)) for box in _parts(item, count)]
            pdfium.FPDFPageObj_GetStrokeWidth(item, width)
            scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) ** 0.5
            pen = width.value * scale * stroked.value
        for box in boxes:
            if box.width <= max(2, box.height / 50):
                continue
            if box.height + pen < THIN:
                if box.width > 2 * box.height and _grey(item, stroke=bool(stroked.value)) < 0.9:
                    self.rules.append(box)
            elif box.height < pen:  # a marker's stroke
                wide = box._replace(top=box.top - pen / 2, bottom=box.bottom + pen / 2)
                self.covers.append(Cover(wide, layer, _grey(item, stroke=True)))
            elif filled.value:
                self.covers.append(Cover(box, layer, _grey(item), bool(stroked.value)))
            elif stroked.value and count >= 4:
                self.frames.append(box)


def _bounds(item: Any) -> list[float]:
    edges = [ctypes.c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(item, *edges)
    return [edge.value for edge in edges]


def _matrix(item: Any) -> Any:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(item, matrix)
    return PdfMatrix.from_raw(matrix)


def _parts(path: Any, count: int) -> Iterator[tuple[float, float, float, float]]:
    """The box round each unbroken part of the path. Some programs draw many lines as one path."""
    parts: list[list[tuple[float, float]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for n in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(path, n)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if not parts or pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_MOVETO:
            parts.append([])
        parts[-1].append((x.value, y.value))
    for xs, ys in (zip(*points, strict=True) for points in parts):
        yield min(xs), min(ys), max(xs), max(ys)


def _grey(item: Any, *, stroke: bool = False) -> float:
    """How light its colour is on white paper."""
    channels = [ctypes.c_uint() for _ in range(4)]
    read = pdfium.FPDFPageObj_GetStrokeColor if stroke else pdfium.FPDFPageObj_GetFillColor
    read(item, *channels)
    red, green, blue, opacity = (channel.value / 255 for channel in channels)
    return 1 - opacity * (1 - (red + green + blue) / 3)
