"""When the search index is appended to, and when it is made again.

Tantivy's scores count removed passages, and their last digit depends on the order of insertion.
So a small library's index is always made afresh in order of id. A larger one keeps a few removed
passages, which each query takes out of the term frequencies, and is made again when there are more.
Only a very large one, where that takes minutes, carries some that are not discounted.
"""

import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

import tantivy

from tellings.core.documents import Document
from tellings.core.progress import Progress
from tellings.store.analysis import analyse, indexed_text
from tellings.store.local.database import FILE_NAME, Damage
from tellings.store.local.index import PREFIX, Feeder, create_index, last_number, open_index
from tellings.store.local.settings import Totals

SMALL = 10_000  # passages
LARGE = 500_000
TOLERATED_SHARE = 0.01
# Discounted passages still sway the mean passage length, and their terms are read at each opening.
DISCOUNTED_SHARE = 0.005
MOST_DISCOUNTED = 1_000

_DOCUMENTS_A_STEP = 2_000


def is_current(searcher: tantivy.Searcher, connection: sqlite3.Connection, totals: Totals) -> bool:
    (newest,) = connection.execute("SELECT coalesce(max(number), 0) FROM documents").fetchone()
    surplus = searcher.num_docs - totals.passages
    return (
        not _is_cluttered(totals)
        and totals.discounted <= surplus <= totals.removed
        and isinstance(newest, int)
        and last_number(searcher) >= newest
    )


def _is_cluttered(totals: Totals) -> bool:
    if totals.passages <= SMALL:
        return totals.appended or totals.removed > 0
    tolerated = totals.passages * TOLERATED_SHARE if totals.passages > LARGE else 0
    return totals.removed > max(tolerated, totals.discounted)


class IndexMaintenance:
    """Keeps the index in step with a writer's connection. The writer's lock must be held."""

    def __init__(
        self, folder: Path, connection: sqlite3.Connection, totals: Totals, progress: Progress
    ) -> None:
        self._folder, self._connection, self._totals = folder, connection, totals
        self._progress = progress
        self._feeder: Feeder | None = None
        self._fresh = totals.last_number
        self._indexed = 0  # The index held the documents up to this number when the run began.

    def note_removal(self, number: int, document: Document, language: str) -> None:
        totals, count = self._totals, len(document.spans)
        totals.removed += count
        few = totals.removed <= min(totals.passages * DISCOUNTED_SHARE, MOST_DISCOUNTED)
        if few and number <= self._indexed:
            totals.discounted += count
            totals.discounted_documents.append(number)
            for index in range(count):
                terms = analyse(indexed_text(document.passage(index)), language)
                totals.discounted_length += len(terms)
                for term in dict.fromkeys(terms):
                    totals.discounted_terms[term] = totals.discounted_terms.get(term, 0) + 1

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
        if feeder.passages != self._totals.passages:
            raise Damage("some of its documents are lost")
        feeder.commit()
        self.close()

    def disown_surplus(self, language: str) -> None:
        """A run killed between the two commits leaves entries whose rows never came to be."""
        index = self._open(language)
        if index is None:
            return
        searcher = index.searcher()
        self._totals.removed = max(self._totals.removed, searcher.num_docs - self._totals.passages)
        self._indexed = last_number(searcher)
        self._totals.last_number = max(self._totals.last_number, self._indexed)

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
        name, index = create_index(self._folder, language)
        self._totals.start_index(name)
        self._indexed = 0
        return index

    def _start(self, index: tantivy.Index, *, parallel: bool) -> Feeder:
        # A killed writer's child process may still hold tantivy's lock. Only ours counts.
        (self._folder / self._totals.index / ".tantivy-writer.lock").unlink(missing_ok=True)
        self._feeder = Feeder(index, self._totals, self._fresh, parallel=parallel)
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
