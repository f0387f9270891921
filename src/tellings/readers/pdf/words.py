"""A page's words, from PDFium's characters."""

import ctypes
import math
import re
import string
from collections import Counter
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from tellings.readers.office.symbols import sign_in
from tellings.readers.pdf.layout import SOFT_HYPHEN, Frame, Word
from tellings.readers.pdf.ligatures import stand_in
from tellings.readers.structure.depositions import is_dotted
from tellings.text.cleaning import clean

# No letter at all, private use, or what Calibri's ti, tt, tti and tf are often said to be.
_MEANINGLESS = re.compile("[\0-\x08\x0e-\x1f\ue000-\uf8ff\ufffd-\uffffƟƩƫƞ]")
_PLAIN = frozenset(string.ascii_letters + " .,")  # asking about each would cost a tenth of the time
_FontName = ctypes.c_char * 128


class Letter(NamedTuple):
    text: str
    left: float
    right: float


class _Run(NamedTuple):
    """Characters that touch, in one size on one line. Boxes are in PDF's own coordinates."""

    first: int  # the index of its first character
    characters: list[str]
    boxes: list[list[float]]  # left, bottom, right, top
    box: list[float]  # round them all
    attached: bool
    quarter_turns: int | None
    size: float
    origin: tuple[float, float]


class PageText:
    """The words that run in the page's main direction. Slanted stamps are left out.

    It can be asked about a word for as long as the page is open.
    """

    def __init__(self, page: Any) -> None:
        self._text_page = page.get_textpage()
        raw = self._text_page.raw
        runs = _runs(raw, is_dotted(self._text_page.get_text_range()))
        turns = Counter[int]()
        for run in runs:
            if run.quarter_turns is not None:
                turns[run.quarter_turns] += len(run.characters)
        main = max(turns, key=lambda turn: turns[turn], default=page.get_rotation() // 90)
        self.frame = Frame(page.get_bbox(), main)
        self.words: list[Word] = []
        self._runs: list[_Run] = []
        for run in runs:
            if run.quarter_turns == main and (text := spelled(run.characters)):
                left, _, right, _ = self.frame.place(run.box)
                baseline, order = self.frame.place(run.origin * 2).top, len(self.words)
                font = _font(raw, run.first)
                if font == "GlyphLessFont":  # Tesseract fits a word and a space into the word's box
                    right += (right - left) / len(text)
                bold = "bold" in font.lower()
                self.words.append(
                    Word(text, left, right, baseline, run.size, order, bold, run.attached)
                )
                self._runs.append(run)
        # A scanner's text layer over a picture, which a typed stamp may outnumber in places.
        sample = runs[:: len(runs) // 9 + 1]
        self.invisible = 3 * sum(_is_invisible(raw, run.first) for run in sample) > len(sample)

    def letters(self, word: Word) -> list[Letter]:
        run = self._runs[word.order]
        boxes = map(self.frame.place, run.boxes)
        letters = zip(run.characters, boxes, strict=True)
        return [Letter(text, box.left, box.right) for text, box in letters]

    def source(self, word: Word) -> Any:
        """The page's object that draws the word."""
        return pdfium.FPDFText_GetTextObject(self._text_page.raw, self._runs[word.order].first)


def spelled(characters: list[str]) -> str:
    if (text := "".join(characters)).isascii() and text.isprintable():
        return text
    # Characters beyond the basic plane arrive as surrogate pairs.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return clean(text) + (SOFT_HYPHEN if text.endswith(SOFT_HYPHEN) else "")


def _runs(raw: Any, dotted: bool) -> list[_Run]:
    runs: list[_Run] = []
    rect, spaced = pdfium.FS_RECTF(), True
    edges, pointer = memoryview(rect).cast("B").cast("f"), ctypes.byref(rect)
    code_at, measure = pdfium.FPDFText_GetUnicode, pdfium.FPDFText_GetLooseCharBox
    for index in range(pdfium.FPDFText_CountChars(raw)):
        code = code_at(raw, index)
        character = chr(code) if code < 0x110000 else "\ufffd"
        if character not in _PLAIN:
            character = " " if dotted and character == "·" else _checked(raw, index, character)
        if character.isspace():
            # PDFium makes up a line end at each change of height, as before a superscript.
            spaced = spaced or character not in "\r\n"
            continue
        measure(raw, index, pointer)
        box: list[float] = edges.tolist()  # type: ignore[assignment]
        box[1], box[3] = box[3], box[1]  # PDFium has the top first
        if not spaced and _grows(run := runs[-1], box):
            run.characters.append(character)
            run.boxes.append(box)
        else:
            runs.append(_start(raw, index, character, box, not spaced))
        spaced = False
    return runs


def _checked(raw: Any, index: int, character: str) -> str:
    """The character, or a stand-in where the font does not say which one its shape is."""
    if character in "\x02\ufffe" and pdfium.FPDFText_IsHyphen(raw, index) == 1:
        return "-"  # how PDFium reports a hyphen at the end of a line
    if "\uf020" <= character <= "\uf0ff" and (sign := sign_in(_font(raw, index), character)):
        return sign
    if _MEANINGLESS.match(character) or _is_unmapped(raw, index, character):
        left, right, bottom, top = (ctypes.c_double() for _ in range(4))
        pdfium.FPDFText_GetCharBox(raw, index, left, right, bottom, top)
        short, long = sorted((right.value - left.value, top.value - bottom.value))
        return stand_in(character, short / long if long else 0)
    return character


def _is_unmapped(raw: Any, index: int, character: str) -> bool:
    """PDFium then gives the glyph's number. Where all glyphs lack a letter, that is often ASCII."""
    if pdfium.FPDFText_HasUnicodeMapError(raw, index) != 1:
        return False
    return character < " " or any(
        chr(min(pdfium.FPDFText_GetUnicode(raw, near), 0xFFFF)).isalpha()
        and not pdfium.FPDFText_HasUnicodeMapError(raw, near)
        for near in (index - 1, index + 1)
    )


def _grows(run: _Run, box: list[float]) -> bool:
    """Stretch the run's box round this one, if they touch."""
    old = run.box
    level = run.quarter_turns == 0 and box[0] >= old[0]
    if level and box[1] == old[1] and box[3] == old[3]:  # as nearly always, and much quicker
        if box[0] - old[2] >= 0.5 * run.size:
            return False
    elif not _touches(run, box):
        return False
    if not level:
        old[:] = *map(min, old[:2], box[:2]), *map(max, old[2:], box[2:])
    elif box[2] > old[2]:
        old[2] = box[2]
    return True


def _touches(run: _Run, box: list[float]) -> bool:
    if run.quarter_turns is None:
        return False
    along, across = (1, 0) if run.quarter_turns % 2 else (0, 1)
    old, slack = run.box, 0.3 * run.size
    if abs(box[across] - old[across]) > slack or abs(box[across + 2] - old[across + 2]) > slack:
        return False
    reach = 0.5 * run.size
    return box[along] - old[along + 2] < reach and old[along] - box[along + 2] < reach


def _start(raw: Any, index: int, character: str, box: list[float], attached: bool) -> _Run:
    matrix, x, y = pdfium.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetMatrix(raw, index, matrix)
    pdfium.FPDFText_GetCharOrigin(raw, index, x, y)
    size = abs(pdfium.FPDFText_GetFontSize(raw, index)) * math.hypot(matrix.c, matrix.d)
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    square = round(turns) % 4 if size > 0 and abs(turns - round(turns)) < 0.08 else None
    return _Run(index, [character], [box], box[:], attached, square, size, (x.value, y.value))


def _font(raw: Any, index: int) -> str:
    name = _FontName()
    pdfium.FPDFText_GetFontInfo(raw, index, name, len(name), None)
    return name.value.decode("latin-1")


def _is_invisible(raw: Any, index: int) -> bool:
    mode = pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(raw, index))
    return bool(mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
