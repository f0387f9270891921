"""Routes that give an answer as a file, and that take a draft as one. No draft is kept."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body
from fastapi.responses import Response

from tellings.core.documents import Document
from tellings.core.errors import InputError, UsageError
from tellings.core.results import Check
from tellings.library.api import Library
from tellings.library.exports import export as as_file
from tellings.readers.options import SourceFile, UnreadableError
from tellings.readers.reader import Reader
from tellings.reports.layout import lay_out
from tellings.web.answers import Answers, Held
from tellings.web.responses import reply

Format = Literal["html", "markdown", "docx", "csv", "json"]
Upload = Annotated[bytes, Body(media_type="application/octet-stream")]
_FILES = {
    "html": ("html", "text/html"),
    "markdown": ("md", "text/markdown"),
    "docx": ("docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
    "csv": ("csv", "text/csv"),
    "json": ("json", "application/json"),
}


@dataclass(frozen=True, slots=True)
class DraftText:
    """`text` is ready to be a check's text. `unread` tells of any part that is not in it."""

    text: str
    unread: tuple[str, ...]


def export_routes(library: Library, answers: Answers) -> APIRouter:
    router = APIRouter(tags=["Files"])

    def download(held: Held, format: str, name: str, **style: Any) -> Response:
        suffix, media_type = _FILES[format]
        content = as_file(
            [held.result],
            format,
            None if held.elsewhere else library,
            pinned=[pin.quote for pin in held.question.edits.pins],
            dropped=held.question.edits.drops,
            own_words=held.question.own_words,
            **style,
        )
        disposition = f'attachment; filename="{name}.{suffix}"'
        return Response(
            content, media_type=media_type, headers={"Content-Disposition": disposition}
        )

    @router.get("/answers/{id}/{format}", response_class=Response)
    def export(id: str, format: Format, brief: bool = False) -> Response:
        """One of the last 200 answers, as a file. Accounts can be a `brief` of two pages."""
        held = answers.get(id)
        name = _slug(lay_out(held.result).title) + "-brief" * brief
        return download(held, format, name, brief=brief)

    @router.post("/drafts", response_model=DraftText)
    def read_draft(name: str, content: Upload = b"") -> Response:
        """The text of a draft, which is the body of the request. `name` is its file's name."""
        with _on_disk(name, content) as (_, draft):
            return reply(draft)

    @router.post("/answers/{id}/comments", response_class=Response)
    def comments(id: str, name: str, content: Upload = b"") -> Response:
        """A Word draft, which is the body of the request, with a check's verdicts as comments."""
        held = answers.get(id)
        if not isinstance(held.result, Check):
            raise UsageError("Only a check can be put in a draft. Use the Check tab first.")
        if not name.lower().endswith(".docx"):
            raise UsageError(f"“{name}” is not a Word file. Choose one that ends in .docx.")
        with _on_disk(name, content) as (path, _):
            return download(held, "docx", f"{_slug(name.rpartition('.')[0])}-checked", draft=path)

    return router


@contextmanager
def _on_disk(name: str, content: bytes) -> Iterator[tuple[Path, DraftText]]:
    """The file goes through the readers, and their limits, before anything else opens it."""
    ending = re.sub(r"[^.a-z0-9]", "", PureWindowsPath(name).suffix.lower())[:20]
    with TemporaryDirectory(prefix="tellings-") as folder, Reader() as reader:
        path = Path(folder, f"draft{ending}")
        path.write_bytes(content)
        try:
            parts = list(reader.read(SourceFile(path, path.name)))
        except UnreadableError as error:
            raise InputError(f"“{name}” cannot be read. {error.reason}") from error
        text = "\n\n".join(part.text for part in parts if isinstance(part, Document))
        if not text.strip():
            raise InputError(f"“{name}” holds no text. Choose another file, or paste the draft.")
        yield path, DraftText(text, tuple(p.reason for p in parts if not isinstance(p, Document)))


def _slug(title: str) -> str:
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    return re.sub(r"[^a-z0-9]+", "-", letters)[:60].strip("-") or "report"
