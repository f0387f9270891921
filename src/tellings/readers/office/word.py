"""DOCX, read from its XML: python-docx leaves tracked insertions out of a paragraph's text."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tellings.readers.archives.members import Nesting
from tellings.readers.office.blocks import (
    EQUATION,
    LOWERED,
    STRUCK,
    Block,
    blacked_out,
    paragraph,
    row_blocks,
    unread_parts,
)
from tellings.readers.office.chunks import chunk_blocks
from tellings.readers.office.equations import from_field, from_omml
from tellings.readers.office.packages import Package, attribute, name_of
from tellings.readers.office.symbols import shown_in
from tellings.readers.office.word_styles import (
    OFF,
    Look,
    Styles,
    is_blacked_out,
    is_raised,
    is_struck,
)
from tellings.readers.options import UnreadableError
from tellings.readers.structure.drafts import Draft, draft_of
from tellings.text.cleaning import raised

# Deleted text, a text box's second copy, and phonetic guides.
_UNSEEN = frozenset({"del", "moveFrom", "Fallback", "rt", "pPr", "rPr", "sdtPr"})
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNREAD = {"commentReference": "comment", "chart": "chart", "relIds": "diagram"}
# Where a tracked change takes away the paragraph mark, the next paragraph continues it.
_RUN_ON = ("{*}pPr/{*}rPr/{*}del", "{*}pPr/{*}rPr/{*}moveFrom")
_HEADING = re.compile(r"heading ?\d|title", re.IGNORECASE)
_SYMBOL_FIELD = re.compile(
    r'\s*SYMBOL\s+(?P<hex>0x)?(?P<code>(?(hex)[\da-f]{1,4}|\d{1,5}))\b(?:.*\\f\s*"(?P<font>[^"]*)")?',
    re.IGNORECASE,
)
_CONTENTS = re.compile(r"toc ?\d", re.IGNORECASE)


def read_docx(data: bytes, language: str, nesting: Nesting) -> Draft:
    document = _Document(data, language, nesting)
    draft = draft_of(document.blocks())
    problems = (*document.problems, *unread_parts(document.unread))
    return replace(draft, implied=document.package.properties(), problems=problems)


class _Document:
    def __init__(self, data: bytes, language: str, nesting: Nesting) -> None:
        self.package = package = Package(data, "DOCX")
        self.unread = Counter[str]()
        self.problems: list[str] = []
        self._language, self._nesting = language, nesting
        self._code = ""  # of the field that is open
        usual = (name for name in package.entries if re.fullmatch(r"word/document\d*\.xml", name))
        self._main = package.linked("", "officeDocument", next(usual, ""))
        self._styles = Styles(package.xml("word/styles.xml"), package.xml("word/numbering.xml"))

    def blocks(self) -> Iterator[Block]:
        body = self.package.xml(self._main, required=True)
        if name_of(body) != "document":
            raise UnreadableError(self.package.damaged)
        for part in (body, *map(self.package.xml, ("word/footnotes.xml", "word/endnotes.xml"))):
            yield from self._blocks(part)

    def _blocks(self, parent: Any) -> Iterator[Block]:
        pieces: list[str] = []
        for element in parent:
            if (name := name_of(element)) == "p":
                boxes: list[Any] = []
                id = attribute(element.find("{*}pPr/{*}pStyle"))
                pieces += [self._styles.label(element, id), *self._pieces(element, id, {}, boxes)]
                drop_cap = attribute(element.find("{*}pPr/{*}framePr"), "dropCap")
                runs_on = any(element.find(path) is not None for path in _RUN_ON)
                if not runs_on and drop_cap not in ("drop", "margin"):
                    if not _CONTENTS.fullmatch(style := self._styles.name(id)):
                        yield paragraph(pieces, self._language), bool(_HEADING.fullmatch(style))
                    pieces = []
                for box in boxes:
                    yield from self._blocks(box)
            elif name == "tr":
                if element.find("{*}trPr/{*}del") is None:
                    yield from row_blocks(map(self._blocks, element))
            elif name == "altChunk":
                yield from self._chunk(attribute(element, "id") or "")
            elif not _is_unseen(element, name):
                yield from self._blocks(element)
        yield paragraph(pieces, self._language), False

    def _chunk(self, id: str) -> list[Block]:
        """Report writers leave whole files in a document, for Word to merge when it opens."""
        _, name = self.package.links(self._main).get(id, ("", id))
        try:
            data = self.package.read(name)
            if not data.startswith(b"PK\3\4"):
                return chunk_blocks(name, data, self._language, self.unread)
            inner = _Document(data, self._language, self._nesting.deeper())
            self._nesting.expand(
                sum(e.file_size for e in inner.package.entries.values()), len(data)
            )
            inner.unread, inner.problems = self.unread, self.problems
            return list(inner.blocks())
        except UnreadableError as error:
            self.problems.append(f"Its part {name} was not read. {error.reason}")
            return []

    def _pieces(
        self, parent: Any, style: str | None, look: Look, boxes: list[Any]
    ) -> Iterator[str]:
        for element in parent:
            if (name := name_of(element)) == "r":
                own = self._styles.look(element, style)
                if is_struck(own):
                    yield STRUCK
                elif is_blacked_out(own) and element.find("{*}t") is not None:
                    yield blacked_out("".join(element.itertext("{*}t")))
                else:
                    yield from self._pieces(element, style, own, boxes)
            elif name == "t":
                yield self._text(element.text or "", look)
            elif name in ("fldChar", "instrText"):
                yield self._field_part(element)
            elif name == "fldSimple" and element.find(".//{*}t") is None:
                yield self._field(attribute(element, "instr") or "")
            elif name in ("sym", "symEx"):
                code = attribute(element, "char") or ""
                sign = chr(int(code, 16)) if re.fullmatch("[0-9a-fA-F]{1,5}", code) else "\uf000"
                yield self._signs(attribute(element, "font") or "", sign)
            elif name in ("oMath", "oMathPara"):
                yield from_omml(element)
            elif name == "txbxContent":
                boxes.append(element)
            elif (shown := self._stand_in(element, name)) is not None:
                yield shown
            elif not _is_unseen(element, name):
                yield from self._pieces(element, style, look, boxes)

    def _text(self, text: str, look: Look) -> str:
        beyond_ascii = look.get("hAnsi", "") if not any(map(str.isascii, text)) else ""
        text = self._signs(beyond_ascii or look.get("rFonts", ""), text)
        if look.get("vertAlign") == "subscript" and text[:1].isdigit():
            return LOWERED + text
        return raised(text) if is_raised(look) else text

    def _field_part(self, element: Any) -> str:
        """A field that stores no result is drawn by Word from its code."""
        kind = attribute(element, "fldCharType")
        if not kind:
            self._code += element.text or ""
            return ""
        code, self._code = self._code, ""
        return self._field(code) if kind == "end" else ""

    def _field(self, code: str) -> str:
        if symbol := _SYMBOL_FIELD.match(code):
            number = int(symbol["code"], 16 if symbol["hex"] else 10)
            return self._signs(symbol["font"] or "", chr(number))
        if not (equation := re.match(r"(?is)\s*EQ\s(.*)", code)):
            return ""
        shown = from_field(equation[1])
        self.unread["equation"] += shown is None
        return EQUATION if shown is None else shown

    def _signs(self, font: str, text: str) -> str:
        if not font and text.isascii():
            return text
        shown = re.sub("[\uf000-\uf0ff]", "\ufffd", shown_in(font, text))
        self.unread["symbol"] += shown.count("\ufffd") - text.count("\ufffd")
        return shown

    def _stand_in(self, element: Any, name: str) -> str | None:
        """What is shown for an element that holds no text."""
        if name == "OLEObject":
            is_equation = (attribute(element, "ProgID") or "").startswith("Equation")
            self.unread["equation" if is_equation else "embedded file"] += 1
            return EQUATION * is_equation
        if name in _UNREAD:
            self.unread[_UNREAD[name]] += 1
        if name == "checkBox":
            states = (attribute(element.find("{*}" + state)) for state in ("checked", "default"))
            return "☐" if next((s for s in states if s is not None), "0") in OFF else "☒"
        if name == "ddList":
            choices = {str(n): attribute(e) for n, e in enumerate(element.iterfind("{*}listEntry"))}
            return choices.get(attribute(element.find("{*}result")) or "0", "")
        return _CHARACTERS.get(name)


def _is_unseen(element: Any, name: str) -> bool:
    prompt = name == "sdt" and element.find("{*}sdtPr/{*}showingPlcHdr") is not None
    return prompt or name in _UNSEEN  # "Click here to enter text." is nobody's answer
