"""The file that a document was read from. It is named by the document's id, never by a path."""

import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from fastapi.responses import FileResponse, PlainTextResponse, Response

from tellings.core.documents import Document
from tellings.core.errors import InputError, Missing
from tellings.core.limits import TEXT_BYTES
from tellings.readers.decoding import decode

_SHOWN_AS_TEXT = {".txt", ".text", ".md", ".markdown"}


def original_path(document: Document) -> Path | None:
    path = Path(document.source)
    return path if path.is_absolute() and os.access(path, os.R_OK) and path.is_file() else None


def original_address(document: Document, page: int | None) -> str | None:
    """The link to the file. An attachment's pages are not those of the file that holds it."""
    if not original_path(document):
        return None
    place = f"#page={page}" if page and "attachment" not in document.metadata else ""
    return f"/api/original?{urlencode({'document': document.id})}{place}"


def original(document: Document) -> Response:
    """PDF and plain text open in the browser. All else is a download, so none of it can run."""
    path = original_path(document)
    if path is None:
        raise Missing(f"{document.source} cannot be read. It may have been moved or deleted.")
    name, suffix = path.name.encode("utf-8", "replace").decode(), path.suffix.lower()
    if suffix == ".pdf":
        return FileResponse(
            path, media_type="application/pdf", filename=name, content_disposition_type="inline"
        )
    if suffix in _SHOWN_AS_TEXT and path.stat().st_size <= TEXT_BYTES:
        with suppress(InputError):
            text = decode(path.read_bytes(), document.metadata.get("encoding"))
            return PlainTextResponse(text.encode("utf-8", "replace"))
    return FileResponse(path, media_type="application/octet-stream", filename=name)
