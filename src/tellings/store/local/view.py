"""A reader's hold on a library: a connection, and an index that is mended when it must be."""

import time
from collections.abc import Callable, Collection, Iterator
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
from tellings.store.local.index import open_index
from tellings.store.local.index_maintenance import is_current
from tellings.store.local.searching import Searching
from tellings.store.local.settings import Totals, read_settings
from tellings.store.local.writer import open_writer
from tellings.store.writing import Setup

T = TypeVar("T")

_BEING_WRITTEN = "Another process is writing to this library. Answering from what it has committed."


class View:
    """Not safe to share between threads."""

    def __init__(self, folder: Path, progress: Progress) -> None:
        self._folder, self._progress = folder, progress
        self._version: object = None
        self._terms: int | None = None
        self._searching: Searching | None = None
        self._current = False
        self.listed: dict[object, set[str]] = {}  # the last ids listed, by data version
        self._notice_once = cache(progress.notice)
        if not (folder / database.FILE_NAME).exists():  # It is being made, or that was cut short.
            with open_writer(folder, progress):
                pass
        self.db = database.connect(folder)
        try:
            self.setup, self.totals = read_settings(self.db)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Lets go of the index's files too, which Windows would otherwise not let anyone delete."""
        self._searching = None
        self.db.close()

    @contextmanager
    def snapshot(self) -> Iterator[tuple[Setup, Totals]]:
        """Within the block, no other writer's commit shows."""
        with self.transaction():
            yield read_settings(self.db)

    @contextmanager
    def transaction(self) -> Iterator[bool]:
        """As `snapshot`. Tells whether the rows are still those that the index was opened with."""
        self.db.execute("SAVEPOINT reading")
        try:
            yield self.data_version() == self._version
        finally:
            if self.db.in_transaction:
                self.db.execute("RELEASE reading")

    def frozen(self) -> "View":
        """A twin that shares the index, with a connection of its own that sees no later commit."""
        while True:
            self.total_terms()
            index, twin = self._index(), copy(self)
            twin.db = database.connect(self._folder)
            twin.db.execute("BEGIN")
            twin._version, twin._current, twin.listed = twin.data_version(), True, {}
            if self.data_version() == self._version:
                twin._searching = Searching(
                    index.searcher, twin.db, self.setup.language, self.totals, current=index.current
                )
                return twin
            twin.close()

    def has_named(self, ids: Collection[str]) -> bool:
        """Whether a search or a listing of the rows as they now are gave one of these ids."""
        version = self.data_version()
        hit = self._searching.named if self._searching and version == self._version else set()
        return not (hit.isdisjoint(ids) and self.listed.get(version, set()).isdisjoint(ids))

    def refresh(self) -> None:
        """Let go of the index if it was behind, or if anything has been committed since."""
        if self.data_version() != self._version or not self._current:
            self._searching = None
            self.setup, self.totals = read_settings(self.db)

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
            with self.transaction() as in_step:
                if in_step:
                    return question(searching)

    def data_version(self) -> object:
        return database.data_version(self.db)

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
        if self._searching is None or self.data_version() != self._version:
            self._searching = self._terms = None
            searcher = self._open()
            if searcher is None or not self._current:
                searcher = self._open_mended(searcher)
            self._searching = Searching(
                searcher, self.db, self.setup.language, self.totals, current=self._current
            )
        return self._searching

    def _open(self) -> tantivy.Searcher | None:
        with self.snapshot() as (self.setup, self.totals):
            self._version = self.data_version()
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
