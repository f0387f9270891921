"""Model outputs, in a file of their own so that indexing never holds up a question."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

_KEYS_A_QUERY = 500
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS outputs (key BLOB PRIMARY KEY, value BLOB NOT NULL);
"""


class DiskCache:
    """Never fails: where the file cannot be used, nothing is remembered."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "cache.sqlite"
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        with self._forgiving():
            for start in range(0, len(keys), _KEYS_A_QUERY):
                some = keys[start : start + _KEYS_A_QUERY]
                query = f"SELECT key, value FROM outputs WHERE key IN ({','.join('?' * len(some))})"
                found.update(self._connect().execute(query, some))
        return found

    def put(self, values: Mapping[bytes, bytes]) -> None:
        with self._forgiving(), self._connect() as connection:
            connection.executemany("INSERT OR REPLACE INTO outputs VALUES (?, ?)", values.items())

    def close(self) -> None:
        with self._lock:
            self._disconnect()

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
            except sqlite3.Error as error:
                self._disconnect()
                if getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
                    with suppress(OSError):
                        for path in self._path.parent.glob(f"{self._path.name}*"):
                            path.unlink()
