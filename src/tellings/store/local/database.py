"""The SQLite file: its tables, its format version, and its failures put into words."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from tellings.core.errors import LibraryError
from tellings.store.writing import FileRecord, Setup

FORMAT = 1
FILE_NAME = "tellings.sqlite"

# `layout` is null for a lone passage without metadata. `checksum` covers `text`.
COLUMNS = "id, file, ordinal, passages, checksum, layout, text"
_TYPED_COLUMNS = """id TEXT NOT NULL, file INTEGER NOT NULL, ordinal INTEGER NOT NULL,
    passages INTEGER NOT NULL, checksum INTEGER NOT NULL, layout TEXT, text TEXT NOT NULL"""

# A document's number is never used again, so the search index only ever has to append.
# `repeats` holds the records whose id an earlier record has.
_SCHEMA = f"""
PRAGMA page_size = 16384;
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE files (number INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE, record TEXT NOT NULL);
CREATE TABLE documents (number INTEGER PRIMARY KEY AUTOINCREMENT, {_TYPED_COLUMNS});
CREATE UNIQUE INDEX documents_by_id ON documents (id);
CREATE INDEX documents_by_file ON documents (file);
CREATE TABLE repeats (number INTEGER PRIMARY KEY, {_TYPED_COLUMNS});
CREATE INDEX repeats_by_id ON repeats (id);
CREATE INDEX repeats_by_file ON repeats (file);
CREATE TABLE tags (
    field TEXT, value TEXT, passages INTEGER NOT NULL, PRIMARY KEY (field, value)
) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""


@dataclass(slots=True)
class Totals:
    """Running counts, and the folder that holds the current search index."""

    documents: int = 0
    passages: int = 0
    undated: int = 0
    unread: int = 0
    removed: int = 0  # passages that the search index may hold and the library does not
    appended: bool = False  # whether the search index was added to since it was made
    index: str = ""

    def to_json(self) -> str:
        return json.dumps(asdict(self))


def is_library(folder: Path) -> bool:
    return os.path.isfile(folder / FILE_NAME)  # noqa: PTH113 (pathlib raises on a closed folder)


def create(folder: Path, *, private: bool = False) -> None:
    """Mark a folder as a library. Its first writer makes the tables."""
    with explained(folder):
        folder.mkdir(0o700 if private else 0o777, parents=True, exist_ok=True)
        sqlite3.connect(folder / FILE_NAME).close()


class DamagedLibrary(LibraryError):
    """The SQLite file is corrupt."""


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turns the failures of SQLite and of the disk into messages."""
    try:
        yield
    except (sqlite3.Error, OSError, json.JSONDecodeError) as error:
        code = getattr(error, "sqlite_errorname", "")
        if isinstance(error, json.JSONDecodeError) or str(error).startswith("Could not decode"):
            raise damaged(folder, "a row is garbled") from error
        if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise damaged(folder, error) from error
        raise LibraryError(
            f"{folder}: the library could not be read or written ({error}). Check that the disk "
            "has space and that you may write there, then run the command again. "
            "What was committed is kept."
        ) from error


def damaged(folder: Path, cause: object) -> DamagedLibrary:
    return DamagedLibrary(
        f"{folder}: the library is damaged ({cause}). "
        "Index the documents into a new folder, or `tellings forget` a plain folder's copy."
    )


def refuse_newer(folder: Path, version: int | None = None) -> None:
    """Without a `version`, reads the file's header in a way that writes nothing beside it."""
    if version is None:
        version = _header_version(folder / FILE_NAME)
    if version > FORMAT:
        raise LibraryError(
            f"{folder}: this library has format {version}, from a newer Tellings, and this one "
            f"reads format {FORMAT}. Upgrade Tellings. The library was not changed."
        )


def _header_version(path: Path) -> int:
    # Opening the file by hand and closing it would drop this process's SQLite locks on it.
    connection = sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable=1", uri=True)
    try:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])
    except sqlite3.DatabaseError:
        return 0  # Perhaps in the middle of a checkpoint. The real connection decides.
    finally:
        connection.close()


def connect(folder: Path) -> sqlite3.Connection:
    """A connection that starts no transaction by itself."""
    refuse_newer(folder)
    try:
        return _connect(folder, "mode=rw")
    except sqlite3.OperationalError as error:
        # Even a reader makes files beside the log, which a full or read-only disk refuses. While
        # the log is empty, the main file alone is the whole library.
        log = folder / f"{FILE_NAME}-wal"
        if error.sqlite_errorname.startswith("SQLITE_BUSY") or (
            log.exists() and log.stat().st_size
        ):
            raise
        return _connect(folder, "mode=ro&immutable=1")


def _connect(folder: Path, options: str) -> sqlite3.Connection:
    uri = f"{(folder / FILE_NAME).as_uri()}?{options}"
    connection = sqlite3.connect(
        uri, uri=True, timeout=30, isolation_level=None, check_same_thread=False
    )
    try:
        refuse_newer(folder, format_of(connection))
    except BaseException:
        connection.close()
        raise
    return connection


def format_of(connection: sqlite3.Connection) -> int:
    """0 until the tables are made."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def make_tables(connection: sqlite3.Connection) -> None:
    connection.executescript(_SCHEMA)


def reserve_numbers(connection: sqlite3.Connection, last: int) -> None:
    """New documents get numbers above `last`."""
    row = connection.execute("SELECT seq FROM sqlite_sequence WHERE name = 'documents'").fetchone()
    if last > (row[0] if row else 0):
        connection.execute("DELETE FROM sqlite_sequence WHERE name = 'documents'")
        connection.execute("INSERT INTO sqlite_sequence VALUES ('documents', ?)", [last])


def read_settings(connection: sqlite3.Connection) -> tuple[Setup, Totals]:
    values = dict(connection.execute("SELECT name, value FROM settings"))
    setup = Setup.from_json(values["setup"]) if "setup" in values else Setup()
    return setup, Totals(**json.loads(values.get("totals", "{}")))


def read_files(connection: sqlite3.Connection) -> dict[str, FileRecord]:
    records = (
        FileRecord.from_json(row[0]) for row in connection.execute("SELECT record FROM files")
    )
    return {record.path: record for record in records}
