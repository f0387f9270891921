"""PPTX, read from its XML: python-pptx gives struck words, and no equations or SmartArt."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tellings.readers.office.blocks import STRUCK, Block, paragraph, row_blocks, unread_parts
from tellings.readers.office.equations import from_omml
from tellings.readers.office.packages import Package, attribute, name_of
from tellings.readers.office.symbols import shown_in
from tellings.readers.options import UnreadableError
from tellings.readers.structure.drafts import Draft, draft_of
from tellings.text.cleaning import raised

_TITLES = ("title", "ctrTitle")
_MARGINS = ("sldNum", "dt", "ftr", "hdr")
_UNREAD = {"chart": "chart", "oleObj": "embedded file"}


def read_pptx(data: bytes, language: str) -> Draft:
    """Each slide is a page, with its speaker's notes below it."""
    package, unread = Package(data, "PPTX"), Counter[str]()
    main = package.linked("", "officeDocument", "ppt/presentation.xml")
    show, links = package.xml(main, required=True), package.links(main)
    if name_of(show) != "presentation":
        raise UnreadableError(package.damaged)
    blocks: list[Block] = []
    starts, offset = [], 0
    for entry in show.iterfind("{*}sldIdLst/{*}sldId"):
        id = next((value for key, value in entry.items() if key.endswith("}id")), "")
        slide = _Slide(package, links.get(id, ("", ""))[1], language, unread)
        found = slide.blocks(first=not blocks)
        starts.append(offset)
        offset += len(text) + 2 if (text := draft_of(found).text) else 0
        blocks += found
    return replace(
        draft_of(blocks),
        implied=package.properties(),
        page_starts=tuple(starts),
        problems=unread_parts(unread),
    )


class _Slide:
    def __init__(self, package: Package, name: str, language: str, unread: Counter[str]) -> None:
        self._package, self._language, self._unread = package, language, unread
        self._slide, self._links = package.xml(name, required=True), package.links(name)

    def blocks(self, *, first: bool) -> list[Block]:
        if self._slide.get("show") in ("0", "false"):
            self._unread["hidden slide"] += 1
            return []
        found = [block for block in self._blocks(self._slide, False) if block[0].strip()]
        for kind, part in self._links.values():
            if kind == "notesSlide":
                found += (b for b in self._blocks(self._package.xml(part), False) if b[0].strip())
            elif kind == "comments":
                self._unread["comment"] += len(self._package.xml(part))
        title = " ".join(text for text, is_title in found if is_title).strip()
        rest = [block for block in found if not block[1]]
        # A heading is never quoted, and many a slide makes its statement in its title.
        heads = (first or bool(rest)) and not title.endswith((".", "!", "”", '"'))
        return [(title, heads), *rest] if title else rest

    def _blocks(self, parent: Any, is_title: bool) -> Iterator[Block]:
        for element in parent:
            if (name := name_of(element)) == "p":
                yield paragraph(map(_piece, element), self._language), is_title
            elif name == "tr":
                cells = (c for c in element if not (c.get("hMerge") or c.get("vMerge")))
                yield from row_blocks(self._blocks(cell, False) for cell in cells)
            elif name == "relIds":  # SmartArt
                _, part = self._links.get(attribute(element, "dm") or "", ("", ""))
                for text in self._package.xml(part).iterfind("{*}ptLst/{*}pt/{*}t/{*}p"):
                    yield paragraph(map(_piece, text), self._language), False
            elif name in _UNREAD:
                self._unread[_UNREAD[name]] += 1
            elif name != "Fallback":
                role = attribute(element.find("{*}nvSpPr/{*}nvPr/{*}ph"), "type")
                hidden = attribute(element.find("*/{*}cNvPr"), "hidden") in ("1", "true")
                if role not in _MARGINS and not hidden:
                    yield from self._blocks(element, is_title or role in _TITLES)


def _piece(element: Any) -> str:
    name = name_of(element)
    if name == "m":
        return "".join(map(from_omml, element))
    if name not in ("r", "fld"):
        return "\n" * (name == "br")
    marks, text = element.find("{*}rPr"), element.findtext("{*}t") or ""
    if attribute(marks, "strike") not in (None, "", "noStrike"):
        return STRUCK
    letters, signs = (attribute(element.find("*/{*}" + n), "typeface") for n in ("latin", "sym"))
    text = "".join(shown_in((signs if c >= "\uf000" and signs else letters) or "", c) for c in text)
    return raised(text) if (attribute(marks, "baseline") or "0")[0] not in "0-" else text
