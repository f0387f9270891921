"""The file that a document was read from. It is named by the document's id, never by a path."""

import codecs
import os
from pathlib import Path

from fastapi.responses import FileResponse

from tellings.documents import Document
from tellings.web.errors import Missing

_SHOWN_AS_TEXT = {".txt", ".text", ".md", ".markdown"}
_SAMPLE_BYTES = 1_000_000


def original_path(document: Document) -> Path | None:
    path = Path(document.source)
    return path if path.is_absolute() and os.access(path, os.R_OK) and path.is_file() else None


def original(document: Document) -> FileResponse:
    """PDF and plain text open in the browser. All else is a download, so none of it can run."""
    path = original_path(document)
    if path is None:
        raise Missing(f"{document.source} cannot be read. It may have been moved or deleted.")
    name, suffix = path.name.encode("utf-8", "replace").decode(), path.suffix.lower()
    if suffix != ".pdf" and suffix not in _SHOWN_AS_TEXT:
        return FileResponse(path, media_type="application/octet-stream", filename=name)
    kind = "application/pdf" if suffix == ".pdf" else f"text/plain; charset={_charset(path)}"
    return FileResponse(path, media_type=kind, filename=name, content_disposition_type="inline")


def _charset(path: Path) -> str:
    """A browser lets a byte order mark overrule this, which takes care of UTF-16."""
    with path.open("rb") as file:
        sample = file.read(_SAMPLE_BYTES)
    try:
        codecs.getincrementaldecoder("utf-8")().decode(sample)
    except UnicodeDecodeError:
        return "windows-1252"
    return "utf-8"
