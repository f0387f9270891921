"""Making `status` and `verify` reports from a back end's file records."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from tellings.core import limits
from tellings.core.documents import Problem
from tellings.core.progress import Progress
from tellings.store.fingerprints import digest
from tellings.store.status import FileStatus, Status, Verification
from tellings.store.writing import FileRecord

_UNFINISHED = "Indexing has not finished this file. If it was cut short, run it again."


def clashes(records: Iterable[tuple[str, str, str]]) -> Iterator[Problem]:
    """Reports on records, each an id, its file, and the file that has other text under that id."""
    counts: Counter[str] = Counter()
    for id_, source, kept in records:
        counts[source] += 1
        if counts[source] <= limits.PROBLEMS:
            yield Problem(
                source,
                f"The id {id_!r} already names other text in {kept}, so this record is left out. "
                "Give it an id of its own, or choose another column with --id-column.",
            )
    for source, count in counts.items():
        if count > limits.PROBLEMS:
            more = count - limits.PROBLEMS
            yield Problem(source, f"{more:,} more records are left out for the same reason.")


def make_status(
    documents: int,
    passages: int,
    language: str,
    records: Iterable[FileRecord],
    left_out: Iterable[Problem],
) -> Status:
    files, problems = [], []
    for record in sorted(records, key=lambda record: record.path):
        reason = _UNFINISHED if record.state == "partial" else record.reason
        encoding = record.encoding or None
        files.append(FileStatus(record.path, record.state, record.documents, reason, encoding))
        if reason:
            problems.append(Problem(record.path, reason))
        problems += record.problems
    return Status(
        documents=documents,
        passages=passages,
        language=language,
        problems=(*problems, *left_out),
        files=tuple(files),
    )


def make_verification(
    documents: int, records: Iterable[FileRecord], damage: Iterable[str], progress: Progress
) -> Verification:
    """Compares the content of every file that gave documents, whatever its times say."""
    read = sorted((r for r in records if r.documents), key=lambda record: record.path)
    changed, vanished = [], []
    for done, record in enumerate(read, 1):
        now = digest(Path(record.path))
        if not now:
            vanished.append(record.path)
        elif now != record.digest:
            changed.append(record.path)
        progress.update("Checking files", done, len(read))
    return Verification(
        documents=documents,
        files=len(read),
        damage=tuple(damage),
        changed=tuple(changed),
        vanished=tuple(vanished),
    )
