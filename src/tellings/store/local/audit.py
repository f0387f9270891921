"""Looking through the tables for damage, and for ids that name two texts."""

import os
import sqlite3
from collections.abc import Iterator

from tellings.core.documents import Problem
from tellings.store import status_reports
from tellings.store.document_rows import checksum
from tellings.store.local.database import Totals, read_files

_CLASHES = """
FROM repeats CROSS JOIN documents USING (id)
JOIN files AS theirs ON theirs.number = repeats.file
JOIN files AS ours ON ours.number = documents.file
WHERE repeats.text != documents.text
"""
_STORED = """
SELECT path, (SELECT count(*) FROM documents WHERE file = files.number)
           + (SELECT count(*) FROM repeats WHERE file = files.number) FROM files
"""


def clashes(connection: sqlite3.Connection) -> Iterator[Problem]:
    """Each file's records whose id names other text."""
    query = f"SELECT id, theirs.path, ours.path {_CLASHES} ORDER BY 2, repeats.ordinal"
    rows = connection.execute(query)
    return status_reports.clashes((id_, os.fsdecode(a), os.fsdecode(b)) for id_, a, b in rows)


def find_damage(connection: sqlite3.Connection, totals: Totals) -> Iterator[str]:
    faults = [text for (text,) in connection.execute("PRAGMA integrity_check") if text != "ok"]
    yield from (f"SQLite reports: {fault}" for fault in faults)
    if faults:
        return
    documents = passages = 0
    query = "SELECT id, passages, checksum, CAST(text AS BLOB) FROM documents"
    for id_, count, expected, text in connection.execute(query):
        documents, passages = documents + 1, passages + count
        if checksum(text.decode(errors="replace")) != expected:
            yield f"The stored text of {id_!r} is not what was read from its file."
    if (documents, passages) != (totals.documents, totals.passages):
        yield f"{totals.documents:,} documents were stored, but {documents:,} are there."
    records = read_files(connection)
    for path, stored in connection.execute(_STORED):
        record = records[os.fsdecode(path)]
        if stored != record.documents:
            yield f"{record.path} gave {record.documents:,} documents, but {stored:,} are there."
