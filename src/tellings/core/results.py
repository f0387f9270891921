"""What a question returns. The field names are the JSON keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field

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


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """What every result records: how it was made, and what its reader should know."""

    settings: Mapping[str, str] = field(default_factory=dict, hash=False)
    models: Mapping[str, str] = field(default_factory=dict, hash=False)
    notes: tuple[str, ...] = ()

    def _repr_html_(self) -> str:
        from tellings.reports.notebook import as_html

        return as_html(self)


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
