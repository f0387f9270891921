"""The `settings` table: a library's setup and totals, under one checksum."""

import json
import sqlite3
import zlib
from dataclasses import dataclass, field

from tellings.store.local.database import FORMAT, Damage, format_of
from tellings.store.writing import Setup


@dataclass(slots=True)
class Totals:
    """Running counts and checksums, and what is known of the current search index."""

    documents: int = 0
    passages: int = 0
    undated: int = 0
    unread: int = 0
    last_number: int = 0  # the highest that a row has ever had

    # Sums of rows' checksums, so that a lost row shows as well as an altered one.
    checked: bool = False  # whether they are kept, which in format 1 they are not
    files: int = 0
    tags: dict[str, int] = field(default_factory=dict)  # by field

    index: str = ""  # its folder
    appended: bool = False  # whether it was added to since it was made
    removed: int = 0  # passages that it may hold and the library does not
    # Those of the removed passages that are taken out of its statistics at each query.
    discounted: int = 0
    discounted_documents: list[int] = field(default_factory=list)
    discounted_terms: dict[str, int] = field(default_factory=dict)  # passages that held each
    discounted_length: int = 0

    def start_index(self, name: str) -> None:
        self.index, self.appended = name, False
        self.removed = self.discounted = self.discounted_length = 0
        self.discounted_documents, self.discounted_terms = [], {}


def read_settings(connection: sqlite3.Connection) -> tuple[Setup, Totals]:
    version = format_of(connection)  # first, since an upgrade may be committed in between
    values = dict(connection.execute("SELECT name, value FROM settings"))
    try:
        setup = Setup.from_json(values["setup"]) if values else Setup()
        totals = Totals(**json.loads(values["totals"])) if values else Totals()
        whole = version < FORMAT and not totals.checked
        whole = whole or values["checksum"] == _checksum(values["setup"], values["totals"])
    except (KeyError, TypeError, ValueError, AttributeError):
        whole = False
    if not whole:
        raise Damage("its settings are altered")
    return setup, totals


def write_settings(connection: sqlite3.Connection, setup: Setup, totals: Totals) -> None:
    counts = json.dumps({name: getattr(totals, name) for name in totals.__dataclass_fields__})
    values = {"setup": setup.to_json(), "totals": counts}
    values["checksum"] = _checksum(*values.values())
    connection.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", values.items())


def _checksum(*values: str) -> str:
    return str(zlib.crc32("\n".join(values).encode()))
