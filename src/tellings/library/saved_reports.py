"""Saved reports: one JSON file each, in the user's data folder, under a name for their SOURCE."""

import hashlib
import json
import os
import re
import secrets
import tempfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from tellings.core.documents import Problem
from tellings.core.errors import InputError, LibraryError, Missing, TellingsError
from tellings.core.paths import data_folder
from tellings.library.anchors import Anchor
from tellings.library.questions import Question, Result
from tellings.reports.json_lines import as_data

FORMAT = 2  # Format 1 has no checksum.
_ID = re.compile(r"[0-9a-f]{12}")


class ConflictError(TellingsError):
    """A change that does not fit the report as it now is."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SavedReport:
    format: int
    source: str
    name: str
    saved: str
    question: Question
    result: Result
    anchors: dict[str, Anchor]


@dataclass(frozen=True, slots=True)
class Label:
    """A saved report's line in the list. Its page is /reports/ID.

    `version` changes with each save. `source` is what it was saved for, and `matches` tells whether
    its documents are those being served.
    """

    id: str
    name: str
    kind: str
    saved: str
    version: str
    source: str
    matches: bool


@dataclass(frozen=True, slots=True)
class Contents:
    """This SOURCE's reports and all others, newest first, and the files that could not be read."""

    reports: tuple[Label, ...]
    problems: tuple[Problem, ...]
    elsewhere: tuple[Label, ...]


_READER = TypeAdapter(SavedReport)


class SavedReportStore:
    """Any SOURCE's report can be reached, since a folder may have moved.

    `matches` tells whether one that was saved for another SOURCE is about this one's documents.
    """

    def __init__(
        self, source: str, matches: Callable[[SavedReport], bool] = lambda _: False
    ) -> None:
        self._source, self._matches = source, matches
        self.folder = _folder_of(source)

    def contents(self) -> Contents:
        own: list[Label] = []
        others: list[Label] = []
        problems = []
        for id in sorted({path.stem for path in self.folder.parent.glob("*/*.json")}):
            try:
                here = self._existing(id).parent == self.folder
                (own if here else others).append(self.label(id, self.read(id)))
            except InputError as error:
                if here:
                    problems.append(Problem(str(self.folder / f"{id}.json"), str(error)))
            except Missing:
                continue
        for labels in (own, others):
            labels.sort(key=lambda found: found.saved, reverse=True)
        return Contents(tuple(own), tuple(problems), tuple(others))

    def label(self, id: str, report: SavedReport) -> Label:
        here = (self.folder / f"{id}.json").exists()
        kind, matches = report.question.kind, here or self._matches(report)
        return Label(id, report.name, kind, report.saved, _version(report), report.source, matches)

    def read(self, id: str) -> SavedReport:
        path = self._existing(id)
        try:
            data = json.loads(path.read_bytes())
            if not _is_intact(data):
                raise ValueError("its checksum does not match")
            if data["format"] > FORMAT:
                raise InputError(
                    f"{path} was saved in format {data['format']} by a newer Tellings, and this "
                    f"one reads format {FORMAT}. Upgrade Tellings to open it."
                )
            return _READER.validate_python(data)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}. Check its rights.") from error
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise InputError(
                f"{path} is damaged and was left alone. Restore it from a backup, or delete it."
            ) from error

    def write(
        self,
        name: str,
        question: Question,
        result: Result,
        anchors: dict[str, Anchor],
        *,
        replacing: str | None = None,
        version: str | None = None,
        source: str | None = None,
    ) -> Label:
        """With a `version`, only that version is replaced. `source` is given for a report whose
        documents are not this SOURCE's; any other becomes this SOURCE's own."""
        folder = _folder_of(source or self._source)
        id = replacing or secrets.token_hex(6)
        report = SavedReport(
            format=FORMAT,
            source=source or self._source,
            name=name,
            saved=datetime.now(UTC).isoformat(timespec="milliseconds"),
            question=question,
            result=result,
            anchors=anchors,
        )
        data = as_data(report)
        text = json.dumps(data | {"checksum": _checksum(data)}, indent=1)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(folder.parent / "lock"):
                earlier = None if replacing is None else self._replaceable(replacing, version)
                _write_whole(folder / f"{id}.json", text)
                if earlier and earlier.parent != folder:
                    earlier.unlink()
        except OSError as error:
            raise LibraryError(
                f"Cannot save in {folder}: {error.strerror}. Nothing saved earlier is lost. "
                "Free some room or check the folder's rights, then save again."
            ) from error
        return self.label(id, report)

    def delete(self, id: str) -> None:
        path = self._existing(id)
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise LibraryError(f"Cannot delete {path}: {error.strerror}.") from error

    def _replaceable(self, id: str, version: str | None) -> Path:
        present = self.read(id)  # A file that this release cannot read is not ours to replace.
        if version not in (None, _version(present)):
            raise ConflictError(
                f"“{present.name}” has been saved again since you opened it, perhaps in another "
                "tab. Nothing was overwritten."
            )
        return self._existing(id)

    def _existing(self, id: str) -> Path:
        name = f"{id}.json"
        paths = (
            [self.folder / name, *self.folder.parent.glob(f"*/{name}")] if _ID.fullmatch(id) else []
        )
        if not (path := next(filter(Path.exists, paths), None)):
            raise Missing(
                "There is no saved report at this address. It may have been deleted. "
                "Saved reports lists those that there are."
            )
        return path


def _folder_of(source: str) -> Path:
    return data_folder() / "reports" / hashlib.sha256(os.fsencode(source)).hexdigest()[:16]


def _version(report: SavedReport) -> str:
    content = json.dumps(as_data((report.saved, report.name, report.question)))
    return hashlib.sha256(content.encode()).hexdigest()[:16]


def _checksum(data: dict[str, object]) -> int:
    """Of the values, so that other line ends do no harm. Later formats must reckon it alike."""
    return zlib.crc32(json.dumps({k: v for k, v in data.items() if k != "checksum"}).encode())


def _is_intact(data: dict[str, object]) -> bool:
    if data["format"] != FORMAT and "checksum" not in data:
        return True
    return data["checksum"] == _checksum(data)


def _write_whole(path: Path, text: str) -> None:
    handle, partial = tempfile.mkstemp(".partial", dir=path.parent)
    try:
        with os.fdopen(handle, "w", encoding="ascii") as file:
            file.write(text + "\n")
            file.flush()
            os.fsync(handle)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
