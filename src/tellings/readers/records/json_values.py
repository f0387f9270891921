"""Decoding JSON and JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from tellings.core import limits

# Numbers stay as written, so that the id 1.10 or one of 5,000 digits comes to no harm.
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
)
_BETWEEN = re.compile(r"[\s,\ufeff\x1a\x1e]*")
TOO_DEEP = f"is nested deeper than the limit of {limits.NESTING} levels"

Placed = tuple[int, Any]  # a value, or the Broken in its stead, with its line or position


class Broken(str):
    """Why a line could not be decoded."""


def decode_values(text: str) -> list[Any]:
    """The values that follow each other in a text. Raises JSONDecodeError or RecursionError."""
    values, position = [], 0
    while (between := _BETWEEN.match(text, position)) and between.end() < len(text):
        value, position = _DECODER.raw_decode(text, between.end())
        values.append(value)
    return values


def decode_lines(lines: Iterable[str]) -> Iterator[Placed]:
    scan = _DECODER.raw_decode
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            value, end = scan(line)
            if end >= len(line) - 1:
                yield number, value
                continue
        except (ValueError, RecursionError):
            pass
        try:
            yield from [(number, value) for value in decode_values(line)]
        except json.JSONDecodeError as error:
            yield number, Broken(f"is not valid JSON ({cause(error)} at column {error.pos + 1})")
        except RecursionError:
            yield number, Broken(TOO_DEEP)


def cause(error: json.JSONDecodeError) -> str:
    return error.msg.removesuffix(" at").lower()
