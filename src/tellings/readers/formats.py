"""Which reader a file goes to: its content decides where it is unmistakable, and else its name."""

import re
from pathlib import PurePosixPath

from tellings.readers.files import COMPRESSED
from tellings.readers.mail.mailboxes import mail_format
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
    "docx": (".docx", ".docm", ".dotx"),
    "odt": (".odt", ".ott"),
    "rtf": (".rtf",),
    "pptx": (".pptx", ".pptm", ".ppsx"),
    "xlsx": (".xlsx", ".xlsm"),
    "image": (".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".webp", ".gif", ".bmp"),
    "zip": (".zip",),
    "html": (".html", ".htm", ".xhtml"),
    "subtitles": (".vtt", ".srt"),
    "debates": (".xml",),
    "mail": (".eml", ".emlx", ".msg"),
    "mbox": (".mbox", ".mbx"),
}
_FORMATS = {extension: name for name, group in _EXTENSIONS.items() for extension in group}
_ADVICE = {
    "Save it as DOCX, or run: soffice --convert-to docx FILE": (".doc", ".wpd", ".wps", ".pages"),
    "Save it as PPTX, or run: soffice --convert-to pptx FILE": (".ppt", ".pps", ".odp", ".key"),
    "Save it as XLSX, or run: soffice --convert-to xlsx FILE": (
        ".xls",
        ".xlsb",
        ".ods",
        ".numbers",
    ),
    "Convert it to DOCX, as with: ebook-convert FILE book.docx": (".epub", ".mobi", ".azw3"),
    "Print it to PDF.": (".xps", ".oxps", ".djvu", ".ps", ".one", ".pub", ".svg"),
    "Export it as JPEG or PNG.": (".heic", ".heif", ".avif", ".jp2", ".psd"),
    "Transcribe it, and save the transcript as .vtt, .srt or text.": (
        *(".mp3", ".m4a", ".wav", ".ogg", ".opus", ".flac", ".mp4", ".mov", ".mkv", ".webm"),
    ),
    "It is a link. Download the document as DOCX or XLSX.": (".gdoc", ".gsheet", ".gslides"),
    "Unpack it.": (".tar", ".tgz", ".7z", ".rar"),
    "Export it as .eml or mbox.": (".pst", ".ost"),
    "Save the page as HTML.": (".mht", ".mhtml", ".webarchive"),
}
_IMAGE = re.compile(rb"\x89PNG\r\n|\xff\xd8\xff|II\*\0|MM\0\*")
# An office file is a ZIP, whose first entries say which.
_ZIPPED = {
    "odt": re.compile(rb"mimetypeapplication/vnd.oasis.opendocument.text"),
    **{
        name: re.compile(rb"PK\x03\x04.{26}" + folder + b"/", re.DOTALL)
        for name, folder in {"docx": b"word", "pptx": b"ppt", "xlsx": b"xl"}.items()
    },
}
_HTML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)", re.IGNORECASE)
_CUES = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:WEBVTT\s|1\s+\d\d:\d\d:\d\d,\d{3} --> )")


def format_of(name: str, start: bytes) -> str:
    """The format of a file with this name and these first bytes, after decompression."""
    path = PurePosixPath(name.lower())
    extension = (PurePosixPath(path.stem) if path.suffix in COMPRESSED else path).suffix
    named = _FORMATS.get(extension)
    if start.startswith(b"%PDF-"):
        return "pdf"
    if start.startswith(b"{\\rtf"):  # as many a .doc file is
        return "rtf"
    if is_car(start) and (named == "car" or not named):
        return "car"
    # What follows the dot in "Notes 3.4" or "Mr. Lee" is no extension.
    bare = not re.fullmatch(r"\.[a-z][a-z0-9]{0,11}|\.7z", extension)
    if start.startswith(b"PK\x03\x04") and (bare or extension in (".doc", ".ppt", ".xls")):
        return next((name for name, mark in _ZIPPED.items() if mark.search(start)), "zip")
    if _IMAGE.match(start) and (bare or named == "pdf"):
        return "image"
    # A Maildir's files are named after their host, and people save mail as .txt.
    may_be_mail = named in (None, "text", "mail") and not extension.startswith(".mht")
    if may_be_mail and (mail := mail_format(start)):
        return mail
    if _HTML.match(start) and (bare or named == "text" or extension in (".php", ".asp", ".aspx")):
        return "html"
    if _CUES.match(start) and (bare or named == "text"):
        return "subtitles"
    if named:
        return named
    if bare:
        return "text"
    usual = "Save it as text, PDF, DOCX, HTML, CSV or JSON."
    advice = next((advice for advice, group in _ADVICE.items() if extension in group), usual)
    raise SkippedError(f"Tellings does not read {extension} files. {advice}")
