"""Outline files: typed, TREC CAR, or the JSON Lines of CAR's third year."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from tellings.core import limits
from tellings.core.documents import Heading
from tellings.readers.decoding import decode
from tellings.readers.files import SAMPLE_BYTES, Stream, lines_of, opened, read_whole
from tellings.readers.options import UnreadableError
from tellings.readers.outlines.typed import parse_typed, too_many_headings
from tellings.readers.records.car import is_car, read_car_outlines
from tellings.readers.records.json_values import Broken, decode_lines
from tellings.text.cleaning import squeezed

_WIDE = b"\0\xef\xbb\xbf\xfe\xff"  # what UTF-16 and byte order marks add to ASCII


def read_outlines(path: Path | str) -> list[Heading]:
    """Every outline in the file. A typed one without a title takes the file's name."""
    path = Path(path)
    with opened(path) as stream:
        start = stream.peek(SAMPLE_BYTES)
        if is_car(start) or path.suffix.lower() == ".cbor":
            outlines = list(map(_checked, read_car_outlines(stream)))
        elif start.startswith((b"%PDF", b"PK\x03\x04", b"{\\rtf")):
            raise UnreadableError("An outline must be plain text or Markdown. Save it as text.")
        elif re.match(rb'\s*\[?\s*\{\s*"', start.translate(None, _WIDE)):
            outlines = list(map(_checked, _read_y3(stream)))
        else:
            data = read_whole(stream, limits.OUTLINE_BYTES, "Give only its headings.")
            name = squeezed(re.sub(r"[-_]", " ", path.stem)) or "Outline"
            outlines = [parse_typed(decode(data), name)]
        if not outlines:
            raise UnreadableError("It holds no outlines. Give a file with at least one.")
        return outlines


def parse_outline(text: str) -> Heading:
    """A typed outline. One without a title is called "Outline"."""
    return parse_typed(text, "Outline")


def _checked(root: Heading) -> Heading:
    """The outline within the limits. A path that it holds twice is one query, so one heading."""
    headings = list(root.walk())
    if len(headings) > limits.OUTLINE_HEADINGS:
        raise UnreadableError(too_many_headings())
    if max(len(heading.path) for heading in headings) > limits.OUTLINE_DEPTH:
        raise UnreadableError(
            f"The outline {root.path[0][:80]!r} is nested deeper than the limit of "
            f"{limits.OUTLINE_DEPTH} levels. Flatten it."
        )
    return _united([root])[0]


def _united(headings: Iterable[Heading]) -> tuple[Heading, ...]:
    alike: dict[str, list[Heading]] = {}
    for heading in headings:
        alike.setdefault(heading.id, []).append(heading)
    return tuple(
        Heading(id, same[0].path, _united(child for one in same for child in one.children))
        for id, same in alike.items()
    )


def _read_y3(stream: Stream) -> Iterator[Heading]:
    for number, page in decode_lines(lines_of(stream)):
        if isinstance(page, Broken):
            raise UnreadableError(f"Line {number} {page}. Put one outline on each line.")
        try:
            title = _words(page["title"])
            facets = (
                Heading(_words(facet["heading_id"]), (title, _words(facet["heading"])))
                for facet in page["query_facets"]
            )
            root = Heading(_words(page["squid"]), (title,), tuple(facets))
        except (KeyError, TypeError):
            raise UnreadableError(
                f"Line {number} is not a CAR Y3 outline. Each line needs squid, title and "
                "query_facets, and each facet heading and heading_id."
            ) from None
        yield root


def _words(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise TypeError(value)
    return squeezed(value)
