"""The `Writer` of a library in a cluster.

A cluster has no transactions, so order stands in for them. Changes gather here, and are sent in
steps such that a crash after any row leaves each file's record claiming no more than is stored.
"""

import json
import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tellings.core.documents import Document
from tellings.store.opensearch import rows
from tellings.store.opensearch.adding import PendingDocument, add_entries, purge
from tellings.store.opensearch.index import PAGE, Index, Write
from tellings.store.pipeline import BATCH_CHARACTERS, BATCH_DOCUMENTS
from tellings.store.writing import FileRecord, Setup

_LONG_ID = (
    f"An id has over {rows.ID_CHARACTERS:,} characters, which OpenSearch cannot index. "
    "Choose another column with --id-column."
)


class NameTaken(Exception):
    """Another process has just given one of our new files' names to a file of its own."""


def read_records(index: Index) -> dict[str, FileRecord]:
    found = (FileRecord.from_json(row.fields["value"]) for row in index.scan(rows.of_kind("file")))
    return {record.path: record for record in found}


class ClusterWriter:
    """With `yielding`, a commit that lists new files raises `NameTaken` where it must."""

    def __init__(self, index: Index, *, yielding: bool = False) -> None:
        self._index, self._yielding = index, yielding
        index.refresh()
        roots = (json.loads(row.fields["value"]) for row in index.scan(rows.of_kind("root")))
        self._setup = Setup(index.mark.language, {path: tuple(rest) for path, *rest in roots})
        self._stored_roots = self._setup.roots
        self._records = read_records(index)
        self._removed: dict[str, FileRecord] = {}
        self._saved: set[str] = set()
        self._listed: set[str] = set()
        self._refused: set[str] = set()
        self._added: dict[str, tuple[int, list[Document]]] = {}  # with the first one's ordinal
        self._unknown_content = f"unknown-{secrets.token_hex(8)}"
        self._waiting = self._characters = 0

    def setup(self) -> Setup:
        return self._setup

    def remember(self, setup: Setup) -> None:
        self._setup = setup

    def files(self) -> dict[str, FileRecord]:
        return dict(self._records)

    def save(self, record: FileRecord) -> None:
        """Documents wait for the record after them, which is the first sure to have a digest."""
        if record.path in self._refused:
            self.remove(record.path)
            record = replace(record, state="failed", reason=_LONG_ID, documents=0)
        elif record.documents and not record.digest:  # The file changed while it was read.
            record = replace(record, digest=self._unknown_content)
        if record.name and not record.digest and record.path not in self._records:
            self._listed.add(record.path)
        else:
            self._listed.discard(record.path)
        self._records[record.path] = record
        self._saved.add(record.path)
        if self._waiting >= BATCH_DOCUMENTS or self._characters >= BATCH_CHARACTERS:
            self._send()

    def add(self, path: str, first: int, documents: Sequence[Document]) -> None:
        if any(len(document.id) > rows.ID_CHARACTERS for document in documents):
            self._refused.add(path)
        elif path not in self._refused:
            self._added.setdefault(path, (first, []))[1].extend(documents)
            self._waiting += len(documents)
            self._characters += sum(len(document.text) for document in documents)

    def remove(self, path: str) -> None:
        if record := self._records.pop(path, None):
            self._removed[path] = record
        self._added.pop(path, None)
        self._saved.discard(path)
        self._listed.discard(path)

    def commit(self) -> None:
        listed = set(self._listed)
        self._send()
        self._index.refresh()
        revision = {"kind": "revision", "value": secrets.token_hex(8)}
        self._index.write([Write("index", rows.REVISION, revision)])
        if listed and self._yielding:
            self._yield_names(listed)

    def finish(self) -> None:
        self.commit()

    def _send(self) -> None:
        write, roots = self._index.write, self._setup.roots
        write(
            Write("index", _root_name(path), _root_row(path, columns))
            for path, columns in roots.items()
            if self._stored_roots.get(path) != columns
        )
        self._purge()
        self._store_documents()
        # A mere listing must not undo what another process has since read of the same file.
        write(
            _saving(self._records[path])._replace(
                action="create" if path in self._listed else "index"
            )
            for path in self._saved
        )
        write(Write("delete", rows.file_name(p)) for p in self._removed.keys() - self._saved)
        write(
            Write("delete", _root_name(path)) for path in self._stored_roots.keys() - roots.keys()
        )
        self._stored_roots = roots
        for pending in (self._removed, self._added, self._saved, self._listed):
            pending.clear()
        self._waiting = self._characters = 0

    def _store_documents(self) -> None:
        begun, entries = [], []
        for path, (first, documents) in self._added.items():
            record = replace(self._records[path], state="partial", documents=first, problems=())
            begun.append(_saving(record))
            entries += [
                PendingDocument(d, rows.stored(d, record, n))
                for n, d in enumerate(documents, first)
            ]
        self._index.write(begun)
        add_entries(self._index, entries)

    def _purge(self) -> None:
        """A removed file's record is blanked first, so that a later run finishes the removal.

        The edition that replaces it is spared: another process may already be storing that.
        """
        paths = list(self._removed)
        for start in range(0, len(paths), PAGE):
            spared, blanks = {}, []
            for path in paths[start : start + PAGE]:
                spared[path] = rows.edition(self._records[path]) if path in self._saved else ""
                old = self._removed[path]
                if old.state == "read" and spared[path] == rows.edition(old):
                    spared[path] = ""  # It is being read again, in the hope of another result.
                blank = FileRecord(path=path, root=old.root, name=old.name)
                blanks.append(
                    Write("index", rows.file_name(path), rows.file_row(blank, spared[path]))
                )
            self._index.write(blanks)
            purge(self._index, spared.keys(), spared.values())

    def _yield_names(self, listed: set[str]) -> None:
        """Names are the bases of ids, so two files with one name would shut each other out."""
        stored = read_records(self._index)
        theirs = {r.name: path for path, r in stored.items() if path not in self._records}
        names = {path: self._records[path].name for path in listed}
        lost = [p for p, name in names.items() if name in theirs and Path(theirs[name]).exists()]
        for path in lost:
            self.remove(path)
        if lost:
            self._send()
            raise NameTaken


def _saving(record: FileRecord) -> Write:
    return Write("index", rows.file_name(record.path), rows.file_row(record, rows.edition(record)))


def _root_name(path: str) -> str:
    return f"o{rows.digest(path)}"


def _root_row(path: str, columns: tuple[str | None, ...]) -> dict[str, str]:
    value = json.dumps([path, *columns])
    return {"kind": "root", "id": rows.escaped(path), "part": "o", "value": value}
