"""Documents as table rows."""

import json
import os
import zlib
from typing import NamedTuple

from tellings.core.documents import Document, Span


class DocumentRow(NamedTuple):
    """In the order of `local.tables.COLUMNS`. `checksum` is of the text alone."""

    id: str
    file: int
    ordinal: int
    passages: int
    checksum: int
    layout: str | None
    text: str


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def to_row(document: Document, path: str, file: int, ordinal: int) -> DocumentRow:
    text, spans = document.text, document.spans
    layout: dict[str, object] = {}
    if len(spans) != 1 or spans[0].start or spans[0].end != len(text) or spans[0].metadata:
        layout["spans"] = [
            (s.start, s.end, dict(s.metadata)) if s.metadata else (s.start, s.end) for s in spans
        ]
    if document.metadata:
        layout["metadata"] = dict(document.metadata)
    if document.page_starts:
        layout["pages"] = document.page_starts
    if document.source != path:
        layout["source"] = document.source
    packed = json.dumps(layout, separators=(",", ":")) if layout else None
    return DocumentRow(document.id, file, ordinal, len(spans), checksum(text), packed, text)


def to_document(id_: str, path: bytes, layout: str | None, text: str) -> Document:
    fields = json.loads(layout) if layout else {}
    return Document(
        id_,
        fields.get("source") or os.fsdecode(path),
        text,
        tuple(Span(*span) for span in fields.get("spans", [(0, len(text))])),
        fields.get("metadata", {}),
        tuple(fields.get("pages", ())),
    )
