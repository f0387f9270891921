"""Reading from a library in a folder."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import TypeVar

from tellings.core import limits
from tellings.core.documents import Document, Passage
from tellings.core.filters import NO_FILTERS, Filters
from tellings.core.progress import Progress
from tellings.store.analysis import analyse, composed
from tellings.store.local import audit, database, fetching
from tellings.store.local.cache import DiskCache
from tellings.store.local.checked_rows import read_files, read_values
from tellings.store.local.view import View
from tellings.store.lookup import find_passages
from tellings.store.matching import admits
from tellings.store.protocol import Counts, Hit, Query
from tellings.store.status import Status, Verification
from tellings.store.status_reports import make_status, make_verification
from tellings.store.writing import FileRecord, Setup

T = TypeVar("T")

_SCAN_STEP = 200
_TEXT_ONLY = (
    "This library has format 1, whose checksums cover only the text. "
    "`tellings index` upgrades it, and they then cover offsets and citations too."
)


class LocalStore:
    """The `Store` of a library in a folder."""

    def __init__(self, folder: Path, progress: Progress) -> None:
        self._folder, self._progress = folder, progress
        self._lock = threading.RLock()
        self._thread = threading.local()
        self.cache = DiskCache(folder, limits.CACHE_BYTES)
        with database.explained(folder):
            self._view = View(folder, progress)

    def _read(self, question: Callable[[View], T]) -> T:
        frozen = getattr(self._thread, "view", None)
        with nullcontext() if frozen else self._lock, database.explained(self._folder):
            return question(frozen or self._view)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        outer = getattr(self._thread, "view", None)
        self._thread.view = outer or self._read(View.frozen)
        try:
            yield
        finally:
            if outer is None:
                self._thaw()

    def _thaw(self) -> bool:
        """End this thread's snapshot, and say whether it had one."""
        frozen, self._thread.view = getattr(self._thread, "view", None), None
        if frozen:
            frozen.close()
        return frozen is not None

    @property
    def key(self) -> str:
        return str(self._folder)

    @property
    def language(self) -> str:
        return self._view.setup.language

    def analyse(self, text: str) -> list[str]:
        return analyse(text, self.language)

    def search(
        self, queries: Sequence[Query], limit: int, filters: Filters = NO_FILTERS
    ) -> list[list[Hit]]:
        return self._read(lambda view: view.ask(lambda i: i.search(queries, limit, filters)))

    def passages(self, ids: Sequence[str]) -> dict[str, Passage]:
        return find_passages(self.documents, ids)

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        return self._read(partial(fetching.documents, ids=ids))

    def scan(self, filters: Filters = NO_FILTERS) -> Iterator[Document]:
        for ids in self._ids(filters):
            for start in range(0, len(ids), _SCAN_STEP):
                for document in self.documents(ids[start : start + _SCAN_STEP]).values():
                    passages = map(document.passage, range(len(document.spans)))
                    if any(admits(filters, passage) for passage in passages):
                        yield document

    def _ids(self, filters: Filters) -> Iterator[list[str]]:
        if filters != NO_FILTERS:
            yield self._read(lambda view: view.ask(lambda index: index.ids(filters)))
            return
        last = ""
        while ids := self._read(partial(fetching.ids_after, last=last)):
            yield ids
            last = ids[-1]

    def frequencies(self, terms: Sequence[str]) -> list[int]:
        return self._read(lambda view: view.ask(lambda i: list(map(i.statistics.frequency, terms))))

    def counts(self) -> Counts:
        def count(view: View) -> Counts:
            terms, totals = view.total_terms(), view.totals
            return Counts(totals.documents, totals.passages, terms, totals.undated, totals.unread)

        return self._read(count)

    def fields(self) -> list[str]:
        def listed(view: View) -> list[str]:
            with view.snapshot() as (_, totals):
                if totals.checked:
                    return sorted(totals.tags)
                return [field for (field,) in view.db.execute("SELECT DISTINCT field FROM tags")]

        return self._read(listed)

    def values(self, field: str, limit: int) -> list[tuple[str, int]]:
        def listed(view: View) -> list[tuple[str, int]]:
            with view.snapshot() as (_, totals):
                return read_values(view.db, totals, composed(field).lower())

        return sorted(self._read(listed), key=lambda row: (-row[1], row[0]))[:limit]

    def records(self) -> tuple[Setup, dict[str, FileRecord]]:
        def listed(view: View) -> tuple[Setup, dict[str, FileRecord]]:
            with view.snapshot() as (setup, totals):
                return setup, read_files(view.db, totals)

        return self._read(listed)

    def status(self) -> Status:
        def report(view: View) -> Status:
            with view.snapshot() as (setup, totals):
                records = read_files(view.db, totals).values()
                clashes = audit.clashes(view.db, totals, records)
            return make_status(totals.documents, totals.passages, setup.language, records, clashes)

        return self._read(report)

    def verify(self) -> Verification:
        def check(view: View) -> tuple[int, list[FileRecord], list[str]]:
            with view.snapshot() as (_, totals):
                damage = list(audit.find_damage(view.db, totals))
                records = list(read_files(view.db, totals).values())
            if not totals.checked:
                self._progress.notice(_TEXT_ONLY)
            if not damage:
                view.check_index()
            return totals.documents, records, damage

        return make_verification(*self._read(check), self._progress)

    def refresh(self) -> None:
        self._read(View.refresh)

    def close(self) -> None:
        with self._lock:
            self.cache.close()
            self._view.close()
