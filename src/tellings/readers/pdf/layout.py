"""Words and lines on a page. Lengths are in points, from the top left corner."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tellings.text.cleaning import raised


class Word(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float
    order: int  # its place in the file, which need not be the reading order
    bold: bool = False
    attached: bool = False  # no space parts it from the word before it in the file


WordRow = list[Word]


class Page(NamedTuple):
    number: int
    height: float
    rows: list[WordRow]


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


def rows_of(words: Iterable[Word]) -> list[WordRow]:
    """Words that share a baseline, top to bottom and left to right."""
    rows: list[WordRow] = []
    anchor = None
    for word in sorted(words, key=lambda word: word.baseline):
        if anchor and _level(anchor, word):
            rows[-1].append(word)
            anchor = max(anchor, word, key=lambda word: word.size)
        else:
            rows.append([word])
            anchor = word
    return [sorted(row, key=lambda word: word.left) for row in rows]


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


def line_of(row: WordRow, page: int) -> Line:
    main = main_word(row)
    parts: list[str] = []
    previous = None
    for word in row:
        text, attached = word.text, False
        if previous:
            gap = word.left - previous.right
            follows = word.order == previous.order + 1
            attached = word.attached and gap < main.size if follows else gap < 0.08 * main.size
            if word is row[-1] and text == "-" and gap < 0.2 * main.size:
                attached = True  # justification moves a line-end hyphen a little way off
            if text == previous.text and abs(word.left - previous.left) < 0.1 * word.size:
                continue  # printed twice to look bold
        above = word.size < 0.85 * main.size and word.baseline < main.baseline - 0.15 * main.size
        if above and text.lstrip("+-−").replace(",", "").isdigit():
            # After punctuation it points to a footnote. Elsewhere it may be a power.
            if not previous or previous.text[-1] in '.,;:!?"”’)':
                continue
            text = raised(text)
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
    )
