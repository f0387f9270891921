"""What `status` and `verify` report. The field names are the JSON keys."""

from dataclasses import dataclass
from typing import Literal

from tellings.core.documents import Problem

# A file is "partial" while it is being read, and after a run that was cut short.
State = Literal["read", "skipped", "failed", "partial"]


@dataclass(frozen=True, slots=True)
class FileStatus:
    """What became of one file. `documents` counts its records, repeats included."""

    source: str
    state: State
    documents: int
    reason: str | None
    encoding: str | None = None  # of its text, unless that is UTF-8


@dataclass(frozen=True, slots=True, kw_only=True)
class Status:
    """`problems` lists every unread file and every record that was left out."""

    documents: int
    passages: int
    language: str
    problems: tuple[Problem, ...]
    files: tuple[FileStatus, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Verification:
    """`damage` is in the library itself. The paths are files that differ from what was read."""

    documents: int
    files: int
    damage: tuple[str, ...]
    changed: tuple[str, ...]
    vanished: tuple[str, ...]

    @property
    def ok(self) -> bool:
        return not (self.damage or self.changed or self.vanished)
