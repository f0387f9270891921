"""RTF, by striprtf.

That library gives struck, deleted and hidden words as text, and drops notes and text boxes. So a
first pass numbers each stretch of text by how it looks, and the numbers are read back after it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from striprtf.striprtf import font_table_group, rtf_to_text

from tellings.readers.office.blocks import (
    STRUCK,
    Block,
    blacked_out,
    paragraph,
    row_blocks,
    unread_parts,
)
from tellings.readers.office.packages import own_properties
from tellings.readers.office.rtf_groups import MARK, Stretch, numbered
from tellings.readers.office.symbols import shown_in
from tellings.readers.options import UnreadableError
from tellings.readers.structure.drafts import Draft, draft_of
from tellings.text.cleaning import raised

_FONT = re.compile(r"\\f(\d+)(?:\\[a-z]+-?\d* ?|\{[^{}]*\}|\s)*+([^;{}\\]*)")
_BLACK = re.compile(r"\\red0\s*\\green0\s*\\blue0(?!\d)")
_TIME = "{}-{:0>2}-{:0>2}T{:0>2}:{:0>2}"
_CREATED = re.compile(
    r"\\creatim\s*\\yr(\d{4})\s*\\mo(\d\d?)\s*\\dy(\d\d?)(?:\\hr(\d+)\\min(\d+))?"
)


def read_rtf(data: bytes, language: str) -> Draft:
    unread = Counter[str]()
    draft, source = draft_of(rtf_blocks(data, language, unread)), data.decode("latin-1")
    info = source.partition("{\\info")[2][:5000]
    fields = (re.search(r"\{\\" + name + r" ([^{}]*)\}", info) for name in ("title", "author"))
    title, author = (_text("{" + field[1] + "}") if field else None for field in fields)
    created = _CREATED.search(info)
    day = _TIME.format(*created.groups("0")) if created and int(created[1]) else None
    return replace(draft, implied=own_properties(title, author, day), problems=unread_parts(unread))


def rtf_blocks(data: bytes, language: str, unread: Counter[str]) -> list[Block]:
    source = data.decode("latin-1").lstrip("\xef\xbb\xbf \r\n\t")
    if not source.startswith("{\\rtf"):
        raise UnreadableError("It is not RTF. Open it in a word processor and save it again.")
    table = font_table_group(source)  # type: ignore[no-untyped-call]
    fonts = {int(n[:9]): name.strip() for n, name in _FONT.findall(table)}
    colours = source.partition("\\colortbl")[2].partition("}")[0].split(";")
    blacks = {n for n, colour in enumerate(colours) if _BLACK.search(colour)}
    marked, stretches = numbered(source, unread)
    _, *parts = _text(marked).split(MARK)
    found = [
        (stretch := stretches[int(number)], _shown(text, stretch, fonts, blacks))
        for number, text in zip(parts[::2], parts[1::2], strict=True)
    ]
    # Notes and text boxes follow the body.
    stories = groupby(sorted(found, key=lambda one: one[0].story), key=lambda one: one[0].story)
    return [block for _, story in stories for block in _blocks(story, language)]


def _text(source: str) -> str:
    try:
        text: str = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    except LookupError as error:
        raise UnreadableError(f"It has an {error}. Save it as DOCX.") from None
    # Characters beyond the basic plane arrive as surrogate pairs.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _shown(text: str, stretch: Stretch, fonts: dict[int, str], blacks: set[int]) -> str:
    if stretch.struck or stretch.deleted or stretch.hidden:
        return STRUCK * bool(text)
    black = stretch.colour in blacks
    if (stretch.marker in blacks and (black or not stretch.colour)) or (
        black and stretch.shading in blacks
    ):
        return blacked_out(text)
    text = shown_in(fonts.get(stretch.font, ""), text.replace("\t", " ").replace("\u2011", "-"))
    return raised(text) if stretch.above else text


def _blocks(story: Iterator[tuple[Stretch, str]], language: str) -> Iterator[Block]:
    pieces: list[str] = []
    cells: list[list[Block]] = [[]]
    for stretch, text in story:
        if stretch.ends:
            cells[-1].append((paragraph(pieces, language), stretch.heading))
            pieces = []
        if stretch.ends == "cell":
            cells.append([])
        elif stretch.ends == "row" or (stretch.ends and not stretch.in_table):
            yield from row_blocks(cells)
            cells = [[]]
        pieces.append(text)
    yield from row_blocks(cells)
    yield paragraph(pieces, language), False
