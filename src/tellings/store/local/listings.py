"""Writing the tables that list files and metadata values, with their checksums kept in step."""

import os
import sqlite3
from collections.abc import Mapping

from tellings.store.local.checked_rows import file_checksum, read_file_rows, tag_checksum, to_record
from tellings.store.local.settings import Totals
from tellings.store.writing import FileRecord


class FileTable:
    def __init__(self, connection: sqlite3.Connection, totals: Totals) -> None:
        self._db, self._totals = connection, totals
        self._rows = read_file_rows(connection, totals)

    def records(self) -> dict[str, FileRecord]:
        return {path: to_record(text) for path, (_, text) in self._rows.items()}

    def number(self, path: str) -> int:
        """0 for a file that has no record."""
        return self._rows[path][0] if path in self._rows else 0

    def save(self, record: FileRecord) -> None:
        path, text = os.fsencode(record.path), record.to_json()
        if number := self.number(record.path):
            self._forget(record.path)
            self._db.execute("UPDATE files SET record = ? WHERE number = ?", (text, number))
        else:
            query = "INSERT INTO files (path, record) VALUES (?, ?)"
            number = self._db.execute(query, (path, text)).lastrowid or 0
        self._rows[record.path] = number, text
        self._totals.files += file_checksum(number, path, text)
        self._totals.unread += record.state != "read"

    def remove(self, path: str) -> FileRecord:
        self._db.execute("DELETE FROM files WHERE number = ?", [self.number(path)])
        return self._forget(path)

    def _forget(self, path: str) -> FileRecord:
        number, text = self._rows.pop(path)
        record = to_record(text)
        self._totals.files -= file_checksum(number, os.fsencode(path), text)
        self._totals.unread -= record.state != "read"
        return record


def write_tags(
    connection: sqlite3.Connection, totals: Totals, changes: Mapping[tuple[str, str], int]
) -> None:
    """`changes` are in passages, by field and value."""
    connection.executemany(
        "INSERT INTO tags VALUES (?, ?, ?) "
        "ON CONFLICT DO UPDATE SET passages = passages + excluded.passages",
        [(*tag, change) for tag, change in changes.items() if change],
    )
    connection.executemany(
        "DELETE FROM tags WHERE field = ? AND value = ? AND passages = 0",
        [tag for tag, change in changes.items() if change < 0],
    )
    for (field, value), change in changes.items():
        totals.tags[field] = totals.tags.get(field, 0) + tag_checksum(value, change)
    totals.tags = {field: total for field, total in totals.tags.items() if total}
