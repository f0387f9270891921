"""Reading from a library in a folder."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

from tellings.core.documents import Document, Passage
from tellings.core.filters import NO_FILTERS, Filters
from tellings.core.progress import Progress
from tellings.store.analysis import analyse, composed
from tellings.store.document_rows import checksum, to_document
from tellings.store.local import audit, database
from tellings.store.local.cache import DiskCache
from tellings.store.local.view import View
from tellings.store.lookup import find_passages
from tellings.store.matching import admits
from tellings.store.protocol import Counts, Hit, Query
from tellings.store.status import Status, Verification
from tellings.store.status_reports import make_status, make_verification
from tellings.store.writing import FileRecord, Setup

_SCAN_STEP = 200


class LocalStore:
    """The `Store` of a library in a folder."""

    def __init__(self, folder: Path, progress: Progress) -> None:
        self._folder, self._progress = folder, progress
        self._lock = threading.RLock()
        self._thread = threading.local()
        self.cache = DiskCache(folder)
        with database.explained(folder):
            self._view = View(folder, progress)

    @contextmanager
    def _reading(self) -> Iterator[View]:
        frozen = getattr(self._thread, "view", None)
        with nullcontext() if frozen else self._lock, database.explained(self._folder):
            yield frozen or self._view

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        outer = getattr(self._thread, "view", None)
        with self._reading() as view:
            self._thread.view = outer or view.frozen()
        try:
            yield
        finally:
            if outer is None:
                self._thread.view.db.close()
                self._thread.view = None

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
        with self._reading() as view:
            return view.ask(lambda index: index.search(queries, limit, filters))

    def passages(self, ids: Sequence[str]) -> dict[str, Passage]:
        return find_passages(self.documents, ids)

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        query = """SELECT checksum, id, path, layout, text
            FROM documents JOIN files ON files.number = file
            WHERE id IN (SELECT value FROM json_each(?))"""
        found = {}
        with self._reading() as view:
            for expected, *row in view.db.execute(query, [json.dumps(list(ids))]):
                document = found[row[0]] = to_document(*row)
                if checksum(document.text) != expected:  # It would be a misquote.
                    raise database.damaged(self._folder, f"the text of {document.id!r} is altered")
        return {id_: found[id_] for id_ in ids if id_ in found}

    def scan(self, filters: Filters = NO_FILTERS) -> Iterator[Document]:
        for ids in self._all_ids() if filters == NO_FILTERS else self._admitted_ids(filters):
            for document in self.documents(ids).values():
                passages = map(document.passage, range(len(document.spans)))
                if any(admits(filters, passage) for passage in passages):
                    yield document

    def _all_ids(self) -> Iterator[list[str]]:
        query, last = "SELECT id FROM documents WHERE id > ? ORDER BY id LIMIT ?", ""
        while True:
            with self._reading() as view:
                ids = [id_ for (id_,) in view.db.execute(query, (last, _SCAN_STEP))]
            if not ids:
                return
            yield ids
            last = ids[-1]

    def _admitted_ids(self, filters: Filters) -> Iterator[list[str]]:
        query = "SELECT id FROM documents WHERE number IN (SELECT value FROM json_each(?))"
        with self._reading() as view:
            numbers = view.ask(lambda index: index.numbers(filters))
            ids = sorted(id_ for (id_,) in view.db.execute(query, [json.dumps(numbers)]))
        for start in range(0, len(ids), _SCAN_STEP):
            yield ids[start : start + _SCAN_STEP]

    def frequencies(self, terms: Sequence[str]) -> list[int]:
        with self._reading() as view:
            return view.ask(lambda index: [index.searcher.doc_freq("text", t) for t in terms])

    def counts(self) -> Counts:
        with self._reading() as view:
            terms, totals = view.total_terms(), view.totals
            return Counts(totals.documents, totals.passages, terms, totals.undated, totals.unread)

    def fields(self) -> list[str]:
        found: list[str] = []
        query = "SELECT min(field) FROM tags WHERE field > ?"
        with self._reading() as view:
            while field := view.db.execute(query, found[-1:] or [""]).fetchone()[0]:
                found.append(field)
        return found

    def values(self, field: str, limit: int) -> list[tuple[str, int]]:
        query = "SELECT value, passages FROM tags WHERE field = ? ORDER BY 2 DESC, 1 LIMIT ?"
        with self._reading() as view:
            return view.db.execute(query, (composed(field).lower(), limit)).fetchall()

    def records(self) -> tuple[Setup, dict[str, FileRecord]]:
        with self._reading() as view, view.snapshot() as (setup, _):
            return setup, database.read_files(view.db)

    def status(self) -> Status:
        with self._reading() as view, view.snapshot() as (setup, totals):
            records = database.read_files(view.db).values()
            clashes = audit.clashes(view.db)
            return make_status(totals.documents, totals.passages, setup.language, records, clashes)

    def verify(self) -> Verification:
        with self._reading() as view:
            with view.snapshot() as (_, totals):
                damage = list(audit.find_damage(view.db, totals))
                records = database.read_files(view.db).values()
            if not damage:
                view.check_index()
        return make_verification(totals.documents, records, damage, self._progress)

    def refresh(self) -> None:
        with self._reading() as view:
            view.refresh()

    def _reopen(self) -> None:
        self.close()
        with database.explained(self._folder):
            self._view = View(self._folder, self._progress)

    def close(self) -> None:
        with self._lock:
            self.cache.close()
            self._view.db.close()
