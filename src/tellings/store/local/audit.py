"""Looking through the tables for damage, and for ids that name two texts."""

import os
import sqlite3
from collections.abc import Collection, Iterator

from tellings.core.documents import Problem
from tellings.store import status_reports
from tellings.store.local.checked_rows import read_files, read_values, select_rows
from tellings.store.local.database import Damage
from tellings.store.local.settings import Totals
from tellings.store.writing import FileRecord

_STORED = """
SELECT path, (SELECT count(*) FROM documents WHERE file = files.number)
           + (SELECT count(*) FROM repeats WHERE file = files.number) FROM files
"""


def clashes(
    connection: sqlite3.Connection, totals: Totals, records: Collection[FileRecord]
) -> Iterator[Problem]:
    """Each file's records whose id names other text."""
    found, stored = [], totals.documents
    for repeat in select_rows(connection, "repeats", "ORDER BY path, ordinal"):
        stored += 1
        id_ = repeat.checked(totals).id
        holder = next(iter(select_rows(connection, "documents", "WHERE id = ?", id_)), None)
        if holder is None:
            raise Damage(f"{id_!r} is lost")
        if holder.checked(totals).text != repeat.text:
            found.append((id_, os.fsdecode(repeat.path), os.fsdecode(holder.path)))
    if stored != sum(record.documents for record in records):
        raise Damage("some of its records are lost")
    return status_reports.clashes(found)


def find_damage(connection: sqlite3.Connection, totals: Totals) -> Iterator[str]:
    faults = [text for (text,) in connection.execute("PRAGMA integrity_check") if text != "ok"]
    yield from (f"SQLite reports: {fault}" for fault in faults)
    if faults:
        return
    documents = passages = 0
    for table in ("documents", "repeats"):
        for row in select_rows(connection, table, ""):
            if not row.is_intact(totals):
                yield f"The stored text of {row.id!r} is not what was read from its file."
            elif table == "documents":
                passages += row.passages
            documents += table == "documents"
    if documents != totals.documents:
        yield f"{totals.documents:,} documents were stored, but {documents:,} are there."
    elif passages != totals.passages:
        yield f"{totals.passages:,} passages were stored, but {passages:,} are whole."
    for field in totals.tags:
        read_values(connection, totals, field)
    records = read_files(connection, totals)
    for path, stored in connection.execute(_STORED):
        record = records[os.fsdecode(path)]
        if stored != record.documents:
            yield f"{record.path} gave {record.documents:,} documents, but {stored:,} are there."
