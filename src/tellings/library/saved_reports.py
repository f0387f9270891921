"""Saved reports: one JSON file each, in the user's data folder, under a name for their SOURCE."""

import hashlib
import json
import os
import re
import secrets
import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from pydantic import TypeAdapter

from tellings.core.documents import Problem
from tellings.core.errors import InputError, LibraryError, Missing
from tellings.core.paths import data_folder
from tellings.library.anchors import Anchor
from tellings.library.questions import Question, Result
from tellings.reports.json_lines import as_data

FORMAT = 1
_ID = re.compile(r"[0-9a-f]{12}")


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
    """A saved report's line in the list. Its page is /reports/ID."""

    id: str
    name: str
    kind: str
    saved: str


@dataclass(frozen=True, slots=True)
class Contents:
    """The reports, newest first, and the files that could not be read as one."""

    reports: tuple[Label, ...]
    problems: tuple[Problem, ...]


_READER = TypeAdapter(SavedReport)


class SavedReportStore:
    def __init__(self, source: str) -> None:
        self._source = source
        name = hashlib.sha256(os.fsencode(source)).hexdigest()[:16]
        self.folder = data_folder() / "reports" / name

    def contents(self) -> Contents:
        labels, problems = [], []
        for path in sorted(self.folder.glob("*.json")):
            try:
                labels.append(label(path.stem, self.read(path.stem)))
            except InputError as error:
                problems.append(Problem(str(path), str(error)))
            except Missing:
                continue
        labels.sort(key=lambda found: found.saved, reverse=True)
        return Contents(tuple(labels), tuple(problems))

    def read(self, id: str) -> SavedReport:
        path = self._existing(id)
        try:
            data = json.loads(path.read_bytes())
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
    ) -> Label:
        if replacing is not None:
            self.read(replacing)  # A file that this release cannot read is not ours to replace.
        id = replacing or secrets.token_hex(6)
        report = SavedReport(
            format=FORMAT,
            source=self._source,
            name=name,
            saved=datetime.now(UTC).isoformat(timespec="milliseconds"),
            question=question,
            result=result,
            anchors=anchors,
        )
        try:
            self._write_whole(self.folder / f"{id}.json", json.dumps(as_data(report), indent=1))
        except OSError as error:
            raise LibraryError(
                f"Cannot save in {self.folder}: {error.strerror}. Nothing saved earlier is lost. "
                "Free some room or check the folder's rights, then save again."
            ) from error
        return label(id, report)

    def delete(self, id: str) -> None:
        path = self._existing(id)
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise LibraryError(f"Cannot delete {path}: {error.strerror}.") from error

    def _existing(self, id: str) -> Path:
        if not _ID.fullmatch(id) or not (path := self.folder / f"{id}.json").exists():
            raise Missing(
                "These documents have no saved report at this address. It may have been deleted, "
                "or belong to another folder. Saved reports lists those that are here."
            )
        return path

    def _write_whole(self, path: Path, text: str) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, partial = tempfile.mkstemp(".partial", dir=self.folder)
        try:
            with os.fdopen(handle, "w", encoding="ascii") as file:
                file.write(text + "\n")
                file.flush()
                os.fsync(handle)
            Path(partial).replace(path)
        finally:
            Path(partial).unlink(missing_ok=True)


def label(id: str, report: SavedReport) -> Label:
    return Label(id, report.name, report.question.kind, report.saved)
