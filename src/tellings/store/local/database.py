"""The SQLite file: opening it, its format version, and its failures put into words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tellings.core.errors import LibraryError

# Format 1 has a checksum of each text alone. It is read as it is, and upgraded by its next writer.
FORMAT = 2
FILE_NAME = "tellings.sqlite"
# The file has this name until it is whole, so that an empty one always means damage.
UNFINISHED_NAME = f"{FILE_NAME}-new"

_LOG_HEADER_BYTES = 32
_WITHOUT_LOG = "mode=ro&immutable=1"
# SQLite has no code for these. Our statements are fixed, so they mean that the tables have changed.
_SIGNS_OF_DAMAGE = (
    "no such",
    "table ",
    "ON CONFLICT",
    "Could not decode",
    "unsupported file format",
    "user-defined function",
)


class Damage(Exception):
    """What was read is not what was written. `explained` adds the library's name and the fix."""


class DamagedLibrary(LibraryError):
    """The SQLite file is corrupt."""


def is_library(folder: Path) -> bool:
    # In the order of the renaming. pathlib's test raises on a closed folder.
    return any(os.path.isfile(folder / n) for n in (UNFINISHED_NAME, FILE_NAME))  # noqa: PTH113


def create(folder: Path, *, private: bool = False) -> None:
    """Mark a folder as a library. Its first writer makes the tables."""
    with explained(folder):
        folder.mkdir(0o700 if private else 0o777, parents=True, exist_ok=True)
        (folder / UNFINISHED_NAME).touch()


def is_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorname", "")
    return (
        isinstance(error, Damage | UnicodeDecodeError)  # The latter, for a garbled SQLite message.
        or code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_CONSTRAINT"))
        or (isinstance(error, sqlite3.Error) and str(error).startswith(_SIGNS_OF_DAMAGE))
    )


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turns damage, and the failures of SQLite and of the disk, into messages."""
    try:
        yield
    except (Damage, sqlite3.Error, OSError, UnicodeDecodeError) as error:
        if is_damage(error):
            raise damaged(folder, error if isinstance(error, Damage) else _cause(error)) from error
        raise LibraryError(
            f"{folder}: the library could not be read or written ({error}). Check that the disk "
            "has space and that you may write there, then run the command again. "
            "What was committed is kept."
        ) from error


def _cause(error: Exception) -> str:
    """SQLite's own messages quote the garbled bytes."""
    return f"{FILE_NAME} is garbled: {getattr(error, 'sqlite_errorname', 'a text is not UTF-8')}"


def damaged(folder: Path, cause: object) -> DamagedLibrary:
    return DamagedLibrary(
        f"{folder}: the library is damaged ({cause}). "
        "Restore it from a backup, or index the documents into a new folder."
    )


def refuse_newer(folder: Path, version: int | None = None) -> None:
    """Without a `version`, reads the file's header in a way that writes nothing beside it."""
    if version is None:
        version = _header_version(folder / FILE_NAME)
    if version > FORMAT:
        raise LibraryError(
            f"{folder}: this library has format {version}, from a newer Tellings, and this one "
            f"reads format {FORMAT}. Upgrade Tellings. The library was not changed. If no newer "
            "Tellings has used it, it is damaged: delete that folder and index the documents again."
        )


def _header_version(path: Path) -> int:
    # Opening the file by hand and closing it would drop this process's SQLite locks on it.
    try:
        with closing(sqlite3.connect(uri(path.as_uri(), _WITHOUT_LOG), uri=True)) as connection:
            return format_of(connection)
    except sqlite3.DatabaseError:
        return 0  # Perhaps in the middle of a checkpoint. The real connection decides.


def uri(file_uri: str, options: str) -> str:
    """SQLite takes no host, so the server of a Windows network path goes in the path."""
    address = file_uri.removeprefix("file://")
    return f"file://{'' if address.startswith('/') else '//'}{address}?{options}"


def connect(folder: Path) -> sqlite3.Connection:
    """A connection that starts no transaction by itself."""
    refuse_newer(folder)
    log = folder / f"{FILE_NAME}-wal"
    # A full disk leaves a log with nothing in it, which SQLite cannot pass without writing. If the
    # log is all header it gives up after ten seconds, and if shorter it sees a commit at each read.
    stuck = log.exists() and not os.access(log, os.W_OK) and _size(log) <= _LOG_HEADER_BYTES
    try:
        if not (stuck and _size(log) == _LOG_HEADER_BYTES):
            connection = _connect(folder, "mode=rw")
            if not stuck or data_version(connection) == data_version(connection):
                return connection
            connection.close()
        return _connect(folder, _WITHOUT_LOG)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise
        # Even a reader makes files beside the log, which a full or read-only disk refuses. While
        # the log is empty, the main file alone is the whole library.
        empty = _size(log) <= _LOG_HEADER_BYTES
        return _connect(folder, _WITHOUT_LOG if empty else "mode=ro&readonly_shm=1")


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _connect(folder: Path, options: str) -> sqlite3.Connection:
    address = uri((folder / FILE_NAME).as_uri(), options)
    connection = sqlite3.connect(
        address, uri=True, timeout=30, isolation_level=None, check_same_thread=False
    )
    try:
        version = format_of(connection)
        refuse_newer(folder, version)
        if version < 1:
            raise Damage(f"{FILE_NAME} is empty, or has lost its header")
    except BaseException:
        connection.close()
        raise
    return connection


def data_version(connection: sqlite3.Connection) -> object:
    """It changes when another connection commits."""
    return connection.execute("PRAGMA data_version").fetchone()


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])
