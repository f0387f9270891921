"""A reader's hold on a library: a connection, and an index that is mended when it must be."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cache
from pathlib import Path
from typing import TypeVar

import tantivy

from tellings.core.errors import LibraryError
from tellings.core.progress import Progress
from tellings.store.local import database, lock
from tellings.store.local.checksums import is_intact
from tellings.store.local.database import Totals
from tellings.store.local.index import open_index
from tellings.store.local.index_maintenance import is_current
from tellings.store.local.searching import Searching
from tellings.store.local.writer import open_writer
from tellings.store.writing import Setup

T = TypeVar("T")

_BEING_WRITTEN = "Another process is writing to this library. Answering from what it has committed."


class View:
    """Not safe to share between threads."""

    def __init__(self, folder: Path, progress: Progress) -> None:
        self._folder, self._progress = folder, progress
        self.db = self._connect()
        self._version: object = None
        self._terms: int | None = None
        self._searching: Searching | None = None
        self._current = False
        self._notice_once = cache(progress.notice)
        self.setup, self.totals = database.read_settings(self.db)

    def _connect(self) -> sqlite3.Connection:
        connection = database.connect(self._folder)
        if not database.format_of(connection):  # It is being made, or its making was cut short.
            connection.close()
            with open_writer(self._folder, self._progress):
                connection = database.connect(self._folder)
        return connection

    @contextmanager
    def snapshot(self) -> Iterator[tuple[Setup, Totals]]:
        """Within the block, no other writer's commit shows."""
        self.db.execute("SAVEPOINT reading")
        try:
            yield database.read_settings(self.db)
        finally:
            if self.db.in_transaction:
                self.db.execute("RELEASE reading")

    def frozen(self) -> "View":
        """A twin that shares the index, with a connection of its own that sees no later commit."""
        db = database.connect(self._folder)
        while True:
            self.total_terms()
            searcher = self._index().searcher
            db.execute("BEGIN")
            version = db.execute("PRAGMA data_version").fetchone()
            if self._data_version() == self._version:
                twin = copy(self)
                twin.db, twin._version, twin._current = db, version, True
                twin._searching = Searching(searcher, db, self.setup.language)
                return twin
            db.rollback()

    def refresh(self) -> None:
        """Let go of the index if it was behind, or if anything has been committed since."""
        if self._data_version() != self._version or not self._current:
            self._searching = None
            self.setup, self.totals = database.read_settings(self.db)

    def ask(self, question: Callable[[Searching], T]) -> T:
        """Answer from the index. If tantivy trips over damage, rebuild and ask again."""
        try:
            return self._in_step(question)
        except BaseException as error:
            # A Rust panic arrives as a BaseException whose class cannot be imported.
            tripped = isinstance(error, ValueError) or type(error).__name__ == "PanicException"
            if not (tripped and self.check_index()):
                raise
        return self._in_step(question)

    def _in_step(self, question: Callable[[Searching], T]) -> T:
        """Ask an index that was opened after the last commit that the rows show."""
        while True:
            searching = self._index()
            with self.snapshot():
                if self._data_version() == self._version:
                    return question(searching)

    def _data_version(self) -> object:
        return self.db.execute("PRAGMA data_version").fetchone()

    def total_terms(self) -> int:
        self._index()
        if self._terms is None:
            self._terms = self.ask(Searching.total_terms)
        return self._terms

    def check_index(self) -> bool:
        """Read the whole index, and say whether it had to be rebuilt."""
        self._index()
        if is_intact(self._folder / self.totals.index, thorough=True):
            return False
        self._searching = None
        self.db.rollback()  # A frozen view must thaw to see the new index.
        self._mend(rebuild=True)
        return True

    def _index(self) -> Searching:
        if self._searching is None or self._data_version() != self._version:
            self._searching = self._terms = None
            searcher = self._open()
            if searcher is None or not self._current:
                searcher = self._open_mended(searcher)
            self._searching = Searching(searcher, self.db, self.setup.language)
        return self._searching

    def _open(self) -> tantivy.Searcher | None:
        with self.snapshot() as (self.setup, self.totals):
            self._version = self._data_version()
            index = open_index(self._folder, self.totals.index, self.setup.language)
            searcher = index.searcher() if index else None
            self._current = searcher is not None and is_current(searcher, self.db, self.totals)
        return searcher

    def _open_mended(self, searcher: tantivy.Searcher | None) -> tantivy.Searcher:
        """A current index, or one that is behind if a writer is at work or the disk is full."""
        deadline = time.monotonic() + lock.WAIT_SECONDS
        while True:
            try:
                self._mend(rebuild=False)
            except lock.BusyLibrary:
                if searcher is not None:
                    self._notice_once(_BEING_WRITTEN)
                    return searcher
                if time.monotonic() > deadline:
                    raise
                self._notice_once("Waiting for another process to build the search index.")
                time.sleep(0.2)
            except LibraryError as error:
                if searcher is None or isinstance(error, database.DamagedLibrary):
                    raise
                self._notice_once(f"The search index needs rebuilding, and cannot be. {error}")
                return searcher
            else:
                if (searcher := self._open()) is None:
                    raise database.damaged(self._folder, "its search index cannot be made")
                return searcher
            if (searcher := self._open()) is not None and self._current:
                return searcher

    def _mend(self, *, rebuild: bool) -> None:
        with open_writer(self._folder, self._progress, wait=rebuild) as writer:
            self._progress.notice("The search index is missing, damaged or behind. Rebuilding it.")
            writer.finish(rebuild=rebuild)
