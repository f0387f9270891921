"""The paragraphs of an HTML tree, as a browser would show them."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree, html

from tellings.readers.html.drop_caps import CAPITAL, join_drop_caps, joined
from tellings.readers.html.styles import mark_unseen
from tellings.readers.options import SkippedError, UnreadableError
from tellings.text.cleaning import clean, raised
from tellings.text.language import word_set

_BLOCKS = word_set(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td "
    "th tr ul"
)
_UNSEEN = word_set(
    "head script style template noscript svg iframe button select textarea rt del s strike "
    "annotation"
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_CELL_CHARACTERS = 400  # a longer cell is a column of the page
_EMBEDDED = re.compile(r";base64,[A-Za-z0-9+/=]{1000,}+")  # pictures, in a page saved as one file
_BREAK = "\0"  # a <br>; cleaned text holds no NUL


class Block(NamedTuple):
    text: str
    is_heading: bool
    depth: int  # of <blockquote>s
    element: Any  # the innermost block element round it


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
    mark_unseen(tree)
    join_drop_caps(tree)
    return tree


def blocks_of(tree: Any) -> Iterator[Block]:
    capital = None
    for block in _blocks(tree):
        if capital and block.text[0].islower():
            block = block._replace(text=joined(capital.text, block.text))
        elif capital:
            yield capital
        capital = block if CAPITAL.fullmatch(block.text) and not block.is_heading else None
        if not capital:
            yield block
    if capital:
        yield capital


def is_hidden(element: Any) -> bool:
    return "hidden" in element.attrib and element.tag not in ("html", "body")


def _blocks(tree: Any) -> Iterator[Block]:
    pieces: list[str] = []
    inside = {"heading": 0, "blockquote": 0, "pre": 0, "sup": 0}
    holders = [tree]  # the open block elements
    walker = etree.iterwalk(tree, events=("start", "end"))
    for event, element in walker:
        tag = element.tag
        unseen = tag in _UNSEEN or is_hidden(element)
        if tag in _BLOCKS and not unseen:
            yield from _flushed(pieces, inside, holders[-1])
            holders[-1:] = [holders[-1], element] if event == "start" else []
        kind = "heading" if tag in _HEADINGS else tag
        if kind in inside:
            inside[kind] += 1 if event == "start" else -1
        if event == "end":
            pieces.append("”" if tag == "q" and not unseen else "")
            pieces.append((element.tail or "") if element is not tree else "")
        elif unseen:
            walker.skip_subtree()
        elif tag == "tr" and (row := _row(element)):
            pieces.append(row)
            walker.skip_subtree()
        elif tag == "sup" and _is_numerator(element):  # 2½ must not become 21/2 or 2¹/2
            after_digit = "".join(pieces[-3:])[-1:].isdigit()
            pieces.append(" " * after_digit + element.text)
        else:
            text = _BREAK if tag == "br" else element.text or ""
            pieces.append(("“" if tag == "q" else "") + (raised(text) if inside["sup"] else text))
    yield from _flushed(pieces, inside, tree)


def _is_numerator(element: Any) -> bool:
    following = element.getnext()
    over = (element.tail or "").strip() in ("/", "⁄") and (element.text or "").isdigit()
    return over and following is not None and following.tag == "sub"


def _row(row: Any) -> str | None:
    """A row of data as one line, so that a name keeps its figure. Other rows lay out a page."""
    if len(row) < 2 or any(True for _ in row.iterdescendants("table", "blockquote", *_HEADINGS)):
        return None
    cells = [[block.text for block in _blocks(cell)] for cell in row]
    texts = [" ".join(cell[0].split()) for cell in cells if cell]
    if any(len(cell) > 1 for cell in cells) or len(texts) < 2:
        return None
    if len(texts) == 2 and texts[0].endswith(":"):  # a speaker, or a mail's header
        return " ".join(texts)
    return " | ".join(texts) if max(map(len, texts)) <= _CELL_CHARACTERS else None


def _flushed(pieces: list[str], inside: dict[str, int], element: Any) -> Iterator[Block]:
    text = "".join(pieces)
    pieces.clear()
    if not inside["pre"]:
        text = re.sub(r"[ \t\n]+", " ", text)
    lines = (line.strip() for line in text.replace(_BREAK, "\n").split("\n"))
    for paragraph in "\n".join(lines).split("\n\n"):
        if paragraph := clean(paragraph).strip():
            yield Block(paragraph, inside["heading"] > 0, inside["blockquote"], element)
