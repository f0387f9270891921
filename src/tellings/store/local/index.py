"""The tantivy index. It stores no text: a hit is a key that names a passage in SQLite."""

import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import tantivy

from tellings.core.documents import Document
from tellings.store.analysis import analyser, composed, indexed_text
from tellings.store.local.checked_rows import Row, select_rows
from tellings.store.local.checksums import is_intact
from tellings.store.local.settings import Totals
from tellings.store.matching import day_range, facets, tag

# Raise this when the schema or the analyser changes, and every library rebuilds its index.
VERSION = 3
PREFIX = "index-"

# A key is a document's number followed by this many bits of passage index.
PASSAGE_BITS = 28

_HEAP = 512_000_000  # filled only by a long run, where larger segments spare merges
_MOST_THREADS = 4


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_unsigned_field("key", fast=True)
    builder.add_text_field("text", tokenizer_name="words")
    builder.add_text_field("tags", tokenizer_name="raw", index_option="basic")
    builder.add_unsigned_field("first_day", fast=True)
    builder.add_unsigned_field("last_day", fast=True)
    return builder.build()


SCHEMA = _schema()


@contextmanager
def _as_disk_failure() -> Iterator[None]:
    """Tantivy reports a full disk as a ValueError."""
    try:
        yield
    except ValueError as error:
        raise OSError(str(error)) from error


def _kind(language: str) -> str:
    return f"{PREFIX}{VERSION}-{language}-"


@_as_disk_failure()
def create_index(library: Path, language: str) -> tuple[str, tantivy.Index]:
    """An empty index in a folder of its own, so that readers keep the old one meanwhile."""
    name = _kind(language) + secrets.token_hex(4)
    (library / name).mkdir()
    return name, _prepared(tantivy.Index(SCHEMA, str(library / name)), language)


def open_index(library: Path, name: str, language: str) -> tantivy.Index | None:
    """None where the index is missing, damaged, or of another version or language."""
    if not name.startswith(_kind(language)) or not is_intact(library / name):
        return None
    try:
        with _writable(library / name) as folder:
            index = _prepared(tantivy.Index.open(str(folder)), language)
    except (ValueError, OSError):
        return None
    return index if index.schema == SCHEMA else None


@contextmanager
def _writable(folder: Path) -> Iterator[Path]:
    """Tantivy writes a lock even to read, so a read-only index is opened through links."""
    lock = folder / ".tantivy-meta.lock"
    if os.access(lock if lock.exists() else folder, os.W_OK):
        yield folder
        return
    with TemporaryDirectory() as links:
        for path in folder.iterdir():
            if path.suffix != ".lock":
                Path(links, path.name).symlink_to(path)
        yield Path(links)


def _prepared(index: tantivy.Index, language: str) -> tantivy.Index:
    index.config_reader("manual")
    index.register_tokenizer("words", analyser(language))
    return index


def last_number(searcher: tantivy.Searcher) -> int:
    """The number of the last document that the index holds."""
    hits = searcher.search(tantivy.Query.all_query(), 1, count=False, order_by_field="key").hits
    return int(hits[0][0]) >> PASSAGE_BITS if hits else 0


class Feeder:
    """Copies passages from SQLite into an index. Rows above `fresh` are this run's own."""

    @_as_disk_failure()
    def __init__(self, index: tantivy.Index, totals: Totals, fresh: int, *, parallel: bool) -> None:
        threads = min(os.cpu_count() or 1, _MOST_THREADS) if parallel else 1
        self._writer = index.writer(_HEAP, threads)
        self._totals, self._fresh = totals, fresh
        self._last = last_number(index.searcher())
        self.passages = 0  # added so far

    def catch_up(self, connection: sqlite3.Connection, limit: int) -> int:
        """Add up to `limit` of the documents that the index lacks, and say how many."""
        clause = "WHERE stored.number > ? ORDER BY 1 LIMIT ?"
        return self._add(select_rows(connection, "documents", clause, self._last, limit))

    def fill_by_id(self, connection: sqlite3.Connection) -> None:
        """Add every document in an order that does not depend on the library's history."""
        self._add(select_rows(connection, "documents", "ORDER BY id"))

    @_as_disk_failure()
    def _add(self, rows: Iterable[Row]) -> int:
        add, count = self._writer.add_document, 0
        for row in rows:
            number = row.number
            if not (isinstance(number, int) and self._fresh < number <= self._totals.last_number):
                row.checked(self._totals)
            key = number << PASSAGE_BITS
            if row.layout is None:
                add(_entry(key, row.text, _bare_tags(row.path)))
            else:
                for entry in _entries(key, row.document()):
                    add(entry)
            self._last, count = number, count + 1
            self.passages += row.passages
        return count

    @_as_disk_failure()
    def commit(self) -> None:
        self._writer.commit()

    def close(self) -> None:
        """Wait for merges, and drop whatever was not committed."""
        with suppress(ValueError, RuntimeError):  # A failed merge leaves the last commit whole.
            self._writer.wait_merging_threads()


@lru_cache(maxsize=1)
def _bare_tags(path: bytes) -> list[str]:
    return [tag(*item) for item in facets(os.fsdecode(path), {}).items()]


def _entry(key: int, text: str, tags: list[str]) -> tantivy.Document:
    entry = tantivy.Document()
    entry.add_unsigned("key", key)
    entry.add_text("text", composed(text))
    for term in tags:
        entry.add_text("tags", term)
    return entry


def _entries(first_key: int, document: Document) -> Iterator[tantivy.Document]:
    described = None
    for index, span in enumerate(document.spans):
        passage = document.passage(index)
        if span.metadata != described:  # Neighbours mostly share theirs.
            described, metadata = span.metadata, facets(document.source, passage.metadata)
            tags, days = [tag(*item) for item in metadata.items()], day_range(metadata)
        entry = _entry(first_key + index, indexed_text(passage), tags)
        if days:
            entry.add_unsigned("first_day", days[0])
            entry.add_unsigned("last_day", days[1])
        yield entry
