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
from tellings.store.document_rows import DocumentRow, checksum, to_row
from tellings.store.local import database, index_maintenance, tables
from tellings.store.local.checked_rows import LISTED, row_checksum, select_rows
from tellings.store.local.listings import FileTable, write_tags
from tellings.store.local.lock import write_lock
from tellings.store.local.settings import read_settings, write_settings
from tellings.store.matching import day_range, facets
from tellings.store.writing import FileRecord, Setup

_CACHE_KIB = 200_000  # enough to hold the id index of some three million documents
_INSERT = f"INSERT INTO {{}} (number, {tables.COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
_METADATA = attrgetter("metadata")
_WITH_PATH = "CROSS JOIN files ON files.number = file"


@contextmanager
def open_writer(folder: Path, progress: Progress, *, wait: bool = True) -> Iterator["LocalWriter"]:
    """Makes the library if need be. What is not committed when the block ends is dropped."""
    with database.explained(folder):
        if not database.is_library(folder):
            database.create(folder)
        database.refuse_newer(folder)
        with write_lock(folder, progress, wait=wait):
            tables.make_tables(folder)
            with (
                closing(database.connect(folder)) as connection,
                closing(LocalWriter(folder, connection, progress)) as writer,
            ):
                yield writer


class LocalWriter:
    """The `Writer` of a library in a folder."""

    def __init__(self, folder: Path, connection: sqlite3.Connection, progress: Progress) -> None:
        connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("BEGIN")
        self._db = connection
        self._setup, self._totals = read_settings(connection)
        if not self._totals.checked:
            tables.upgrade(connection, self._totals)
        self._files = FileTable(connection, self._totals)
        self._tags: Counter[tuple[str, str]] = Counter()
        self._index = index_maintenance.IndexMaintenance(folder, connection, self._totals, progress)
        self._index.sweep()
        self._index.disown_surplus(self._setup.language)

    def setup(self) -> Setup:
        return self._setup

    def remember(self, setup: Setup) -> None:
        self._setup = setup

    def files(self) -> dict[str, FileRecord]:
        return self._files.records()

    def save(self, record: FileRecord) -> None:
        self._files.save(record)

    def add(self, path: str, first: int, documents: Sequence[Document]) -> None:
        file, name = self._files.number(path), os.fsencode(path)
        query = f"SELECT id, path > ? FROM documents {_WITH_PATH} WHERE id IN {LISTED}"
        ids = json.dumps([document.id for document in documents])
        # For each id that is taken, whether this file comes before its holder's.
        taken = dict(self._db.execute(query, (name, ids)))
        new, repeated = [], []
        for ordinal, document in enumerate(documents, first):
            row = to_row(document, path, file, ordinal)
            if row.id in taken:
                repeated.append(row)
            else:
                taken[row.id] = False
                new.append(row)
                self._count(document, 1)
        self._insert("documents", name, new)
        self._insert("repeats", name, repeated)
        for id_ in dict.fromkeys(row.id for row in repeated if taken[row.id]):
            self._elect(id_)
        self._index.follow(self._setup.language)

    def remove(self, path: str) -> None:
        if not (file := self._files.number(path)):
            return
        stored = self._db.execute("DELETE FROM repeats WHERE file = ?", [file]).rowcount
        query = "SELECT id FROM documents WHERE file = ? AND id IN (SELECT id FROM repeats)"
        vacated = self._db.execute(query, [file]).fetchall()
        stored += self._delete("file = ?", file)
        if stored < self._files.remove(path).documents:  # The rest would go on being quoted.
            raise database.Damage(f"some documents of {path} cannot be found")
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
        write_tags(self._db, self._totals, self._tags)
        self._tags.clear()
        write_settings(self._db, self._setup, self._totals)
        self._db.execute("COMMIT")
        self._db.execute("BEGIN")

    def _insert(self, table: str, path: bytes, rows: Sequence[DocumentRow]) -> None:
        def numbered(first: int) -> Iterator[tuple[object, ...]]:
            for n, (id_, file, ordinal, passages, of_text, layout, text) in enumerate(rows, first):
                whole = row_checksum(n, id_, passages, path, layout, of_text)
                yield n, id_, file, ordinal, passages, whole, layout, text

        self._db.executemany(_INSERT.format(table), numbered(self._totals.last_number + 1))
        self._totals.last_number += len(rows)

    def _elect(self, id_: str) -> None:
        """Of the records with this id, put the first by path and ordinal among the documents."""
        first = f"SELECT path, ordinal, file, own.number FROM {{}} AS own {_WITH_PATH} WHERE id = ?"
        holder, rival = (
            self._db.execute(f"{first.format(table)} ORDER BY 1, 2 LIMIT 1", [id_]).fetchone()
            for table in ("documents", "repeats")
        )
        if rival is None or (holder is not None and holder < rival):
            return
        if holder is not None:
            self._copy("documents", "repeats", *holder)
            self._delete("id = ?", id_)
        self._count(self._copy("repeats", "documents", *rival), 1)
        self._db.execute("DELETE FROM repeats WHERE number = ?", [rival[3]])

    def _copy(
        self, table: str, target: str, path: bytes, ordinal: int, file: int, number: int
    ) -> Document:
        for row in list(select_rows(self._db, table, "WHERE stored.number = ?", number)):
            of_text = checksum(row.checked(self._totals).text)
            copy = DocumentRow(row.id, file, ordinal, row.passages, of_text, row.layout, row.text)
            self._insert(target, path, [copy])
            return row.document()
        raise database.Damage("a record is lost")

    def _delete(self, condition: str, value: object) -> int:
        for row in select_rows(self._db, "documents", f"WHERE {condition}", value):
            document = row.checked(self._totals).document()
            self._count(document, -1)
            self._index.note_removal(row.number, document, self._setup.language)
        return self._db.execute(f"DELETE FROM documents WHERE {condition}", [value]).rowcount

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
