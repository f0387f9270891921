"""RTF's groups and switches: how each stretch of text looks, and where it belongs."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from striprtf.striprtf import destinations

from tellings.readers.office.blocks import EQUATION
from tellings.readers.options import UnreadableError

MARK = "\ufdd0"  # a noncharacter, on both sides of a stretch's number

_TOKEN = re.compile(r"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_HEADING_STYLE = re.compile(r"\{\\s(\d{1,9})[^;{}]{0,2000} (?:heading \d|title);", re.IGNORECASE)
# Word writes an inserted symbol as a field with no result.
_SYMBOL_FIELD = re.compile(r"(\\fldinst[^{}]{0,200}(?:\{[^{}]{0,200})?SYMBOL (\d{1,3}) .{0,200}?)"
                           r"(\{\\fldrslt[^{} ]*) ?\}", re.DOTALL)  # fmt: skip
_SWITCHES = {"strike": "struck", "striked": "struck", "deleted": "deleted", "v": "hidden"}
_SWITCHES |= {"mvf": "deleted", "super": "above", "intbl": "in_table", "dropcapli": "drop_cap"}
_CHOICES = {
    "f": "font",
    "cf": "colour",
    "highlight": "marker",
    "chcbpat": "shading",
    "cb": "shading",
}
_RESETS: dict[str, dict[str, Any]] = {
    "plain": {
        **dict.fromkeys(("struck", "deleted", "hidden", "above"), False),
        **{"font": -1, "colour": 0, "marker": 0, "shading": 0},
    },
    "pard": {"heading": False, "in_table": False, "drop_cap": False},
    "nosupersub": {"above": False},
    "sub": {"above": False},
}
_ENDS = {"par": "par", "\n": "par", "\r": "par", "page": "par", "sect": "par", "nestcell": "par"}
_ENDS |= {"cell": "cell", "row": "row"}
_STORIES = ("footnote", "shptxt")
_WRAPPERS = ("shp", "shpgrp", "shpinst", "object", "result")  # round text that is shown
_UNREAD = {"annotation": "comment", "objdata": "embedded file", "mmath": "equation"}


class Stretch(NamedTuple):
    struck: bool = False
    deleted: bool = False
    hidden: bool = False
    above: bool = False
    font: int = -1
    colour: int = 0  # by its place in the table of colours, where 0 is automatic
    marker: int = 0
    shading: int = 0
    heading: bool = False
    in_table: bool = False
    drop_cap: bool = False
    story: int = 0  # the body, or a note or text box
    ends: str = ""  # the paragraph, cell or row that ends before it


def numbered(source: str, unread: Counter[str]) -> tuple[str, list[Stretch]]:
    """The RTF with only what is shown, and with a number before each stretch of its text."""
    headings = {int(number) for number in _HEADING_STYLE.findall(source)}
    source = _SYMBOL_FIELD.sub(lambda f: f"{f[1]}{f[3]} \\'{int(f[2]) % 256:02x}}}", source)
    out: list[str] = []
    stretches: list[Stretch] = []
    stack = [Stretch()]
    for token, word, number in _shown_tokens(source, unread):
        now = stack[-1]
        if token in ("{", "}"):
            stack = [*stack[-300:], now] if token == "{" else stack[:-1] or [now]
        elif word in _STORIES:
            stack[-1] = Stretch(story=len(stretches) + 1)
        elif word in _ENDS:
            runs_on = word == "par" and (now.deleted or now.hidden or now.drop_cap)
            now = now._replace(ends="" if runs_on else _ENDS[word])
        elif changes := _changes(word, number, headings):
            stack[-1] = now._replace(**changes)
        is_text = word in _ENDS or token not in ("{", "}")
        if is_text and (not stretches or stretches[-1] != now or now.ends):
            out.append(f"{{{MARK}{len(stretches)}{MARK}}}")
            stretches.append(now)
        if word not in _ENDS and word not in _STORIES:
            out.append(token + " " * (bool(word) and not token.endswith(" ")))
    return "".join(out), stretches


def _changes(word: str, number: int | None, headings: set[int]) -> dict[str, Any]:
    if word in _SWITCHES:
        return {_SWITCHES[word]: number != 0}
    if word in _CHOICES:
        return {_CHOICES[word]: number or 0}
    if word == "outlinelevel" or (word == "s" and number in headings):
        return {"heading": word == "s" or (number or 0) < 9}
    return _RESETS.get(word, {})


def _shown_tokens(source: str, unread: Counter[str]) -> Iterator[tuple[str, str, int | None]]:
    """Each token with its control word and number, less the groups that are not shown."""
    position = depth = 0
    skipping, starred = 0, False  # the depth of the group that is being passed over
    fonts = 0  # where the table of fonts starts, which is passed on whole
    while found := _TOKEN.search(source, position):
        token, word, position = found[0], found[1] or "", found.end()
        number = int(found[2]) if found[2] else None
        depth += (token == "{") - (token == "}")
        if word == "bin":
            position += max(0, number or 0)
        elif skipping:
            if depth < skipping:
                yield (source[fonts : position - 1] if fonts else ""), "", None
                yield token, "", None
                skipping = fonts = 0
        elif token == "\\*":
            starred = True
        elif word in _STORIES or word in _WRAPPERS:
            yield from [(token, word, number)] if word in _STORIES else []
            starred = False
        elif word and (starred or word in destinations):
            skipping, starred, fonts = depth, False, found.start() * (word == "fonttbl")
            unread.update([_UNREAD[word]] if word in _UNREAD else [])
            yield EQUATION * (word == "mmath"), "", None
        elif token in ("\\\n", "\\\r"):
            yield token, token[1], None
        else:
            yield re.sub("[\x80-\xff]", lambda c: f"\\'{ord(c[0]):02x}", token), word, number
        if depth == 0:
            return
    raise UnreadableError("The RTF is damaged or cut short. Get a complete copy.")
