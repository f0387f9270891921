"""The paragraphs of an HTML tree, as a browser would show them."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree, html

from tellings.readers.options import SkippedError, UnreadableError
from tellings.text.cleaning import clean, raised
from tellings.text.language import word_set

_BLOCKS = word_set(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td "
    "th tr ul"
)
_UNSEEN = word_set(
    "head script style template noscript svg iframe button select textarea rt del s strike"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_EMBEDDED = re.compile(r";base64,[A-Za-z0-9+/=]{1000,}+")  # pictures, in a page saved as one file
_BREAK = "\0"  # a <br>; cleaned text holds no NUL


class Block(NamedTuple):
    text: str
    is_heading: bool
    quoted: bool  # within a <blockquote>


def parse_html(text: str) -> Any:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        tree = html.document_fromstring(clean(_EMBEDDED.sub("", text)).encode(), parser)
    except etree.ParserError:
        raise SkippedError("It holds no text.") from None
    # libxml2 would silently drop the rest of the page.
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise UnreadableError(
            "The page is nested deeper than the limit of 255 elements, or has a stretch of over "
            "10 MB. Save it as text or PDF."
        )
    return tree


def blocks_of(tree: Any) -> Iterator[Block]:
    pieces: list[str] = []
    inside = {"heading": 0, "blockquote": 0, "pre": 0, "sup": 0}
    walker = etree.iterwalk(tree, events=("start", "end"))
    for event, element in walker:
        tag = element.tag
        unseen = tag in _UNSEEN or is_hidden(element)
        if tag in _BLOCKS and not unseen:
            yield from _flushed(pieces, inside)
        kind = "heading" if tag in ("h1", "h2", "h3", "h4", "h5", "h6") else tag
        if kind in inside:
            inside[kind] += 1 if event == "start" else -1
        if event == "end":
            pieces.append(("”" if tag == "q" and not unseen else "") + (element.tail or ""))
        elif unseen:
            walker.skip_subtree()
        else:
            text = _BREAK if tag == "br" else element.text or ""
            pieces.append(("“" if tag == "q" else "") + (raised(text) if inside["sup"] else text))
    yield from _flushed(pieces, inside)


def is_hidden(element: Any) -> bool:
    if element.tag in ("html", "body"):  # often hidden until a script has run
        return False
    return "hidden" in element.attrib or bool(_HIDDEN.search(element.get("style", "")))


def _flushed(pieces: list[str], inside: dict[str, int]) -> Iterator[Block]:
    text = "".join(pieces)
    pieces.clear()
    if not inside["pre"]:
        text = re.sub(r"[ \t\n]+", " ", text)
    lines = (line.strip() for line in text.replace(_BREAK, "\n").split("\n"))
    for paragraph in "\n".join(lines).split("\n\n"):
        if paragraph := clean(paragraph).strip():
            yield Block(paragraph, inside["heading"] > 0, inside["blockquote"] > 0)
