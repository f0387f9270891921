"""Comparing the files on disk with a library's records, to find what must be read or dropped."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from tellings.core.documents import Problem
from tellings.readers.discovery import SourceFile, discover
from tellings.readers.reader import READER_VERSION, ReadOptions
from tellings.store.fingerprints import stamp
from tellings.store.local.database import is_library
from tellings.store.retrying import OcrState, deserves_another_try
from tellings.store.writing import FileRecord, Setup


@dataclass(frozen=True, slots=True)
class Task:
    """A file that may be new or changed, with the record that it starts from."""

    file: SourceFile
    options: ReadOptions
    record: FileRecord
    read_alike: bool  # whether what is stored will do, if the content turns out to be the same


@dataclass(slots=True)
class IndexPlan:
    read: list[Task] = field(default_factory=list)
    skip: list[FileRecord] = field(default_factory=list)
    drop: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.read or self.skip or self.drop)


def make_plan(
    setup: Setup,
    roots: Sequence[Path],
    known: Mapping[str, FileRecord],
    *,
    retry_failed: bool = False,
) -> IndexPlan:
    """What it takes to bring the records under `roots` up to date. Others are left alone."""
    plan, seen = IndexPlan(), set[str]()
    ocr = OcrState()
    named = {str(root) for root in roots}
    names = {record.name: record.path for record in known.values()}
    for root in filter(Path.exists, roots):
        remembered = setup.roots[str(root)]
        text_column, id_column, encoding, *_ = (*remembered, None)
        options = ReadOptions(
            text_column=text_column, id_column=id_column, language=setup.language, encoding=encoding
        )
        for path, found in _discover(root, options):
            if path in seen:
                continue
            seen.add(path)
            old = known.get(path)
            # A file keeps the root, and so the id, that it first came in under.
            owner = old.root if old and old.root in setup.roots else str(root)
            if isinstance(found, Problem):
                skipped = FileRecord(path=path, root=owner, state="skipped", reason=found.reason)
                if skipped != old:
                    plan.skip.append(skipped)
                continue
            name = old.name if old and old.name else _free_name(found, names)
            names[name] = path
            described = None if found.is_catalogue else dict(found.metadata)
            recipe = json.dumps([READER_VERSION, setup.language, *remembered, described])
            new = FileRecord(
                path=path,
                root=owner,
                name=name,
                recipe=recipe,
                ocr=ocr.program is not None,
                stamp=stamp(found.path),
            )
            alike = (
                old is not None
                and old.recipe == recipe
                and not deserves_another_try(old, new, ocr, retry_failed=retry_failed)
            )
            if not (old and alike and _is_current(old, new)):
                plan.read.append(Task(replace(found, name=name), options, new, alike))
    folders = tuple(root.rstrip(os.sep) + os.sep for root in named)
    plan.drop = [
        path
        for path, record in known.items()
        if path not in seen and (record.root in named or path in named or path.startswith(folders))
    ]
    return plan


def _is_current(old: FileRecord, new: FileRecord) -> bool:
    same = (old.stamp, old.root) == (new.stamp, new.root)
    return same and bool(new.stamp) and old.state != "partial"


def _discover(root: Path, options: ReadOptions) -> Iterator[tuple[str, SourceFile | Problem]]:
    """The files under a root, less those of any library that lies among them."""

    @cache
    def in_library(folder: Path) -> bool:
        below_root = folder != root and folder.is_relative_to(root)
        return below_root and (is_library(folder) or in_library(folder.parent))

    for found in discover([root], language=options.language, encoding=options.encoding):
        path = Path(found.source) if isinstance(found, Problem) else found.path
        if not in_library(path.parent):
            yield str(path), found


def _free_name(file: SourceFile, taken: Mapping[str, str]) -> str:
    """Two folders may each hold a notes.txt. The later one's name gains its folder's."""
    name = file.name
    above = list(file.path.parts[: -len(Path(name).parts)])
    while name in taken and above and Path(taken[name]).exists():
        name = f"{above.pop()}/{name}"
    return name
