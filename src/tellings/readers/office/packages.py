"""The ZIP of XML parts that DOCX, PPTX, XLSX and ODT files all are."""

import io
import posixpath
import zipfile
import zlib
from typing import Any
from urllib.parse import unquote

from lxml import etree

from tellings.core import limits
from tellings.readers.files import check_expansion
from tellings.readers.metadata import properties
from tellings.readers.options import UnreadableError

_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"
# The templates of python-docx and python-pptx, from which many programs start, have these.
_TEMPLATE_AUTHORS = ("python-docx", "Steve Canny")
_TEMPLATE_DATES = ("2013-12-23T23:15", "2013-01-27T09:14")


class Package:
    def __init__(self, data: bytes, kind: str) -> None:
        self.damaged = (
            f"The {kind} file is damaged, or is not one. Open it in its program and save it again."
        )
        if data.startswith(_OLD_OR_ENCRYPTED):
            raise UnreadableError(
                f"It is encrypted, or in Office's old format. Save it as {kind} without a password."
            )
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise UnreadableError(self.damaged) from None
        self.entries = {
            entry.filename.replace("\\", "/"): entry for entry in self._archive.filelist
        }
        self._packed, self._expanded = len(data), 0

    def read(self, name: str) -> bytes:
        """Nothing for a part that is absent."""
        if (entry := self.entries.get(name)) is None:
            return b""
        self._expanded += entry.file_size
        check_expansion(self._expanded, self._packed)
        if entry.file_size > limits.TEXT_BYTES:
            limit = limits.megabytes(limits.TEXT_BYTES)
            raise UnreadableError(f"Its text is larger than the limit of {limit}. Split it.")
        try:
            with self._archive.open(entry) as part:
                return part.read(entry.file_size)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
            raise UnreadableError(self.damaged) from None

    def xml(self, name: str, *, required: bool = False) -> Any:
        if not required and name not in self.entries:
            return etree.Element("absent")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(self.read(name), parser)
        except etree.XMLSyntaxError as error:
            deep = "It is nested too deeply. " if "depth" in str(error) else ""
            raise UnreadableError(deep + self.damaged) from None

    def links(self, name: str) -> dict[str, tuple[str, str]]:
        """The kind and the name of each part that this one refers to, by the reference's id."""
        folder, last = posixpath.split(name)
        return {
            link.get("Id"): (
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", ""))))[
                    1:
                ],
            )
            for link in self.xml(posixpath.join(folder, "_rels", last + ".rels"))
        }

    def linked(self, name: str, kind: str, usual: str = "") -> str:
        return next((part for its, part in self.links(name).values() if its == kind), usual)

    def properties(self) -> dict[str, str]:
        core = self.xml("docProps/core.xml")
        title, author, created = (core.findtext("{*}" + n) for n in ("title", "creator", "created"))
        return own_properties(title, author, created)


def own_properties(title: str | None, author: str | None, created: str | None) -> dict[str, str]:
    return properties(
        None if title == "PowerPoint Presentation" else title,
        None if author in _TEMPLATE_AUTHORS else author,
        None if (created or "").startswith(_TEMPLATE_DATES) else created,
    )


def name_of(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Any, name: str = "val") -> str | None:
    """None for an absent element, and "" for an absent attribute, in whichever namespace."""
    if element is None:
        return None
    return next((str(v) for k, v in element.items() if k.rpartition("}")[2] == name), "")
