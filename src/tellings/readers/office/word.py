"""DOCX, read from its XML: python-docx leaves tracked insertions out of a paragraph's text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lxml import etree

from tellings.core import limits
from tellings.readers.files import check_expansion
from tellings.readers.metadata import properties
from tellings.readers.options import UnreadableError
from tellings.readers.structure.drafts import Draft, draft_of
from tellings.readers.structure.unwrapping import unwrap
from tellings.text.cleaning import clean, raised

_DAMAGED = "The DOCX file is damaged, or is not one. Open it in a word processor and save it again."
# Deleted text, a text box's second copy, and phonetic guides.
_UNSEEN = frozenset({"del", "moveFrom", "Fallback", "rt", "pPr", "rPr"})
_HIDING = frozenset({"vanish", "strike", "dstrike"})
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HEADING = re.compile(r"heading ?\d|title", re.IGNORECASE)
_CONTENTS = re.compile(r"toc ?\d", re.IGNORECASE)


def read_docx(data: bytes, language: str) -> Draft:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UnreadableError(
            "It is encrypted, or in Word's old format. Save it as DOCX without a password."
        )
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            main = next(n for n in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", n))
            styles = _style_names(_part(archive, "word/styles.xml"))
            parts = [_part(archive, n) for n in (main, "word/footnotes.xml", "word/endnotes.xml")]
            core = _part(archive, "docProps/core.xml")
    except etree.XMLSyntaxError as error:
        deep = "It is nested too deeply. " if "depth" in str(error) else ""
        raise UnreadableError(deep + _DAMAGED) from None
    except (zipfile.BadZipFile, zlib.error, StopIteration, EOFError, RuntimeError):
        raise UnreadableError(_DAMAGED) from None
    blocks = (block for part in parts for block in _blocks(part, styles, language))
    title, author, created = (core.findtext("{*}" + n) for n in ("title", "creator", "created"))
    # python-docx's template, from which many programs start, has an author and a date of its own.
    author = None if author == "python-docx" else author
    created = None if created == "2013-12-23T23:15:00Z" else created
    return replace(draft_of(blocks), implied=properties(title, author, created))


def _part(archive: zipfile.ZipFile, name: str) -> Any:
    if name not in archive.namelist():
        return etree.Element("absent")
    entry = archive.getinfo(name)
    check_expansion(entry.file_size, entry.compress_size)
    if entry.file_size > limits.TEXT_BYTES:
        limit = limits.megabytes(limits.TEXT_BYTES)
        raise UnreadableError(f"Its text is larger than the limit of {limit}. Split it.")
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    with archive.open(entry) as part:
        return etree.fromstring(part.read(entry.file_size), parser)


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _attribute(element: Any, name: str = "val") -> str | None:
    """None for an absent element, and "" for an absent attribute."""
    if element is None:
        return None
    return next((str(v) for k, v in element.items() if k.rpartition("}")[2] == name), "")


def _style_names(styles: Any) -> dict[str | None, str]:
    # A style's id is in the writer's language; its name is always English.
    return {
        _attribute(style, "styleId"): _attribute(style.find("{*}name")) or ""
        for style in styles.iterfind("{*}style")
    }


def _blocks(
    parent: Any, styles: dict[str | None, str], language: str
) -> Iterator[tuple[str, bool]]:
    carried = ""
    for element in parent:
        if _name(element) == "p":
            boxes: list[Any] = []
            text = carried + "".join(_pieces(element, boxes))
            # Where a tracked change deletes the paragraph mark, the next paragraph continues it.
            carried = text if element.find("{*}pPr/{*}rPr/{*}del") is not None else ""
            id = _attribute(element.find("{*}pPr/{*}pStyle"))
            style = styles.get(id) or id or ""
            if not carried and not _CONTENTS.fullmatch(style):
                yield unwrap(clean(text), language), bool(_HEADING.fullmatch(style))
            for box in boxes:
                yield from _blocks(box, styles, language)
        elif _name(element) not in _UNSEEN:
            yield from _blocks(element, styles, language)
    if carried:
        yield carried, False


def _pieces(parent: Any, boxes: list[Any]) -> Iterator[str]:
    for element in parent:
        name = _name(element)
        if name == "t":
            above = _attribute(parent.find("{*}rPr/{*}vertAlign")) == "superscript"
            yield raised(element.text or "") if above else element.text or ""
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name == "txbxContent":
            boxes.append(element)
        elif name not in _UNSEEN and not _is_hidden(element):
            yield from _pieces(element, boxes)


def _is_hidden(run: Any) -> bool:
    """Struck words go too: without their line they would read as meant."""
    marks = (mark for mark in run.iterfind("{*}rPr/*") if _name(mark) in _HIDING)
    return any(_attribute(mark) not in ("0", "false", "off") for mark in marks)
