"""What the readers of office files share: paragraphs, a table's rows, and parts left unread."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from tellings.readers.pdf.layout import REDACTED
from tellings.readers.structure.unwrapping import unwrap
from tellings.text.cleaning import clean

Block = tuple[str, bool]  # a paragraph, and whether it is a heading

# Marks among the pieces of a paragraph, which XML cannot hold.
STRUCK = "\ufffe"  # words went from here
FRACTION = "\uffff"  # a fraction starts, and must not run into a number before it
LOWERED = "\ufdd0"  # lowered digits start, which may be a fraction's
EQUATION = "[equation]"

_GAP = re.compile(f"( *){STRUCK}[{STRUCK} ]*?( *)(?![{STRUCK} ])([.,;:!?)](?!\\d))?")
_TYPED_FRACTION = re.compile(f"([⁰¹²³⁴-⁹]+)[/⁄]{LOWERED}")
_BARS = re.compile(f"(?:{re.escape(REDACTED)} *)+{re.escape(REDACTED)}")
_LABEL = re.compile(r".{0,60}:|[QA]\.?|\W|\(?\w{1,3}[.)]")
_LONGEST_ROW = 1_000  # characters; a longer row of whole paragraphs only lays out the page
_UNREAD = {
    "comment": "Copy any that you need into the text.",
    "hidden slide": "Show it in the slide show, if you need it.",
    "hidden sheet": "Show it in the workbook, if you need it.",
    "equation": f"{EQUATION} marks the place. Type it as text.",
    "symbol": "\ufffd marks the place. Type it in an ordinary font.",
    "embedded file": "Save it as a file of its own.",
    "diagram": "Type its words as text.",
    "chart": "Save its figures as a table.",
}


def paragraph(pieces: Iterable[str], language: str) -> str:
    text = "".join(pieces)
    if STRUCK in text:
        text = _GAP.sub(lambda gap: gap[3] or (" " if " " in gap[0] else ""), text)
    if LOWERED in text:
        text = _TYPED_FRACTION.sub(lambda top: f"{FRACTION}{normalize('NFKC', top[1])}/", text)
        text = text.replace(LOWERED, "")
    if FRACTION in text:
        text = re.sub(f"(?<=\\d){FRACTION}", " ", text).replace(FRACTION, "")
    if REDACTED in text:
        text = _BARS.sub(REDACTED, text)
    return unwrap(clean(text), language)


def blacked_out(text: str) -> str:
    """What is shown for black text on black."""
    return re.sub(r"(?s)\S(?:.*\S)?", REDACTED, text)


def row_blocks(cells: Iterable[Iterable[Block]]) -> Iterator[Block]:
    """A row as one paragraph, so that a name stays with its figure."""
    filled = [kept for cell in cells if (kept := [block for block in cell if block[0].strip()])]
    texts = [" ".join(" ".join(text for text, _ in cell).split()) for cell in filled]
    if len(filled) == 2 and _LABEL.fullmatch(texts[0]):  # "From:", a speaker, or an item's number
        yield f"{texts[0]} {filled[1][0][0].strip()}", False
        yield from filled[1][1:]
    elif len(filled) < 2 or _is_layout(filled, texts):
        yield from (block for cell in filled for block in cell)
    else:
        yield " | ".join(texts).replace(": | ", ": "), False


def _is_layout(cells: list[list[Block]], texts: list[str]) -> bool:
    several = [cell for cell in cells if len(cell) > 1]
    headed = any(is_heading or " | " in text for cell in several for text, is_heading in cell)
    return bool(several) and (headed or sum(map(len, texts)) > _LONGEST_ROW)


def unread_parts(counts: Counter[str]) -> tuple[str, ...]:
    return tuple(
        f"Left out: {count:,} {kind}{'s' * (count > 1)}. {_UNREAD[kind]}"
        for kind, count in counts.items()
        if count
    )
