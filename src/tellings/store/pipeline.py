"""Streaming files into any back end, so that a run can be cut short anywhere and resumed."""

import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from tellings.core.documents import Document, Problem
from tellings.core.progress import Progress
from tellings.readers.reader import Reader, ReadOptions, SkippedError, UnreadableError
from tellings.store.fingerprints import Digester
from tellings.store.planning import IndexPlan, Task, make_plan
from tellings.store.retrying import OcrState, needs_ocr
from tellings.store.roots import revise
from tellings.store.status import State
from tellings.store.writing import Choices, FileRecord, Setup, Writer

BATCH_DOCUMENTS = 1_000
BATCH_CHARACTERS = 2_000_000
FIRST_COMMIT_SECONDS = 1.0
LONGEST_COMMIT_SECONDS = 60.0


def update(writer: Writer, roots: Sequence[Path], choices: Choices, progress: Progress) -> None:
    """Read what is new or changed under `roots`, which are absolute, and drop what is gone."""
    setup, known = revise(writer.setup(), roots, choices), writer.files()
    carry_out(writer, setup, make_plan(setup, roots, known, retry_failed=True), known, progress)


def carry_out(
    writer: Writer,
    setup: Setup,
    plan: IndexPlan,
    known: Mapping[str, FileRecord],
    progress: Progress,
) -> None:
    if setup != writer.setup():
        writer.remember(setup)
    for record in plan.skip:
        writer.remove(record.path)
        writer.save(record)
    # Listed before they are read, so that a run cut short still accounts for them.
    for task in plan.read:
        if task.record.path not in known:
            writer.save(task.record)
    writer.commit()
    for path in plan.drop:
        writer.remove(path)
    with ExitStack() as readers:
        run = _Run(writer, progress, readers, len(plan.read))
        for task in plan.read:
            run.follow(task, known.get(task.record.path))
    writer.finish()


class _Run:
    def __init__(self, writer: Writer, progress: Progress, stack: ExitStack, files: int) -> None:
        self._writer, self._progress, self._stack, self._files = writer, progress, stack, files
        self._readers: dict[ReadOptions, Reader] = {}
        self._ocr = OcrState()
        self._files_done = self._documents_done = 0
        self._interval = FIRST_COMMIT_SECONDS
        self._committed = time.monotonic()

    def follow(self, task: Task, old: FileRecord | None) -> None:
        record, content, replacing = task.record, Digester(task.file.path), False
        if content.is_cheap or (old and old.digest):
            record = replace(record, digest=content.digest)
        if old and record.digest and old.digest == record.digest and task.read_alike:
            record = replace(old, stamp=record.stamp, root=record.root)
        elif old:
            self._writer.remove(record.path)
            replacing = old.state == "read"
        self._writer.save(record)
        if record.state == "partial":
            record = self._read(task, record, content, replacing=replacing)
            self._writer.save(
                replace(record, packs=self._ocr.packs) if needs_ocr(record) else record
            )
            self._progress.update("Reading files", self._files_done + 1, self._files)
        self._files_done += 1
        self._commit_if_due()

    def _read(
        self, task: Task, record: FileRecord, content: Digester, *, replacing: bool
    ) -> FileRecord:
        """Store the file's documents, after the `record.documents` that an earlier run stored.

        A changed file is replaced within one commit, so that readers see its old or its new text.
        """
        batch: list[Document] = []
        problems: list[Problem] = []
        characters, stored = 0, record.documents
        try:
            for item in self._reader(task.options).read(task.file):
                if isinstance(item, Problem):
                    problems.append(item)
                elif stored:
                    stored -= 1
                else:
                    batch.append(item)
                    characters += len(item.text)
                    if len(batch) >= BATCH_DOCUMENTS or characters >= BATCH_CHARACTERS:
                        record = self._store(record, batch, content)
                        self._writer.save(record)
                        self._progress.update("Reading documents", self._documents_done)
                        if not replacing:
                            self._commit_if_due()
                        batch, characters = [], 0
        except UnreadableError as error:
            self._writer.remove(record.path)
            state: State = "skipped" if isinstance(error, SkippedError) else "failed"
            return replace(record, state=state, reason=error.reason, documents=0)
        record = self._store(record, batch, content)
        if not record.documents and not task.file.is_catalogue:
            reason = "No document could be read from it."
            return replace(record, state="failed", reason=reason, problems=tuple(problems))
        return replace(record, state="read", problems=tuple(problems))

    def _store(
        self, record: FileRecord, batch: Sequence[Document], content: Digester
    ) -> FileRecord:
        if not batch:
            return record
        self._writer.add(record.path, record.documents, batch)
        self._documents_done += len(batch)
        return replace(
            record,
            documents=record.documents + len(batch),
            digest=content.digest,
            encoding=record.encoding or batch[0].metadata.get("encoding", ""),
        )

    def _reader(self, options: ReadOptions) -> Reader:
        if options not in self._readers:
            self._readers[options] = self._stack.enter_context(Reader(options))
        return self._readers[options]

    def _commit_if_due(self) -> None:
        """Commits are costly, so they grow rarer as the run goes on."""
        if time.monotonic() - self._committed >= self._interval:
            self._writer.commit()
            self._interval = min(self._interval * 2, LONGEST_COMMIT_SECONDS)
            self._committed = time.monotonic()
