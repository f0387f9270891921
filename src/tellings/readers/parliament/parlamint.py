"""ParlaMint's TEI, plain or annotated. Speakers' names are in a listPerson file beside it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from lxml import etree

from tellings.core import limits
from tellings.readers.files import opened, read_whole
from tellings.readers.options import UnreadableError
from tellings.readers.parliament.speeches import Speech, parse_xml

_ID = "{http://www.w3.org/XML/1998/namespace}id"
_NOT_SAID = ("note", "vocal", "kinesic", "incident", "linkGrp", "measure", "pb")


def parlamint_speeches(root: Any, path: Path) -> Iterator[Speech]:
    day = root.find(".//{*}setting/{*}date")
    names, title = _names_beside(path) | _names(root), ""
    for element in root.iterfind(".//{*}body//*"):
        tag = etree.QName(element).localname
        if tag in ("div", "head"):
            title = "".join(element.itertext()) if tag == "head" else ""
        elif tag == "u":
            who = element.get("who", "").lstrip("#")
            # Without the list, an id such as AnnLee is still a name.
            name = names.get(who) or re.sub(r"(?<=[^\W\dA-Z])(?=[A-ZÀ-Þ])", " ", who)
            date = "" if day is None else day.get("when") or day.get("from", "")
            said = ["".join(_said(part)) for part in element.findall("{*}seg") or [element]]
            fields = {"title": title, "date": date}
            yield Speech(element.get(_ID, ""), fields, {"speaker": name}, [(s, True) for s in said])


def _said(element: Any) -> Iterator[str]:
    """The speaker's words, without the record's notes of heckles and applause."""
    tag = etree.QName(element).localname
    if tag in ("w", "pc"):
        yield "".join(element.itertext()).strip() + " " * (element.get("join") != "right")
    elif tag == "gap":
        yield " [...] "
    elif tag in _NOT_SAID:
        yield " " * (tag != "linkGrp")
    else:
        # Between annotated words, white space is only the file's layout.
        tokens = element.find(".//{*}w") is not None or element.find("{*}pc") is not None
        yield "" if tokens else element.text or ""
        for child in element:
            yield from _said(child)
            yield "" if tokens else child.tail or ""


def _names_beside(path: Path) -> dict[str, str]:
    name = path.name.partition("_")[0].removesuffix("-en") + "-listPerson.xml"
    lists = (folder / name for folder in path.absolute().parents[:2])  # sittings lie by year
    return next((_names_in(one, one.stat().st_mtime) for one in lists if one.is_file()), {})


@lru_cache(maxsize=4)
def _names_in(path: Path, _changed: float) -> dict[str, str]:
    with opened(path) as stream:
        try:
            return _names(parse_xml(read_whole(stream, limits.TEXT_BYTES)))
        except etree.XMLSyntaxError:
            raise UnreadableError(f"{path.name} is not valid XML. Get a complete copy.") from None


def _names(root: Any) -> dict[str, str]:
    names = {}
    for person in root.iter("{*}person"):
        if (name := person.find("{*}persName")) is not None:
            parts = [*name.findall("{*}forename"), *name.iter("{*}nameLink", "{*}surname")]
            names[person.get(_ID)] = " ".join(p.text or "" for p in parts) or name.text or ""
    return names
