"""What indexing needs of a back end, and the records that it keeps there."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from tellings.core.documents import Document, Problem
from tellings.readers.options import ReadOptions
from tellings.store.status import State


@dataclass(frozen=True, slots=True, kw_only=True)
class Choices:
    """How the user asked for files to be read. None keeps what is remembered; "" clears it."""

    language: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        language = "en" if self.language is None else self.language
        ReadOptions(language=language, encoding=self.encoding)  # refuses an unknown one


NO_CHOICES = Choices()


@dataclass(frozen=True, slots=True)
class Setup:
    """What a library remembers: its language, and each path's text column and id column.

    Those two are followed by the path's encoding, if the user named one.
    """

    language: str = "en"
    roots: Mapping[str, tuple[str | None, ...]] = field(default_factory=dict)

    def to_json(self) -> str:
        return json.dumps({"language": self.language, "roots": self.roots})

    @classmethod
    def from_json(cls, text: str) -> "Setup":
        fields = json.loads(text)
        return cls(fields["language"], {k: tuple(v) for k, v in fields["roots"].items()})


@dataclass(frozen=True, slots=True, kw_only=True)
class FileRecord:
    """One file as it was when read."""

    path: str
    root: str  # the path that the user named
    name: str = ""  # the base of its documents' ids
    recipe: str = ""  # the reader's version and options
    ocr: bool = False  # whether Tesseract was installed
    packs: str = ""  # which Tesseract, with which languages, where it could not read a scan
    encoding: str = ""  # of the text, unless UTF-8
    stamp: str = ""  # size and times; empty where they cannot vouch for the content
    digest: str = ""  # SHA-256 of the content
    state: State = "partial"
    reason: str | None = None  # why it was skipped, or failed
    documents: int = 0  # how many are stored, which is where a partial file resumes
    problems: tuple[Problem, ...] = ()  # records in it that were not read

    def to_json(self) -> str:
        fields = {name: getattr(self, name) for name in self.__dataclass_fields__}
        for name in ("packs", "encoding"):
            if not fields[name]:
                del fields[name]
        return json.dumps(fields | {"problems": [(p.source, p.reason) for p in self.problems]})

    @classmethod
    def from_json(cls, text: str) -> "FileRecord":
        fields = json.loads(text)
        return cls(**fields | {"problems": tuple(Problem(*p) for p in fields["problems"])})


class Writer(Protocol):
    """Writing to a library.

    A record must never outlive a crash without the documents that were added before it was saved.
    Of documents that share an id, the one with the least (path, ordinal) is searched. The others
    are kept, to take its place when its file goes, and are reported where their text differs.
    """

    def setup(self) -> Setup: ...

    def remember(self, setup: Setup) -> None: ...

    def files(self) -> dict[str, FileRecord]:
        """Every record, by path."""

    def save(self, record: FileRecord) -> None:
        """Add or replace a file's record. This comes before the file's first `add`."""

    def add(self, path: str, first: int, documents: Sequence[Document]) -> None:
        """Store a file's next documents, whose ordinals count up from `first`."""

    def remove(self, path: str) -> None:
        """Drop a file's record and its documents."""

    def commit(self) -> None:
        """Make everything so far durable."""

    def finish(self) -> None:
        """Commit, and make everything searchable."""
