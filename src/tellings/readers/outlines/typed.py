"""Outlines as people type them: Markdown headings, bullets, numbers or indents."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from tellings.core import limits
from tellings.core.documents import Heading
from tellings.readers.options import UnreadableError
from tellings.readers.text.plain import split_front_matter
from tellings.text.cleaning import clean

_HASHES = re.compile(r"(#{1,20})(?:\s+|$|(?=[^\W\d]))")
_BULLET = re.compile(r"[-*+–—](?:\s+|$)(?:\[[ xX]\]\s+)?|[•◦▪‣·●○■\uf0b7\uf0a7]\s*|[o§]\t")
_DECIMAL = re.compile(r"(\d{1,3}(?:\.\d{1,3})+)[.)]?\s+|\(?\d{1,3}[.)](?:\s+|$)")
_BARE_NUMBER = re.compile(r"\d{1,2}\s+")
_LETTER = re.compile(r"\(?([A-Za-z]|[IVX]{2,6}|[ivx]{2,6})[.)]\s+")
_RULE = re.compile(r"(?:[-=*_] ?){3,}|==?")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(?<!\w)(\*{1,3}|_{1,3}|`)(?=\S)([^*_`]+)\1(?!\w)")


class _Line(NamedTuple):
    number: int
    indent: int
    style: str  # "#", a kind of list marker, or "" for none
    rank: int  # how many hashes, or how many parts a number such as 2.1 has
    text: str


class _Node(NamedTuple):
    line: _Line
    children: list["_Node"]


def parse_typed(text: str, untitled: str) -> Heading:
    """The first line is the title, unless it is one of a row of like items."""
    if len(text) > limits.OUTLINE_BYTES:
        raise UnreadableError(
            f"The outline is larger than the limit of {limits.megabytes(limits.OUTLINE_BYTES)}. "
            "Give only its headings."
        )
    fields, body = split_front_matter(text := clean(text))
    lines = list(_lines(body, text.count("\n") - body.count("\n")))
    if any(line.style == "#" for line in lines[1:]):  # then unmarked lines are notes
        lines = [line for n, line in enumerate(lines) if line.style or n == 0]
    if not lines:
        raise UnreadableError(
            "The outline has no headings. Write a title on the first line and a heading on each "
            "line below it."
        )
    tops = _nest(lines)
    first = tops[0]
    if len(tops) == 1 and (not fields.get("title") or first.line[2:4] == ("#", 1)):
        title, children = first.line.text, first.children
    elif first.line.style or fields.get("title"):
        title, children = fields.get("title") or untitled, tops
    else:
        title, children = first.line.text, first.children + tops[1:]
    return _heading(encode_heading(title), (title,), children)


def encode_heading(text: str) -> str:
    """Percent-encoded as in TREC CAR, except that "/" and "%" are too, so paths stay distinct."""
    return quote(text, safe="!$&'()*+,:;=?@[]~#")


def _lines(text: str, skipped: int) -> Iterator[_Line]:
    rows = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text).split("\n")
    # "3.5 million" is a number and not a marker, unless the outline counts in that way.
    decimal = any(re.match(r"[\s#]*\d{1,2}\.[01]\.?\s", row[:200]) for row in rows)
    fenced, count, last = False, 0, dict[str, str]()
    for n, row in enumerate(rows):
        number, content = skipped + n + 1, row.strip()
        fenced ^= content.startswith("```")
        if fenced or not content or content.startswith(("```", ">")) or _RULE.fullmatch(content):
            continue
        if len(content) > limits.HEADING_CHARACTERS:
            raise UnreadableError(
                f"Line {number} is longer than a heading's limit of {limits.HEADING_CHARACTERS:,} "
                "characters. Give an outline, with one heading a line."
            )
        style, rank, content = _marker(content, decimal, last)
        below = rows[n + 1].strip() if n + 1 < len(rows) else ""
        if not style and re.fullmatch(r"={2,}|-{3,}", below):
            style, rank = "#", 1 if below[0] == "=" else 2
        content = " ".join(_EMPHASIS.sub(r"\2", _LINK.sub(r"\1", content)).split())
        if not content:
            if style == "#":
                raise UnreadableError(
                    f"Line {number} is a heading with no words. Add or remove it."
                )
            continue
        if (count := count + 1) > limits.OUTLINE_HEADINGS:
            raise UnreadableError(too_many_headings())
        indent = len(row[: len(row) - len(row.lstrip())].expandtabs(4))
        yield _Line(number, indent, style, rank, content)


def too_many_headings() -> str:
    return f"The outline has more than the limit of {limits.OUTLINE_HEADINGS:,} headings. Split it."


def _marker(content: str, decimal: bool, last: dict[str, str]) -> tuple[str, int, str]:
    """A line's style and rank, and its words without the marker.

    `last` holds the latest letter and Roman numeral of each case.
    """
    if found := _HASHES.match(content):
        words = re.sub(r"\s#+$", "", content[found.end() :])
        numbered = _number(words, decimal)
        return "#", len(found[1]), words[numbered.end() :] if numbered else words
    if found := _BULLET.match(content):
        # Word gives each level a bullet of its own, and pasting loses the indents.
        return "-" if content[0] in "-*+" else content[0], 0, content[found.end() :]
    if found := _number(content, decimal) or (_BARE_NUMBER.match(content) if decimal else None):
        return "1", found[0].strip().rstrip(".").count(".") + 1, content[found.end() :]
    if found := _LETTER.match(content):
        mark, upper = found[1], found[1].isupper()
        expected = chr(ord(last.get("aA"[upper], "@")) + 1)
        if mark in (expected, "a", "A"):
            last["aA"[upper]] = mark
            return "aA"[upper], 0, content[found.end() :]
        if set(mark.lower()) <= set("ivx") and (
            mark in "iI" or len(mark) > 1 or "iI"[upper] in last
        ):
            last["iI"[upper]] = mark
            return "iI"[upper], 0, content[found.end() :]
    return "", 0, content  # "J. Smith" is a name


def _number(content: str, decimal: bool) -> re.Match[str] | None:
    found = _DECIMAL.match(content)
    return None if found and found[1] and not decimal else found


def _nest(lines: list[_Line]) -> list[_Node]:
    tops: list[_Node] = []
    stack: list[_Node] = []
    for line in lines:
        while stack and not _is_below(line, stack):
            stack.pop()
        if len(stack) >= limits.OUTLINE_DEPTH:
            raise UnreadableError(
                f"Line {line.number} is nested deeper than the limit of {limits.OUTLINE_DEPTH} "
                "levels. Flatten the outline."
            )
        node = _Node(line, [])
        (stack[-1].children if stack else tops).append(node)
        stack.append(node)
    return tops


def _is_below(line: _Line, stack: list[_Node]) -> bool:
    above = stack[-1].line
    if "#" in (line.style, above.style):
        return line.style != "#" or (above.style == "#" and line.rank > above.rank)
    if line.style == above.style and line.rank != above.rank:
        return line.rank > above.rank
    aligned = line.style == above.style and line.style in ("1", "i", "I")  # as " 9." over "10."
    if abs(line.indent - above.indent) > aligned:
        return line.indent > above.indent
    # At one indent a new kind of marker opens a level, and a kind already open returns to its own.
    open_styles = {node.line.style for node in stack if abs(node.line.indent - line.indent) <= 1}
    return bool(line.style) and line.style not in open_styles


def _heading(id: str, path: tuple[str, ...], nodes: list[_Node]) -> Heading:
    children, used = [], set[str]()
    repeats: dict[str, int] = {}
    for line, below in nodes:
        name = base = encode_heading(line.text)
        while name in used:
            repeats[base] = repeats.get(base, 1) + 1
            name = f"{base}~{repeats[base]}"
        used.add(name)
        children.append(_heading(f"{id}/{name}", (*path, line.text), below))
    return Heading(id, path, tuple(children))
