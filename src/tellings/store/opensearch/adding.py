"""Adding documents to an index that other processes are adding to, and taking them out."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from tellings.core.documents import Document
from tellings.store.opensearch import rows
from tellings.store.opensearch.faults import Json
from tellings.store.opensearch.id_conflicts import RECORD_KINDS, settle
from tellings.store.opensearch.index import PAGE, Index
from tellings.store.opensearch.rows import Origin, origin


class PendingDocument(NamedTuple):
    document: Document
    kept: Json  # from `rows.stored`

    @property
    def name(self) -> str:
        return rows.document_name(self.document.id)


def add_entries(index: Index, entries: Sequence[PendingDocument]) -> None:
    """One request, where the ids are new and each document is one passage. Safe to repeat."""
    language = index.mark.language
    taken = index.write(rows.new_document(*entry, language) for entry in entries)
    holders = _holders(index, taken)
    long, repeated = [], []
    for entry in entries:
        if entry.name in taken and holders.get(entry.name) != origin(entry.kept):
            repeated.append(entry)
        elif len(entry.document.spans) > 1:
            long.append(entry)
    index.write(rows.new_repeat(entry.kept) for entry in repeated)
    present = index.write(w for entry in long for w in rows.new_passages(*entry, language))
    doubted = {name.partition(".")[0] for name in present}

    # The holders are read again after those writes, since another process may have changed them.
    holders = _holders(index, [entry.name for entry in (*long, *repeated)])
    doubted |= {entry.name for entry in long if holders.get(entry.name) != origin(entry.kept)}
    for entry in repeated:
        if entry.name not in holders or origin(entry.kept) < holders[entry.name]:
            doubted.add(entry.name)
    settle(index, {entry.document.id for entry in entries if entry.name in doubted})


def purge(index: Index, paths: Collection[str], spared: Collection[str]) -> None:
    """Drop the rows of these files, but for the `spared` editions, and pass their ids on."""
    index.refresh()
    found = index.scan(
        RECORD_KINDS,
        {"terms": {"path": [rows.escaped(path) for path in paths]}},
        {"bool": {"must_not": {"terms": {"edition": list(spared)}}}},
    )
    while ids := {row.fields["id"] for row in islice(found, PAGE)}:
        settle(index, ids)


def _holders(index: Index, names: Collection[str]) -> dict[str, Origin]:
    return {name: origin(row.fields) for name, row in index.get(names, text=False).items()}
