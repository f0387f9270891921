"""When the search index is appended to, and when it is made again.

Tantivy's scores count removed passages, and their last digit depends on the order of insertion.
So a small library's index is always made afresh in order of id, and a middling one's after any
removal. Only a large one, where that takes minutes, carries a few removed passages for a while.
"""

import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

import tantivy

from tellings.core.progress import Progress
from tellings.store.local.database import FILE_NAME, Totals, reserve_numbers
from tellings.store.local.index import PREFIX, Feeder, create_index, last_number, open_index

SMALL = 20_000  # passages
LARGE = 500_000
TOLERATED_SHARE = 0.01

_DOCUMENTS_A_STEP = 2_000


def is_current(searcher: tantivy.Searcher, connection: sqlite3.Connection, totals: Totals) -> bool:
    (newest,) = connection.execute("SELECT coalesce(max(number), 0) FROM documents").fetchone()
    return (
        not _is_cluttered(totals)
        and totals.passages <= searcher.num_docs <= totals.passages + totals.removed
        and last_number(searcher) >= newest
    )


def _is_cluttered(totals: Totals) -> bool:
    if totals.appended and totals.passages <= SMALL:
        return True
    return totals.removed > (totals.passages * TOLERATED_SHARE if totals.passages > LARGE else 0)


class IndexMaintenance:
    """Keeps the index in step with a writer's connection. The writer's lock must be held."""

    def __init__(
        self, folder: Path, connection: sqlite3.Connection, totals: Totals, progress: Progress
    ) -> None:
        self._folder, self._connection, self._totals = folder, connection, totals
        self._progress = progress
        self._feeder: Feeder | None = None

    def follow(self, language: str) -> None:
        """Index a large library's new rows while the next are read."""
        if self._totals.passages > SMALL:
            self._append(language)

    def commit(self, language: str) -> None:
        """Before SQLite's commit, so that every row that a reader sees can be found."""
        self._append(language).commit()

    def complete(self, language: str) -> None:
        """Wait for the index's merges, and make it again unless it is current."""
        self.close()
        index = self._open(language)
        if index is None or not is_current(index.searcher(), self._connection, self._totals):
            self.rebuild(language)

    def rebuild(self, language: str) -> None:
        self.close()
        small = self._totals.passages <= SMALL
        feeder = self._start(self._create(language), parallel=not small)
        if small:
            feeder.fill_by_id(self._connection)
        else:
            self._append(language)
        feeder.commit()
        self.close()

    def disown_surplus(self, language: str) -> None:
        """A run killed between the two commits leaves entries whose rows never came to be."""
        index = self._open(language)
        if index is None:
            return
        searcher = index.searcher()
        self._totals.removed = max(self._totals.removed, searcher.num_docs - self._totals.passages)
        reserve_numbers(self._connection, last_number(searcher))

    def sweep(self) -> None:
        """Remove every index but the one that the committed totals name."""
        for path in self._folder.glob(f"{PREFIX}*"):
            if path.name != self._totals.index:
                shutil.rmtree(path, ignore_errors=True)

    def close(self) -> None:
        if self._feeder is not None:
            self._feeder.close()
            self._feeder = None
            # Tantivy lets only their owner read these, which would shut out other users.
            with suppress(OSError):
                for path in (self._folder / self._totals.index).glob("*.json"):
                    shutil.copymode(self._folder / FILE_NAME, path)

    def _open(self, language: str) -> tantivy.Index | None:
        return open_index(self._folder, self._totals.index, language)

    def _create(self, language: str) -> tantivy.Index:
        self._totals.index, index = create_index(self._folder, language)
        self._totals.removed, self._totals.appended = 0, False
        return index

    def _start(self, index: tantivy.Index, *, parallel: bool) -> Feeder:
        # A killed writer's child process may still hold tantivy's lock. Only ours counts.
        (self._folder / self._totals.index / ".tantivy-writer.lock").unlink(missing_ok=True)
        self._feeder = Feeder(index, parallel=parallel)
        return self._feeder

    def _append(self, language: str) -> Feeder:
        feeder = self._feeder or self._start(
            self._open(language) or self._create(language), parallel=True
        )
        done = 0
        while added := feeder.catch_up(self._connection, _DOCUMENTS_A_STEP):
            self._totals.appended = True
            if (done := done + added) >= _DOCUMENTS_A_STEP:
                self._progress.update("Building the search index", done)
        return feeder
