"""Words and lines on a page. Lengths are in points, from the top left corner."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from tellings.text.cleaning import raised

REDACTED = "[redacted]"
SOFT_HYPHEN = "\xad"
_CLOSING = tuple(".,;:!?)]”’")
_OPENING = tuple("([“‘$£€")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


class Frame(NamedTuple):
    """A page as it is held to read its text. `bounds` are in PDF's own coordinates."""

    bounds: Sequence[float]
    quarter_turns: int

    def place(self, box: Sequence[float]) -> Box:
        """Where a box of PDF's left, bottom, right and top lies for the reader."""
        left, bottom, right, top = box
        x0, y0, x1, y1 = self.bounds
        if self.quarter_turns == 0:
            return Box(left - x0, y1 - top, right - x0, y1 - bottom)
        if self.quarter_turns == 1:
            return Box(bottom - y0, left - x0, top - y0, right - x0)
        if self.quarter_turns == 2:
            return Box(x1 - right, bottom - y0, x1 - left, top - y0)
        return Box(y1 - top, x1 - right, y1 - bottom, x1 - left)

    @property
    def page(self) -> Box:
        return self.place(self.bounds)


class Word(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float
    order: int  # its place in the file, which need not be the reading order
    bold: bool = False
    attached: bool = False  # no space parts it from the word before it in the file
    struck: bool = False  # it holds its place in the layout, and is not read
    whole: bool = False  # a paragraph by itself, as in a form's box


WordRow = list[Word]


class Page(NamedTuple):
    number: int
    height: float
    rows: list[WordRow]
    numbered: tuple[float, float] = (0, 0)  # the heights between which its lines had numbers


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    first_word: float  # its width
    whole: bool = False  # its block is one paragraph, which joins no other


def rows_of(words: Iterable[Word]) -> list[WordRow]:
    """Words that share a baseline, top to bottom and left to right."""
    rows: list[WordRow] = []
    anchor = None
    for word in sorted(words, key=attrgetter("baseline")):
        if anchor and (word.baseline == anchor.baseline or _level(anchor, word)):
            rows[-1].append(word)
            anchor = word if word.size > anchor.size else anchor
        else:
            rows.append([word])
            anchor = word
    return [sorted(row, key=attrgetter("left")) for row in rows]


def _level(above: Word, word: Word) -> bool:
    small, large = sorted((above.size, word.size))
    return word.baseline - above.baseline <= min(0.5 * large, 0.85 * small)


def main_word(row: Sequence[Word]) -> Word:
    """A word in the size that most of the row's letters have."""
    half = sum(len(word.text) for word in row) / 2
    for word in sorted(row, key=lambda word: -word.size):
        if (half := half - len(word.text)) <= 0:
            break
    return word


def _with_fractions(row: WordRow, main: Word) -> WordRow:
    """Two small numbers, one above the other, are a fraction."""
    joined: WordRow = []
    for word in row:
        last = joined[-1] if joined else word
        if word.size < main.size and (last.text + word.text).isdecimal() and last.size < main.size:
            above, below = sorted((last, word), key=lambda one: one.baseline)
            if word.left < last.right - 1 and below.baseline - above.baseline > 0.7 * word.size:
                text, right = f"{above.text}/{below.text}", max(last.right, word.right)
                order = joined[-2].order + 1 if joined[1:] else 0  # so a space parts it from "1"
                joined[-1] = Word(text, last.left, right, main.baseline, main.size, order)
                continue
        joined.append(word)
    return joined


def line_of(row: WordRow, page: int, *, whole: bool = False) -> Line:
    main = main_word(row)
    parts: list[str] = []
    previous, spaced = None, False
    for word in _with_fractions(row, main):
        text, attached = word.text, False
        if previous:
            gap = word.left - previous.right
            follows = word.order == previous.order + 1
            attached = word.attached and gap < main.size if follows else gap < 0.08 * main.size
            if word is row[-1] and text == "-" and gap < 0.2 * main.size:
                attached = True  # justification moves a line-end hyphen a little way off
            if text == previous.text and abs(word.left - previous.left) < 0.1 * word.size:
                continue  # printed twice to look bold
            if text == previous.text == REDACTED:
                continue
            if REDACTED in (text, previous.text):
                attached = text.startswith(_CLOSING) or previous.text.endswith(_OPENING)
        if word.struck:
            previous, spaced = word, spaced or not attached
            continue
        if spaced:  # the space before the struck words, unless only a full stop follows them
            attached, spaced = attached and text.startswith(_CLOSING), False
        above = word.size < 0.85 * main.size and word.baseline < main.baseline - 0.15 * main.size
        if above and text.lstrip("+-−").replace(",", "").isdigit():
            # After punctuation it points to a footnote. Elsewhere it may be a power.
            if not previous or previous.text[-1] in '.,;:!?"”’)':
                continue
            text = raised(text)
        if parts in (["Q"], ["A"]) and previous and word.left - previous.right > main.size:
            text = " " + text  # the wide space tells an answer's "A" from the article
        parts.append(text if attached or not parts else " " + text)
        previous = word
    return Line(
        "".join(parts),
        page,
        row[0].left,
        max(word.right for word in row),
        main.baseline,
        main.size,
        all(word.bold for word in row),
        row[0].right - row[0].left,
        whole,
    )
