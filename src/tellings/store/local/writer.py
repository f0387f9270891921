"""Writing documents and file records to SQLite, with the search index following."""

import json
import os
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from tellings.core.documents import Document
from tellings.core.progress import Progress
from tellings.store.document_rows import DocumentRow, to_document, to_row
from tellings.store.local import database, index_maintenance
from tellings.store.local.database import COLUMNS
from tellings.store.local.lock import write_lock
from tellings.store.matching import day_range, facets
from tellings.store.writing import FileRecord, Setup

_CACHE_KIB = 200_000  # enough to hold the id index of some three million documents
_INSERT = f"INSERT INTO {{}} ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)"
_METADATA = attrgetter("metadata")
_LISTED = "(SELECT value FROM json_each(?))"
_WITH_PATH = "CROSS JOIN files ON files.number = file"


@contextmanager
def open_writer(folder: Path, progress: Progress, *, wait: bool = True) -> Iterator["LocalWriter"]:
    """Makes the library if need be. What is not committed when the block ends is dropped."""
    with database.explained(folder):
        if not database.is_library(folder):
            database.create(folder)
        database.refuse_newer(folder)
        with (
            write_lock(folder, progress, wait=wait),
            closing(database.connect(folder)) as connection,
            closing(LocalWriter(folder, connection, progress)) as writer,
        ):
            yield writer


class LocalWriter:
    """The `Writer` of a library in a folder."""

    def __init__(self, folder: Path, connection: sqlite3.Connection, progress: Progress) -> None:
        if not database.format_of(connection):
            database.make_tables(connection)
        connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("BEGIN")
        self._db = connection
        self._setup, self._totals = database.read_settings(connection)
        self._tags: Counter[tuple[str, str]] = Counter()
        self._index = index_maintenance.IndexMaintenance(folder, connection, self._totals, progress)
        self._index.sweep()
        self._index.disown_surplus(self._setup.language)

    def setup(self) -> Setup:
        return self._setup

    def remember(self, setup: Setup) -> None:
        self._setup = setup

    def files(self) -> dict[str, FileRecord]:
        return database.read_files(self._db)

    def save(self, record: FileRecord) -> None:
        self._db.execute(
            "INSERT INTO files (path, record) VALUES (?, ?) "
            "ON CONFLICT (path) DO UPDATE SET record = excluded.record",
            (os.fsencode(record.path), record.to_json()),
        )

    def add(self, path: str, first: int, documents: Sequence[Document]) -> None:
        file = self._file_number(path)
        query = f"SELECT id, path > ? FROM documents {_WITH_PATH} WHERE id IN {_LISTED}"
        ids = json.dumps([document.id for document in documents])
        # For each id that is taken, whether this file comes before its holder's.
        taken = dict(self._db.execute(query, (os.fsencode(path), ids)))
        new, repeated = [], []
        for ordinal, document in enumerate(documents, first):
            row = to_row(document, path, file, ordinal)
            if row.id in taken:
                repeated.append(row)
            else:
                taken[row.id] = False
                new.append(row)
                self._count(document, 1)
        self._db.executemany(_INSERT.format("documents"), new)
        self._db.executemany(_INSERT.format("repeats"), repeated)
        for id_ in dict.fromkeys(row.id for row in repeated if taken[row.id]):
            self._elect(id_)
        self._index.follow(self._setup.language)

    def remove(self, path: str) -> None:
        file = self._file_number(path)
        self._db.execute("DELETE FROM repeats WHERE file = ?", [file])
        query = "SELECT id FROM documents WHERE file = ? AND id IN (SELECT id FROM repeats)"
        vacated = self._db.execute(query, [file]).fetchall()
        self._delete("file = ?", file)
        self._db.execute("DELETE FROM files WHERE number = ?", [file])
        for (id_,) in vacated:
            self._elect(id_)

    def commit(self) -> None:
        self._index.commit(self._setup.language)
        self._commit()

    def finish(self, *, rebuild: bool = False) -> None:
        if self._totals.passages > index_maintenance.SMALL and not rebuild:
            self.commit()  # A rebuild may follow, which is too long to risk the rows on.
        (self._index.rebuild if rebuild else self._index.complete)(self._setup.language)
        self._commit()
        self._index.sweep()

    def close(self) -> None:
        self._index.close()

    def _commit(self) -> None:
        self._db.executemany(
            "INSERT INTO tags VALUES (?, ?, ?) "
            "ON CONFLICT DO UPDATE SET passages = passages + excluded.passages",
            [(*tag, change) for tag, change in self._tags.items() if change],
        )
        self._db.executemany(
            "DELETE FROM tags WHERE field = ? AND value = ? AND passages = 0",
            [tag for tag, change in self._tags.items() if change < 0],
        )
        self._tags.clear()
        query = "SELECT count(*) FROM files WHERE json_extract(record, '$.state') != 'read'"
        (self._totals.unread,) = self._db.execute(query).fetchone()
        settings = {"setup": self._setup.to_json(), "totals": self._totals.to_json()}
        self._db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", settings.items())
        self._db.execute("COMMIT")
        self._db.execute("BEGIN")

    def _file_number(self, path: str) -> int:
        """0 for a file that has no record."""
        query = "SELECT coalesce(max(number), 0) FROM files WHERE path = ?"
        return int(self._db.execute(query, [os.fsencode(path)]).fetchone()[0])

    def _elect(self, id_: str) -> None:
        """Of the records with this id, put the first by path and ordinal among the documents."""
        first = f"{_WITH_PATH} WHERE id = ? ORDER BY path, ordinal LIMIT 1"
        holder = self._db.execute(f"SELECT path, ordinal FROM documents {first}", [id_]).fetchone()
        query = f"SELECT path, ordinal, repeats.number, {COLUMNS} FROM repeats {first}"
        rival = self._db.execute(query, [id_]).fetchone()
        if rival is None or (holder is not None and holder < rival[:2]):
            return
        self._db.execute("DELETE FROM repeats WHERE number = ?", [rival[2]])
        self._db.execute(
            f"INSERT INTO repeats ({COLUMNS}) SELECT {COLUMNS} FROM documents WHERE id = ?", [id_]
        )
        self._delete("id = ?", id_)
        row = DocumentRow(*rival[3:])
        self._db.execute(_INSERT.format("documents"), row)
        self._count(to_document(id_, rival[0], row.layout, row.text), 1)

    def _delete(self, condition: str, value: object) -> None:
        query = f"SELECT id, path, layout, text FROM documents {_WITH_PATH} WHERE {condition}"
        for row in self._db.execute(query, [value]):
            document = to_document(*row)
            self._count(document, -1)
            self._totals.removed += len(document.spans)
        self._db.execute(f"DELETE FROM documents WHERE {condition}", [value])

    def _count(self, document: Document, sign: int) -> None:
        self._totals.documents += sign
        self._totals.passages += sign * len(document.spans)
        dated = False
        for own, spans in groupby(document.spans, _METADATA):
            metadata = {**document.metadata, **own}
            dated = dated or ("date" in metadata and day_range(metadata) is not None)
            change = sign * len(list(spans))
            for tag in facets(document.source, metadata).items():
                self._tags[tag] += change
        if not dated:
            self._totals.undated += sign
