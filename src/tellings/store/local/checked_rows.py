"""Reading rows against their checksums, which cover all that a quote or citation is made from.

Damage can give a column any type, so the checksums are taken over formatted values.
"""

import json
import os
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

from tellings.core.documents import Document
from tellings.store.document_rows import checksum, to_document
from tellings.store.local.database import Damage
from tellings.store.local.settings import Totals
from tellings.store.writing import FileRecord

# A list of ids or numbers, given as one JSON parameter.
LISTED = "(SELECT value FROM json_each(?))"


class Row(NamedTuple):
    """A row of `documents` or `repeats`, with its file's path."""

    number: int
    id: str
    passages: int
    checksum: int
    path: bytes
    layout: str | None
    text: str

    def is_intact(self, totals: Totals) -> bool:
        if not isinstance(self.text, str):
            return False
        text = checksum(self.text)
        whole = row_checksum(self.number, self.id, self.passages, self.path, self.layout, text)
        return self.checksum == whole or (not totals.checked and self.checksum == text)

    def checked(self, totals: Totals) -> "Row":
        if not self.is_intact(totals):  # It would be a misquote.
            raise Damage(f"the text or citation of {self.id!r} is altered")
        return self

    def document(self) -> Document:
        try:
            return to_document(self.id, self.path, self.layout, self.text)
        except (ValueError, TypeError, AttributeError) as error:  # in format 1
            raise Damage(f"the layout of {self.id!r} is garbled") from error


def select_rows(
    connection: sqlite3.Connection, table: str, clause: str, *parameters: object
) -> Iterable[Row]:
    """Not yet checked. A row whose file is lost is among them, and fails its check."""
    query = f"""SELECT stored.number, id, passages, checksum, path, layout, text
        FROM {table} AS stored LEFT JOIN files ON files.number = file {clause}"""
    return map(Row._make, connection.execute(query, parameters))


def row_checksum(
    number: int, id_: str, passages: int, path: bytes, layout: str | None, text_checksum: int
) -> int:
    """The upper half is the name's alone, so that a hit can be checked without its text."""
    content = crc32(f"{path!r} {layout}".encode(), text_checksum)
    return _name_checksum(number, id_, passages) << 32 | content


def _name_checksum(number: int, id_: str, passages: int) -> int:
    return crc32(f"{number} {passages} {id_}".encode()) >> 1  # SQLite's integers are signed.


def read_names(
    connection: sqlite3.Connection, totals: Totals, clause: str, *parameters: object
) -> dict[int, tuple[str, int]]:
    """Each chosen document's id and passage count, by its number."""
    query = f"SELECT number, id, passages, checksum >> 32 FROM documents {clause}"
    names = {}
    for number, id_, passages, stored in connection.execute(query, parameters):
        if stored != _name_checksum(number, id_, passages) and (totals.checked or stored):
            raise Damage(f"the id {id_!r} is altered")
        names[number] = id_, passages
    return names


def count_passages(
    connection: sqlite3.Connection, totals: Totals, ids: Iterable[str]
) -> dict[str, int]:
    names = read_names(connection, totals, f"WHERE id IN {LISTED}", json.dumps(list(ids)))
    return dict(names.values())


def file_checksum(number: int, path: bytes, record: str) -> int:
    return crc32(f"{number} {path!r} {record}".encode())


def read_file_rows(connection: sqlite3.Connection, totals: Totals) -> dict[str, tuple[int, str]]:
    """Each file's number and its record as JSON, by path."""
    rows = connection.execute("SELECT number, path, record FROM files").fetchall()
    if totals.checked and totals.files != sum(file_checksum(*row) for row in rows):
        raise Damage("its list of files is altered")
    return {os.fsdecode(path): (number, record) for number, path, record in rows}


def to_record(text: str) -> FileRecord:
    try:
        return FileRecord.from_json(text)
    except (ValueError, TypeError, KeyError) as error:  # in format 1
        raise Damage("its list of files is garbled") from error


def read_files(connection: sqlite3.Connection, totals: Totals) -> dict[str, FileRecord]:
    return {p: to_record(text) for p, (_, text) in read_file_rows(connection, totals).items()}


def tag_checksum(value: str, passages: int) -> int:
    """Linear, so that a writer adds its changes without reading the row."""
    return (crc32(f"{value}".encode()) + 1) * passages if isinstance(passages, int) else 0


def read_values(
    connection: sqlite3.Connection, totals: Totals, field: str
) -> list[tuple[str, int]]:
    """A field's values, each with its number of passages."""
    rows = connection.execute(
        "SELECT value, passages FROM tags WHERE field = ?", [field]
    ).fetchall()
    if totals.checked and totals.tags.get(field, 0) != sum(tag_checksum(*row) for row in rows):
        raise Damage(f"its list of the values of {field!r} is altered")
    return rows
