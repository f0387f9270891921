"""Finding sentences among a Word document's runs, and cutting the runs to fit them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from docx.document import Document
from docx.oxml.ns import qn

_TEXT, _RUN, _FORMAT, _PARAGRAPH = qn("w:t"), qn("w:r"), qn("w:rPr"), qn("w:p")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
# What the reader of a DOCX leaves out: deleted, hidden or struck words, and a box's second copy.
_UNSEEN = (
    "ancestor::*[self::w:del or self::w:moveFrom or self::w:rt or local-name()='Fallback']"
    " | w:rPr/*[self::w:vanish or self::w:strike or self::w:dstrike]"
    "[not(@w:val='0' or @w:val='false' or @w:val='off')]"
)
_CONTENTS = re.compile(r"toc ?\d", re.IGNORECASE)
# Word keeps some of these outside its text, and reading a draft changes others.
_IGNORED = re.compile("[\\s\\-\u2212\xad\u200b\ufeff]")


class Place(NamedTuple):
    """A character: its `offset` in a `w:t` element."""

    text: Any
    offset: int


Range = tuple[Place, Place]


def find_ranges(document: Document, sentences: Sequence[str]) -> list[Range | None]:
    """Each sentence's first and last character. One that is repeated takes its places in turn."""
    letters, places = [], []
    for place in _characters(document):
        for letter in _key(place.text.text[place.offset]):
            letters.append(letter)
            places.append(place)
    whole, position = "".join(letters), 0
    ranges: list[Range | None] = []
    for key in map(_key, sentences):
        start = whole.find(key, position) if key else -1
        if start < 0:
            ranges.append(None)
        else:
            position = start + len(key)
            ranges.append((places[start], places[position - 1]))
    return ranges


def mark_range(found: Range, comment: int) -> None:
    """Tie a comment to a range. Mark the last range first: cutting a run moves what follows."""
    first, last = found
    if (box := _box_holder(first.text)) is not None:  # Word allows no comment inside a text box.
        box.insert_comment_range_start_above(comment)
        box.insert_comment_range_end_and_reference_below(comment)
        return
    run = last.text.getparent()
    _cut(last.text, last.offset + 1)
    run.insert_comment_range_end_and_reference_below(comment)
    run, opening = first.text.getparent(), _cut(first.text, first.offset)
    (run if opening is None else opening).insert_comment_range_start_above(comment)


def _characters(document: Document) -> Iterator[Place]:
    """In the order in which a draft is read: a text box comes after its paragraph."""
    contents = {s.style_id for s in document.styles if _CONTENTS.fullmatch(s.name or "")}
    for paragraph in document.element.body.iter(_PARAGRAPH):
        if paragraph.style in contents:
            continue
        for run in paragraph.iter(_RUN):
            if next(run.iterancestors(_PARAGRAPH)) is paragraph and not run.xpath(_UNSEEN):
                for text in run.iterchildren(_TEXT):
                    yield from (Place(text, index) for index in range(len(text.text or "")))


def _key(text: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKD", text))


def _box_holder(text: Any) -> Any:
    runs = list(text.iterancestors(_RUN))
    return runs[-1] if len(runs) > 1 else None


def _cut(text: Any, index: int) -> Any:
    """Move all from this character on to a new run of the same format, and return that.

    None if there is nothing on one side, and so no need to cut.
    """
    run, head, tail = text.getparent(), text.text[:index], text.text[index:]
    later = list(text.itersiblings())
    earlier = [element for element in text.itersiblings(preceding=True) if element.tag != _FORMAT]
    if not (head or earlier) or not (tail or later):
        return None
    second = run.makeelement(_RUN)
    second.extend(map(deepcopy, run.findall(_FORMAT)))
    text.set(_SPACE, "preserve")
    rest = deepcopy(text)
    text.text, rest.text = head, tail
    second.extend([rest, *later])
    run.addnext(second)
    return second
