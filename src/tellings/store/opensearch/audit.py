"""Looking through the rows for damage, and for ids that name two texts."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice

from tellings.core.progress import Progress
from tellings.store.opensearch import rows
from tellings.store.opensearch.id_conflicts import RECORD_KINDS, Contest, by_id
from tellings.store.opensearch.index import PAGE, Index
from tellings.store.opensearch.rows import origin
from tellings.store.writing import FileRecord


def find_clashes(index: Index) -> list[tuple[str, str, str]]:
    """Each left-out record's id and file, and the file whose text has that id."""
    found, repeats = [], index.scan(rows.of_kind("repeat"))
    while page := [row.fields for row in islice(repeats, PAGE)]:
        holders = index.get((rows.document_name(fields["id"]) for fields in page), text=False)
        for fields in page:
            holder = holders.get(rows.document_name(fields["id"]))
            if holder and holder.fields["checksum"] != fields["checksum"]:
                found.append((origin(fields), fields["id"], origin(holder.fields).path))
    return [(id_, os.fsdecode(ours.path), os.fsdecode(kept)) for ours, id_, kept in sorted(found)]


def find_damage(
    index: Index, records: Mapping[str, FileRecord], progress: Progress
) -> Iterator[str]:
    """A partial file's rows may be half written, which the next run mends."""
    live = {rows.edition(record) for record in records.values()}
    partial = {os.fsencode(path) for path, record in records.items() if record.state == "partial"}
    stored: Counter[str] = Counter()
    for done, (id_, found) in enumerate(by_id(index.scan(RECORD_KINDS, text=True)), 1):
        contest = Contest.among(found, live)
        stored.update(record.edition for record in {origin(row.fields) for row in contest.rivals})
        if not all(rows.is_intact(row.fields) for row in contest.rivals):
            yield f"The stored document {id_!r} is not what was read from its file."
        if not contest.settled and partial.isdisjoint(origin(row.fields).path for row in found):
            yield f"The passages that are searched for {id_!r} are not those of its file."
        if done % PAGE == 0:
            progress.update("Checking documents", done)
    for record in records.values():
        there = stored[rows.edition(record)]
        if there < record.documents or (there > record.documents and record.state != "partial"):
            yield f"{record.path} gave {record.documents:,} documents, but {there:,} are there."
