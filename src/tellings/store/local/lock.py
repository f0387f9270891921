"""One writer at a time. The lock is SQLite's own, so it is portable and dies with its process."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tellings.core.errors import LibraryError
from tellings.core.progress import Progress

WAIT_SECONDS = 30.0


class BusyLibrary(LibraryError):
    """Another process is writing."""


@contextmanager
def write_lock(folder: Path, progress: Progress, *, wait: bool = True) -> Iterator[None]:
    with suppress(FileNotFoundError):
        if (folder / "lock").stat().st_size:  # Nothing is ever written there, so this is damage.
            os.truncate(folder / "lock", 0)
    with closing(sqlite3.connect(folder / "lock", timeout=0, isolation_level=None)) as connection:
        if not _take(connection) and not (wait and _take_when_free(connection, progress)):
            raise BusyLibrary(
                f"{folder}: another process is writing to this library. "
                "Run the command again when it has finished."
            )
        yield


def _take_when_free(connection: sqlite3.Connection, progress: Progress) -> bool:
    progress.notice("Another process is writing to this library. Waiting for it to finish.")
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.1)  # SQLite's own wait would not hear Ctrl-C.
        if _take(connection):
            return True
    return False


def _take(connection: sqlite3.Connection) -> bool:
    try:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise
        return False
    return True
