"""What a question returns. The field names are the JSON keys."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Protocol

from tellings.core.documents import Metadata


@dataclass(frozen=True, slots=True)
class Copy:
    """Another document that carries the same words."""

    source: str
    document: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Quote:
    """Exactly `start:end` of a document's stored text, with its citation."""

    text: str
    source: str
    document: str
    start: int
    end: int
    page: int | None
    passage: str
    before: str | None
    metadata: Metadata = field(hash=False)
    copies: tuple[Copy, ...] = ()
    score: float | None = None
    speaker: str | None = None  # whose words it reports, or None for the document's own voice


class Exporter(Protocol):
    """The formats lie in a layer above the results, so the package hands them in on import."""

    def as_dict(self, report: "Report") -> dict[str, Any]: ...

    def as_rows(self, report: "Report") -> list[dict[str, Any]]: ...

    def as_html(self, report: "Report") -> str: ...

    def save(
        self, report: "Report", path: Path, format: str | None, library: Any, brief: bool
    ) -> None: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """What every result records: how it was made, and what its reader should know."""

    settings: Mapping[str, str] = field(default_factory=dict, hash=False)
    models: Mapping[str, str] = field(default_factory=dict, hash=False)
    notes: tuple[str, ...] = ()

    _exporter: ClassVar[Exporter]

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with --format json."""
        return self._exporter.as_dict(self)

    def rows(self) -> list[dict[str, Any]]:
        """A flat record for each quote, as `pandas.DataFrame` takes them."""
        return self._exporter.as_rows(self)

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        format: str | None = None,
        library: Any = None,
        brief: bool = False,
    ) -> None:
        """Write a file, in the format that its ending names.

        Given the open `Library`, HTML shows each quote among the words around it. Accounts can
        be saved as a `brief` of two pages.
        """
        self._exporter.save(self, Path(path), format, library, brief)

    def _repr_html_(self) -> str:
        return self._exporter.as_html(self)


@dataclass(frozen=True, slots=True, kw_only=True)
class Search(Report):
    query: str
    passages: tuple[Quote, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Scenario(Report):
    """The sentences that tell a claim's story, in reading order, and those that oppose it."""

    claim: str
    sentences: tuple[Quote, ...]
    opposed: tuple[Quote, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Account:
    """One telling of an event. `sentences` are in reading order, and `score` marks the best."""

    claim: str
    sentences: tuple[Quote, ...]
    independent_sources: int
    first_seen: str | None
    speakers: tuple[str, ...] = ()  # who tells it, most quoted first


@dataclass(frozen=True, slots=True, kw_only=True)
class Dispute:
    """One contested point. `kind` is number, time, negation, who or cause."""

    kind: str
    sides: tuple[tuple[Quote, ...], ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Accounts(Report):
    topic: str
    accounts: tuple[Account, ...]
    undisputed: tuple[Quote, ...]
    disputes: tuple[Dispute, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Group:
    """A section's passages from one speaker, party or other value of the `by` field."""

    value: str
    passages: tuple[Quote, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Section:
    """A heading and its passages. Where it has `groups`, `passages` holds all of theirs."""

    id: str
    path: tuple[str, ...]
    passages: tuple[Quote, ...]
    groups: tuple[Group, ...] = ()
    disputes: tuple[Dispute, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Outline(Report):
    """A filled outline. The first section is the title's own."""

    title: str
    sections: tuple[Section, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Speaker:
    """One person or body. `changes` sets their own words against each other, the earlier first."""

    name: str
    aliases: tuple[str, ...]
    statements: tuple[Quote, ...]
    changes: tuple[Dispute, ...] = ()
    contradicted: tuple[Dispute, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Said(Report):
    """Those who fit the `name` asked for, or with none all speakers, by how much they say."""

    name: str | None
    about: str | None
    speakers: tuple[Speaker, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Quotation:
    """Words that a draft puts in quotation marks. `nearest` holds them, or the closest wording."""

    text: str
    found: bool
    nearest: Quote | None
    warning: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class CheckedLine:
    """One sentence of a draft. `verdict` is supported, contradicted, disputed or unsourced.

    Where the sentence makes several claims, `part` is the one that earned the verdict.
    """

    text: str
    start: int
    end: int
    verdict: str
    supports: tuple[Quote, ...]
    contradicts: tuple[Quote, ...]
    quotations: tuple[Quotation, ...] = ()
    independent_sources: int = 0
    part: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Check(Report):
    draft: str
    lines: tuple[CheckedLine, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """Documents that cover one happening, with a `question` to give to `accounts`."""

    title: Quote
    documents: tuple[str, ...]
    first: str | None
    last: str | None
    speakers: tuple[str, ...]
    question: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Events(Report):
    """The largest first. `other` lists the documents that are in none."""

    events: tuple[Event, ...]
    other: tuple[str, ...]
