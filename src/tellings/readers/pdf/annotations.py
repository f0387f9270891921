"""What was added to a page afterwards: filled fields, typed notes, marks and attached files."""

import ctypes
import html
import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from tellings.readers.pdf.drawings import THIN, Cover
from tellings.readers.pdf.layout import Box, Frame

_UNSEEN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_TICKED = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
_CHOSEN = (pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX)
_VALUELESS = (pdfium.FPDF_FORMFIELD_PUSHBUTTON, pdfium.FPDF_FORMFIELD_SIGNATURE)
_DRAWN = (pdfium.FPDF_ANNOT_LINE, pdfium.FPDF_ANNOT_INK)
_OPAQUE = (
    *(pdfium.FPDF_ANNOT_SQUARE, pdfium.FPDF_ANNOT_POLYGON, pdfium.FPDF_ANNOT_HIGHLIGHT),
    *(pdfium.FPDF_ANNOT_STAMP, pdfium.FPDF_ANNOT_FREETEXT, *_DRAWN),
)
# Their Contents repeat another's, or describe them for a screen reader.
_NO_NOTES = (pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_POPUP, pdfium.FPDF_ANNOT_FILEATTACHMENT)
_TYPED = (pdfium.FPDF_ANNOT_FREETEXT, pdfium.FPDF_ANNOT_STAMP)
_LETTERED = (pdfium.FPDF_PAGEOBJ_TEXT, pdfium.FPDF_PAGEOBJ_FORM)
_PASSWORD = 1 << 13  # a text field's flag


class Field(NamedTuple):
    value: str
    box: Box


class Annotation(NamedTuple):
    text: str
    page: int
    author: str
    date: str


class Annotations:
    def __init__(self, page: Any, number: int, frame: Frame) -> None:
        self.fields: list[Field] = []
        self.notes: list[Annotation] = []
        self.strikes: list[Box] = []
        self.rules: list[Box] = []
        self.redactions: list[Box] = []
        self.covers: list[Cover] = []
        self.typed_boxes: list[Box] = []  # where notes show on the page
        self.attachments: list[Any] = []  # they last as long as the document
        self._form = page.formenv.raw if page.formenv else None
        self._page, self._frame, self._number = page, frame, number
        for index in range(pdfium.FPDFPage_GetAnnotCount(page.raw)):
            if annotation := pdfium.FPDFPage_GetAnnot(page.raw, index):
                if not pdfium.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
                    self._add(annotation, pdfium.FPDFAnnot_GetSubtype(annotation))
                pdfium.FPDFPage_CloseAnnot(annotation)

    def _add(self, annotation: Any, kind: int) -> None:
        if kind == pdfium.FPDF_ANNOT_FILEATTACHMENT:
            self.attachments += filter(None, [pdfium.FPDFAnnot_GetFileAttachment(annotation)])
        if kind in _NO_NOTES:
            return
        boxes = [self._frame.place(box) for box in _areas(annotation)]
        if kind == pdfium.FPDF_ANNOT_WIDGET:
            if (value := self._value(annotation)).strip():
                self.fields.append(Field(value, boxes[0]))
            return
        if kind == pdfium.FPDF_ANNOT_STRIKEOUT:
            heights = (box.top + 0.55 * box.height for box in boxes)
            self.strikes += (
                Box(b.left, y, b.right, y) for b, y in zip(boxes, heights, strict=True)
            )
        elif kind == pdfium.FPDF_ANNOT_REDACT:
            self.redactions += boxes
        elif kind in _OPAQUE:
            self.covers += (Cover(box, float("inf")) for box in boxes)
            if kind in _DRAWN:
                lines = map(self._frame.place, _strokes(annotation))
                self.rules += (line for line in lines if line.height < THIN)
        if kind in (pdfium.FPDF_ANNOT_STRIKEOUT, pdfium.FPDF_ANNOT_REDACT):
            return  # some programs copy the marked words into its note
        entry = partial(_entry, annotation)
        rich = re.sub(r"</p>|<br\b[^>]*>", "\n", entry(b"RC"))
        text = entry(b"Contents") or html.unescape(re.sub("<[^<>]*>", "", rich))
        if not text.strip() and kind in _TYPED:
            text = self._drawn(annotation)
        if text.strip():
            date = entry(b"CreationDate") or entry(b"M")
            self.notes.append(Annotation(text, self._number, entry(b"T"), date))
            self.typed_boxes += boxes if kind in _TYPED else []

    def _value(self, widget: Any) -> str:
        form = self._form
        kind = pdfium.FPDFAnnot_GetFormFieldType(form, widget) if form else -1
        state = _entry(widget, b"AS")
        if kind in _TICKED or (kind < 0 and state):
            ticked = state != "Off" if state else pdfium.FPDFAnnot_IsChecked(form, widget)
            return "☒" if ticked else "☐"
        if kind < 0:  # programs that join PDFs often drop the list of fields
            return _entry(widget, b"V") or self._drawn(widget)
        if kind in _VALUELESS or pdfium.FPDFAnnot_GetFormFieldFlags(form, widget) & _PASSWORD:
            return ""
        options = range(pdfium.FPDFAnnot_GetOptionCount(form, widget) if kind in _CHOSEN else 0)
        chosen = [n for n in options if pdfium.FPDFAnnot_IsOptionSelected(form, widget, n)]
        labels = (wide_text(pdfium.FPDFAnnot_GetOptionLabel, form, widget, n) for n in chosen)
        value = ", ".join(labels) or wide_text(pdfium.FPDFAnnot_GetFormFieldValue, form, widget)
        return value or self._drawn(widget)

    def _drawn(self, annotation: Any) -> str:
        """The words that it shows. Some programs keep them only in its drawing."""
        count = pdfium.FPDFAnnot_GetObjectCount(annotation)
        objects = (pdfium.FPDFAnnot_GetObject(annotation, n) for n in range(count))
        if not any(pdfium.FPDFPageObj_GetType(one) in _LETTERED for one in objects):
            return ""
        return str(self._drawings.get_text_bounded(*_areas(annotation)[0]))

    @cached_property
    def _drawings(self) -> Any:
        """The text of a copy of the page, on which only the annotations are printed."""
        copy = pypdfium2.PdfDocument.new()
        copy.import_pages(self._page.pdf, [self._number - 1])
        page = copy[0]
        for one in list(page.get_objects(max_depth=1)):
            page.remove_obj(one)
            one.close()
        page.gen_content()
        pdfium.FPDFPage_Flatten(page.raw, pdfium.FLAT_NORMALDISPLAY)
        page.close()
        return copy[0].get_textpage()


def wide_text(function: Callable[..., int], *arguments: Any) -> str:
    """The answer of one of PDFium's functions that fill a buffer with UTF-16, valid or not."""
    size = function(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2 + 1))()
    function(*arguments, buffer, size)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")


def _entry(annotation: Any, key: bytes) -> str:
    return wide_text(pdfium.FPDFAnnot_GetStringValue, annotation, key)


def _areas(annotation: Any) -> list[tuple[float, float, float, float]]:
    """A box for each line of text that it marks, or else the one round it."""
    areas, quad, rect = [], pdfium.FS_QUADPOINTSF(), pdfium.FS_RECTF()
    for n in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
        if pdfium.FPDFAnnot_GetAttachmentPoints(annotation, n, quad):
            xs, ys = [quad.x1, quad.x2, quad.x3, quad.x4], [quad.y1, quad.y2, quad.y3, quad.y4]
            areas.append(_round(xs, ys))
    pdfium.FPDFAnnot_GetRect(annotation, rect)
    return areas or [_round([rect.left, rect.right], [rect.bottom, rect.top])]


def _strokes(annotation: Any) -> Iterator[tuple[float, float, float, float]]:
    start, end = pdfium.FS_POINTF(), pdfium.FS_POINTF()
    if pdfium.FPDFAnnot_GetLine(annotation, start, end):
        yield _round([start.x, end.x], [start.y, end.y])
    for n in range(pdfium.FPDFAnnot_GetInkListCount(annotation)):
        points = (pdfium.FS_POINTF * pdfium.FPDFAnnot_GetInkListPath(annotation, n, None, 0))()
        if pdfium.FPDFAnnot_GetInkListPath(annotation, n, points, len(points)):
            yield _round([point.x for point in points], [point.y for point in points])


def _round(xs: list[float], ys: list[float]) -> tuple[float, float, float, float]:
    return min(xs), min(ys), max(xs), max(ys)
