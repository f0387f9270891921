"""Model outputs, in a file of their own so that indexing never holds up a question."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from tellings.store.local.database import is_damage

_KEYS_A_QUERY = 500
_DROPPED_AT_ONCE = 64
# `outputs` is what format 1 cached, without checksums. It is read, and never added to.
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS outputs (key BLOB PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS checked_outputs (
    key BLOB PRIMARY KEY, checksum INTEGER NOT NULL, value BLOB NOT NULL
);
"""
_USED_BYTES = """SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""


class DiskCache:
    """Never fails: where the file cannot be used or a value is damaged, nothing is remembered.

    Past `limit` bytes, the oldest outputs make room for the new.
    """

    def __init__(self, folder: Path, limit: int | None = None) -> None:
        self._path, self._limit = folder / "cache.sqlite", limit
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        with self._forgiving():
            for key, value, checksum in self._rows("key, value, checksum", "checked_outputs", keys):
                if checksum == _checksum(key, value):
                    found[key] = value
            found.update(self._rows("key, value", "outputs", [k for k in keys if k not in found]))
        return found

    def put(self, values: Mapping[bytes, bytes]) -> None:
        rows = [(key, _checksum(key, value), value) for key, value in values.items()]
        with self._forgiving(), self._connect() as connection:
            connection.executemany("INSERT OR REPLACE INTO checked_outputs VALUES (?, ?, ?)", rows)
            self._drop_oldest(connection)

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def _rows(self, columns: str, table: str, keys: Sequence[bytes]) -> Iterator[Any]:
        for start in range(0, len(keys), _KEYS_A_QUERY):
            some = keys[start : start + _KEYS_A_QUERY]
            query = f"SELECT {columns} FROM {table} WHERE key IN ({','.join('?' * len(some))})"
            for row in self._connect().execute(query, some):
                if isinstance(row[0], bytes) and isinstance(row[1], bytes):
                    yield row

    def _drop_oldest(self, connection: sqlite3.Connection) -> None:
        for table in ("outputs", "checked_outputs"):
            oldest = f"SELECT rowid FROM {table} ORDER BY rowid LIMIT {_DROPPED_AT_ONCE}"
            while self._limit and connection.execute(_USED_BYTES).fetchone()[0] > self._limit:
                if not connection.execute(
                    f"DELETE FROM {table} WHERE rowid IN ({oldest})"
                ).rowcount:
                    break

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = sqlite3.connect(self._path, timeout=5, check_same_thread=False)
            self._connection.executescript(_SCHEMA)
        return self._connection

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (sqlite3.Error, UnicodeDecodeError) as error:
                self._disconnect()
                if is_damage(error):
                    with suppress(OSError):
                        for path in self._path.parent.glob(f"{self._path.name}*"):
                            path.unlink()


def _checksum(key: bytes, value: bytes) -> int:
    """With the key, so that one input is never given another's output."""
    return crc32(value, crc32(key))
