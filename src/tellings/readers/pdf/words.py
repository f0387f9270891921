"""A page's words, from PDFium's characters."""

import ctypes
import math
from collections import Counter
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from tellings.readers.pdf.layout import Word
from tellings.text.cleaning import clean

_HYPHENS = (0x02, 0xFFFE)  # how PDFium reports a hyphen at the end of a line
SOFT_HYPHEN = "\xad"


class PageText(NamedTuple):
    words: list[Word]
    height: float
    invisible: bool  # a scanner's text layer over a picture


class _Run(NamedTuple):
    """Characters that touch, in one size on one line. The box is in PDF's own coordinates."""

    first: int  # the index of its first character
    characters: list[str]
    box: list[float]  # left, bottom, right, top
    attached: bool
    quarter_turns: int | None
    size: float
    origin: tuple[float, float]


def page_text(page: Any) -> PageText:
    """The words that run in the page's main direction. Slanted stamps are left out."""
    text_page = page.get_textpage()
    try:
        runs = _runs(text_page.raw)
        turns = Counter[int]()
        for run in runs:
            if run.quarter_turns is not None:
                turns[run.quarter_turns] += len(run.characters)
        main = max(turns, key=lambda turn: turns[turn], default=0)
        _, top, _, bottom = _upright(page.get_bbox(), main)
        words: list[Word] = []
        for run in runs:
            if run.quarter_turns == main and (text := _text(run.characters)):
                left, _, right, _ = _upright(run.box, main)
                baseline = _upright(run.origin * 2, main)[1] - top
                bold = _is_bold(text_page.raw, run.first)
                words.append(
                    Word(text, left, right, baseline, run.size, len(words), bold, run.attached)
                )
        invisible = bool(runs) and _is_invisible(text_page.raw, runs[len(runs) // 2].first)
        return PageText(words, bottom - top, invisible)
    finally:
        text_page.close()


def _runs(raw: Any) -> list[_Run]:
    runs: list[_Run] = []
    rect, spaced = pdfium.FS_RECTF(), True
    for index in range(pdfium.FPDFText_CountChars(raw)):
        code = pdfium.FPDFText_GetUnicode(raw, index)
        character = "-" if code in _HYPHENS else chr(code) if code < 0x110000 else "\ufffd"
        if character.isspace():
            # PDFium makes up a line end at each change of height, as before a superscript.
            spaced = spaced or character not in "\r\n"
            continue
        pdfium.FPDFText_GetLooseCharBox(raw, index, rect)
        box = [rect.left, rect.bottom, rect.right, rect.top]
        if not spaced and _touches(runs[-1], box):
            old = runs[-1].box
            old[:] = *map(min, old[:2], box[:2]), *map(max, old[2:], box[2:])
            runs[-1].characters.append(character)
        else:
            runs.append(_start(raw, index, character, box, not spaced))
        spaced = False
    return runs


def _touches(run: _Run, box: list[float]) -> bool:
    if run.quarter_turns is None:
        return False
    along, across = (1, 0) if run.quarter_turns % 2 else (0, 1)
    old, slack = run.box, 0.3 * run.size
    if abs(box[across] - old[across]) > slack or abs(box[across + 2] - old[across + 2]) > slack:
        return False
    return max(box[along] - old[along + 2], old[along] - box[along + 2]) < 0.5 * run.size


def _start(raw: Any, index: int, character: str, box: list[float], attached: bool) -> _Run:
    matrix, x, y = pdfium.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetMatrix(raw, index, matrix)
    pdfium.FPDFText_GetCharOrigin(raw, index, x, y)
    size = abs(pdfium.FPDFText_GetFontSize(raw, index)) * math.hypot(matrix.c, matrix.d)
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    square = round(turns) % 4 if size > 0 and abs(turns - round(turns)) < 0.08 else None
    return _Run(index, [character], box, attached, square, size, (x.value, y.value))


def _upright(box: Any, quarter_turns: int) -> tuple[float, float, float, float]:
    """Left, top, right and bottom as a reader of text at that angle sees them."""
    left, bottom, right, top = box
    for _ in range(quarter_turns):
        left, bottom, right, top = bottom, -right, top, -left
    return left, -top, right, -bottom


def _text(characters: list[str]) -> str:
    # Characters beyond the basic plane arrive as surrogate pairs.
    text = "".join(characters).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return clean(text) + (SOFT_HYPHEN if text.endswith(SOFT_HYPHEN) else "")


def _is_bold(raw: Any, index: int) -> bool:
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(raw, index, name, len(name), None)
    return b"bold" in name.value.lower()


def _is_invisible(raw: Any, index: int) -> bool:
    mode = pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(raw, index))
    return bool(mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
