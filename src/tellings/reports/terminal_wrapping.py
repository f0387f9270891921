"""Styled text wrapped to a terminal's cells, and set in columns."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

# Text, and its SGR parameters such as "1;34".
Piece = tuple[str, str]
Line = list[Piece]

GUTTER = 4


def cells(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_cells, text))


def wrap(pieces: Sequence[Piece], width: int | None, first: Piece, rest: Piece) -> list[Line]:
    """Lines of at most `width` cells that start with `first` and then `rest`, as wide as it."""
    if width is None:
        return [[first, *pieces]]
    room = max(2, width - cells(first[0]))
    lines: list[Line] = [[]]
    used = 0
    for space, word in _words(pieces, room):
        size = sum(cells(text) for text, _ in word)
        if used and used + len(space[0]) + size > room:
            lines.append([])
            used = 0
        lines[-1] += [space, *word] if used else word
        used += size + (len(space[0]) if used else 0)
    return [[rest if index else first, *line] for index, line in enumerate(lines)]


def beside(columns: Sequence[Sequence[Line]], width: int) -> list[Line]:
    """Columns, each `width` cells wide, joined line by line."""
    lines = []
    for row in zip_longest(*columns, fillvalue=[]):
        line: Line = []
        for part in row:
            used = sum(cells(text) for text, _ in part)
            line += [*part, (" " * (width - used + GUTTER), "")]
        lines.append(line)
    return lines


def paint(line: Line, *, colour: bool) -> str:
    painted = ""
    for style, pieces in groupby(line, key=lambda piece: piece[1]):
        text = "".join(text for text, _ in pieces)
        painted += f"\x1b[{style}m{text}\x1b[0m" if colour and style and text else text
    return painted.rstrip(" ")


def _words(pieces: Sequence[Piece], room: int) -> Iterator[tuple[Piece, Line]]:
    """Each word with the space before it. A word wider than the room comes in parts."""
    space: Piece = ("", "")
    word: Line = []
    used = 0
    for text, style in pieces:
        for token in re.findall(" |[^ ]+", text):
            for part in token if used + cells(token) > room else [token]:
                if part == " " or used + cells(part) > room:
                    if word:
                        yield space, word
                    space, word, used = (" " if part == " " else "", style), [], 0
                if part != " ":
                    word.append((part, style))
                    used += cells(part)
    if word:
        yield space, word


def _cells(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
