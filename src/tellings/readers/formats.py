"""Which reader a file goes to: its content decides where it is unmistakable, and else its name."""

import re
from pathlib import PurePosixPath

from tellings.readers.files import COMPRESSED
from tellings.readers.options import SkippedError
from tellings.readers.records.car import is_car

_EXTENSIONS = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown", ".mdown"),
    "jsonl": (".jsonl", ".ndjson"),
    "json": (".json",),
    "table": (".csv", ".tsv"),
    "car": (".cbor",),
    "pdf": (".pdf",),
    "docx": (".docx",),
    "html": (".html", ".htm", ".xhtml"),
    "mail": (".eml",),
    "mbox": (".mbox", ".mbx"),
}
_FORMATS = {extension: name for name, group in _EXTENSIONS.items() for extension in group}
_ADVICE = {
    "Save it as DOCX or PDF.": (".doc", ".odt", ".rtf", ".pages", ".ppt", ".pptx", ".epub"),
    "Save it as CSV.": (".xls", ".xlsx", ".ods", ".numbers"),
    "Unpack it.": (".zip", ".tar", ".tgz", ".7z", ".rar"),
    "Export it as .eml or mbox.": (".msg", ".pst", ".ost"),
    "Save the page as HTML.": (".mht", ".mhtml", ".webarchive"),
}
_HTML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)", re.IGNORECASE)
_MBOX = re.compile(rb"From \S+ .*\n[\w-]+: ")
_MAIL = re.compile(rb"(?:Return-Path|Received|Delivered-To|Message-ID|MIME-Version): ", re.I)


def format_of(name: str, start: bytes) -> str:
    """The format of a file with this name and these first bytes, after decompression."""
    path = PurePosixPath(name.lower())
    extension = (PurePosixPath(path.stem) if path.suffix in COMPRESSED else path).suffix
    named = _FORMATS.get(extension)
    if start.startswith(b"%PDF-"):
        return "pdf"
    if is_car(start) and (named == "car" or not named):
        return "car"
    # What follows the dot in "Notes 3.4" or "Mr. Lee" is no extension.
    bare = not re.fullmatch(r"\.[a-z][a-z0-9]{0,11}|\.7z", extension)
    if _MBOX.match(start) and (bare or named == "mail"):
        return "mbox"
    if _HTML.match(start) and (bare or named == "text" or extension in (".php", ".asp", ".aspx")):
        return "html"
    if named:
        return named
    if bare:
        return "mail" if _MAIL.match(start) else "text"
    usual = "It reads text, Markdown, PDF, DOCX, HTML, e-mail, CSV, TSV, JSON and CAR."
    advice = next((advice for advice, group in _ADVICE.items() if extension in group), usual)
    raise SkippedError(f"Tellings does not read {extension} files. {advice}")
