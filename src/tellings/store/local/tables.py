"""Making a library's tables, and upgrading those of format 1."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from tellings.store.local.checked_rows import file_checksum, row_checksum, tag_checksum
from tellings.store.local.database import FILE_NAME, FORMAT, UNFINISHED_NAME
from tellings.store.local.settings import Totals, write_settings
from tellings.store.writing import Setup

# `layout` is null for a lone passage without metadata.
COLUMNS = "id, file, ordinal, passages, checksum, layout, text"
_TYPED_COLUMNS = """id TEXT NOT NULL, file INTEGER NOT NULL, ordinal INTEGER NOT NULL,
    passages INTEGER NOT NULL, checksum INTEGER NOT NULL, layout TEXT, text TEXT NOT NULL"""

# A document's number is never used again, so the search index only ever has to append.
# `repeats` holds the records whose id an earlier record has. With auto_vacuum, the file gives back
# the room that removed documents took.
_SCHEMA = f"""
PRAGMA page_size = 16384;
PRAGMA auto_vacuum = FULL;
PRAGMA journal_mode = OFF;
BEGIN;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE files (number INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE, record TEXT NOT NULL);
CREATE TABLE documents (number INTEGER PRIMARY KEY, {_TYPED_COLUMNS});
CREATE UNIQUE INDEX documents_by_id ON documents (id);
CREATE INDEX documents_by_file ON documents (file);
CREATE TABLE repeats (number INTEGER PRIMARY KEY, {_TYPED_COLUMNS});
CREATE INDEX repeats_by_id ON repeats (id);
CREATE INDEX repeats_by_file ON repeats (file);
CREATE TABLE tags (
    field TEXT, value TEXT, passages INTEGER NOT NULL, PRIMARY KEY (field, value)
) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
"""


def make_tables(folder: Path) -> None:
    """Unless they are made. The writer's lock must be held."""
    unfinished = folder / UNFINISHED_NAME
    if (folder / FILE_NAME).exists():
        unfinished.unlink(missing_ok=True)
        return
    for stale in folder.glob(f"{FILE_NAME}-*"):  # Another file's log must not be replayed.
        if stale != unfinished:
            stale.unlink()
    os.truncate(unfinished, 0)
    with closing(sqlite3.connect(unfinished, isolation_level=None)) as connection:
        connection.executescript(_SCHEMA)
        write_settings(connection, Setup(), Totals(checked=True))
        connection.execute("COMMIT")
        connection.execute("PRAGMA journal_mode = WAL")
    unfinished.replace(folder / FILE_NAME)


def upgrade(connection: sqlite3.Connection, totals: Totals) -> None:
    """Within the caller's transaction. A text that was damaged before still fails its checksum."""
    connection.create_function("row_checksum", 6, row_checksum)
    path = "(SELECT path FROM files WHERE files.number = file)"
    for table in ("documents", "repeats"):
        checksum = f"row_checksum(number, id, passages, {path}, layout, checksum)"
        connection.execute(f"UPDATE {table} SET checksum = {checksum}")
    totals.files = sum(file_checksum(*row) for row in connection.execute("SELECT * FROM files"))
    for field, value, passages in connection.execute("SELECT * FROM tags"):
        totals.tags[field] = totals.tags.get(field, 0) + tag_checksum(value, passages)
    (totals.last_number,) = connection.execute(
        "SELECT max(coalesce((SELECT max(seq) FROM sqlite_sequence), 0), "
        "coalesce((SELECT max(number) FROM repeats), 0))"
    ).fetchone()
    totals.checked = True
    connection.execute(f"PRAGMA user_version = {FORMAT}")
