"""ODT, read from its XML, since only its styles tell which words are struck or hidden."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tellings.readers.office.blocks import (
    STRUCK,
    Block,
    blacked_out,
    paragraph,
    row_blocks,
    unread_parts,
)
from tellings.readers.office.equations import from_mathml
from tellings.readers.office.packages import Package, attribute, name_of, own_properties
from tellings.readers.office.symbols import shown_in
from tellings.readers.options import UnreadableError
from tellings.readers.structure.drafts import Draft, draft_of
from tellings.text.cleaning import raised
from tellings.text.language import word_set

_Look = dict[str, str]  # a style's text properties
# Deleted text, tables of contents, marks of notes, and what describes a picture.
_UNSEEN = word_set(
    "tracked-changes table-of-content note-citation ruby-text title desc binary-data forms script "
    "placeholder"
)
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}


def read_odt(data: bytes, language: str) -> Draft:
    package = Package(data, "ODT")
    if b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise UnreadableError("It is encrypted. Save a copy without a password.")
    document = _Document(package, language)
    draft, meta = draft_of(document.blocks()), package.xml("meta.xml")
    fields = (meta.findtext(".//{*}" + n) for n in ("title", "initial-creator", "creation-date"))
    return replace(draft, implied=own_properties(*fields), problems=unread_parts(document.unread))


class _Document:
    def __init__(self, package: Package, language: str) -> None:
        self.unread = Counter[str]()
        self._package, self._language = package, language
        self._content = package.xml("content.xml", required=True)
        self._styles = {
            (attribute(style, "family"), attribute(style, "name")): style
            for part in (package.xml("styles.xml"), self._content)
            for style in part.iterfind("*/{*}style")
        }
        self._looks: dict[tuple[str, str | None], _Look] = {}
        self._notes: list[Any] = []

    def blocks(self) -> Iterator[Block]:
        for body in self._content.iterfind("{*}body"):
            yield from self._blocks(body)
        for note in self._notes:
            yield from self._blocks(note)

    def _blocks(self, parent: Any) -> Iterator[Block]:
        for element in parent:
            if (name := name_of(element)) in ("p", "h"):
                boxes: list[Any] = []
                look = self._look("paragraph", attribute(element, "style-name"))
                if attribute(element.find("{*}hidden-paragraph"), "is-hidden") != "true":
                    text = paragraph(self._pieces(element, look, boxes), self._language)
                    yield text, name == "h" or "title" in look
                for box in boxes:
                    yield from self._blocks(box)
            elif name == "table-row":
                yield from row_blocks(map(self._blocks, element.iterfind("{*}table-cell")))
            elif name not in _UNSEEN and attribute(element, "display") != "none":
                yield from self._blocks(element)

    def _pieces(self, parent: Any, look: _Look, boxes: list[Any]) -> Iterator[str]:
        yield _shown(parent.text, look)
        for element in parent:
            if (name := name_of(element)) in _CHARACTERS:
                yield _CHARACTERS[name]
            elif name == "annotation":
                self.unread["comment"] += 1
            elif name in ("note-body", "text-box", "custom-shape"):
                (self._notes if name == "note-body" else boxes).extend([element] * _stands(look))
            elif name in ("object", "object-ole"):
                yield self._object(element) if _stands(look) else STRUCK
            elif name not in _UNSEEN and attribute(element, "is-hidden") != "true":
                own = self._look("text", attribute(element, "style-name"))
                yield from self._pieces(element, {**look, **own}, boxes)
            yield _shown(element.tail, look)

    def _object(self, element: Any) -> str:
        folder = (attribute(element, "href") or "").removeprefix("./").rstrip("/")
        content = self._package.xml(f"{folder}/content.xml") if folder else element
        if (formula := next(content.iter("{*}math"), None)) is not None:
            return from_mathml(formula)
        self.unread["embedded file"] += 1
        return ""

    def _look(self, family: str, name: str | None) -> _Look:
        if (family, name) not in self._looks:
            chain: list[Any] = []
            style = self._styles.get((family, name))
            while style is not None and style not in chain:
                chain.append(style)
                style = self._styles.get((family, attribute(style, "parent-style-name")))
            look = self._looks[family, name] = {}
            for style in reversed(chain):
                for marks in style.iterfind("{*}text-properties"):
                    look.update((key.rpartition("}")[2], value) for key, value in marks.items())
                if attribute(style, "name") == "Title":
                    look["title"] = "true"
        return self._looks[family, name]


def _stands(look: _Look) -> bool:
    style, kind = (look.get(f"text-line-through-{part}") for part in ("style", "type"))
    struck = "none" not in (style, kind) and bool(style or kind)
    return not struck and look.get("display") != "none"


def _shown(text: str | None, look: _Look) -> str:
    text = re.sub(r"[ \t\r\n]+", " ", text or "")
    if not text or not _stands(look):
        return STRUCK * bool(text)
    if look.get("background-color") == look.get("color") == "#000000":
        return blacked_out(text)
    # A second font of one name is called Symbol1.
    text = shown_in(re.sub(r"(?<=[a-z])\d$", "", look.get("font-name", "")), text)
    return raised(text) if re.match("super|[1-9]", look.get("text-position", "")) else text
