"""A library as the rows of one index. A row's `kind` is one of these:

document  the record that holds an id: its text and layout, and its first passage's terms
passage   the terms of one of that document's later passages
repeat    one of several records that share an id, kept to take the id when its rivals go
file      a file's record, and the edition of the file whose rows are live
root      a path that the library is built from
revision  a value that changes at every commit
cache     a model's output, with a checksum

A row's name follows from its content, so writing it twice makes no duplicate.
"""

import hashlib
import json
import os
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote_to_bytes

from tellings.core.documents import Document, Passage
from tellings.store.analysis import analyse, indexed_text, wording
from tellings.store.document_rows import checksum, to_document, to_row
from tellings.store.matching import day_range, facets, tag
from tellings.store.opensearch.faults import Json
from tellings.store.opensearch.index import Write
from tellings.store.writing import FileRecord

REVISION = "revision"
ID_CHARACTERS = 4_000  # A Lucene term holds 32,766 bytes.


class Origin(NamedTuple):
    """The record that a row was made from. The least one holds the id."""

    path: bytes
    ordinal: int
    edition: str
    checksum: int


def digest(*parts: str) -> str:
    return hashlib.blake2b(os.fsencode("\0".join(parts)), digest_size=16).hexdigest()


def of_kind(*kinds: str) -> Json:
    return {"terms": {"kind": kinds}}


def escaped(path: str | bytes) -> str:
    """A file's name need not be Unicode, and JSON must be."""
    return quote(os.fsencode(path))


def edition(record: FileRecord) -> str:
    """Names one reading of one content of a file. A file that gave nothing has none."""
    if record.state in ("skipped", "failed"):
        return ""
    return digest(record.path, record.name, record.recipe, str(record.ocr), record.digest)


def file_name(path: str | bytes) -> str:
    return f"f{digest(os.fsdecode(path))}"


def file_row(record: FileRecord, live: str) -> Json:
    fields = {"state": record.state, "edition": live, "value": record.to_json()}
    return {"kind": "file", "id": escaped(record.path), "part": "f", **fields}


def document_name(id_: str) -> str:
    return f"d{digest(id_.encode(errors='backslashreplace').decode())}"


def origin(fields: Json) -> Origin:
    path = unquote_to_bytes(fields["path"])
    return Origin(path, fields["ordinal"], fields["edition"], fields["checksum"])


def stored(document: Document, record: FileRecord, ordinal: int) -> Json:
    """What a document row and a repeat row both keep."""
    row = to_row(document, record.path, 0, ordinal)
    kept: Json = {
        "id": document.id,
        "path": escaped(record.path),
        "edition": edition(record),
        "ordinal": ordinal,
        "checksum": row.checksum,
        "passages": row.passages,
        "undated": not any(day_range(p.metadata) for p in _passages(document)),
        "layout": row.layout,
        "text": document.text,
    }
    return {**kept, "value": _citation_checksum(kept)}


def is_intact(fields: Json) -> bool:
    """The rows that version 0.1 wrote have a checksum of the text alone."""
    cited = "value" not in fields or fields["value"] == _citation_checksum(fields)
    return cited and bool(checksum(fields["text"]) == fields["checksum"])


def decode(fields: Json) -> Document:
    path = unquote_to_bytes(fields["path"])
    return to_document(fields["id"], path, fields["layout"], fields["text"])


def new_document(document: Document, kept: Json, language: str) -> Write:
    first = _searched(document.passage(0), language) if document.spans else {}
    fields = {**kept, **first, "kind": "document", "part": "d"}
    return Write("create", document_name(document.id), fields)


def new_passages(document: Document, kept: Json, language: str) -> Iterator[Write]:
    shared = {name: kept[name] for name in ("id", *Origin._fields)}
    name = document_name(document.id)
    for index in range(1, len(document.spans)):
        searched = _searched(document.passage(index), language)
        fields = {**shared, **searched, "kind": "passage", "part": f"p{index}"}
        yield Write("create", f"{name}.{index}", fields)


def new_repeat(kept: Json) -> Write:
    name = f"r{kept['edition']}.{kept['ordinal']}"
    return Write("index", name, {**kept, "kind": "repeat", "part": name})


def value_prefix(field: str) -> str:
    """Starts each of a field's `values`, and needs no escaping in a pattern."""
    return digest(field)[:12]


def _citation_checksum(fields: Json) -> int:
    """Of all but the text that a quote is made from."""
    return checksum(json.dumps([fields[name] for name in ("id", "path", "passages", "layout")]))


def _passages(document: Document) -> Iterator[Passage]:
    return map(document.passage, range(len(document.spans)))


def _searched(passage: Passage, language: str) -> Json:
    """The terms are the local library's, so both back ends rank alike."""
    terms = analyse(indexed_text(passage), language)
    described = facets(passage.document.source, passage.metadata)
    days = day_range(described)
    return {
        "passage": passage.id,
        "terms": " ".join(terms),
        "words": wording(passage.text),
        "length": len(terms),
        "tags": [tag(field, value) for field, value in described.items()],
        "fields": list(described),
        "values": [value_prefix(field) + value for field, value in described.items()],
        **({"first_day": days[0], "last_day": days[1]} if days else {}),
    }
