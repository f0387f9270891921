"""A report as a reader meets it. Every format for people, and the page, draws these values."""

from collections.abc import Iterator
from dataclasses import dataclass

from tellings.core.results import Quote
from tellings.reports.differences import Run


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """A quote ready to show.

    `lead_in` is the sentence before it, where it `leans` on that and does not stand below it.
    `byline` is the citation for where a click leads to the rest.
    `change` is empty unless the quote was saved and its source has changed since.
    """

    quote: Quote
    runs: tuple[Run, ...]
    leans: bool
    lead_in: str | None
    citation: str
    byline: str
    change: str
    best: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Listing:
    """Quotes that belong together: an account, a side of a dispute, a speaker's passages.

    `under` is the name that a pin into this list takes, or None if nothing can be pinned here.
    `claim_entry` is the claim's own quote, where the claim is one of the sentences.
    """

    entries: tuple[Entry, ...]
    label: str = ""
    claim: str = ""
    claim_entry: Entry | None = None
    caption: str = ""
    account: int | None = None
    under: str | None = None

    @property
    def title(self) -> str:
        return f"{self.label}: {self.claim}" if self.claim else self.label


@dataclass(frozen=True, slots=True, kw_only=True)
class Part:
    """A heading and what stands under it. The listings of a `facing` part stand side by side."""

    heading: str
    level: int = 1
    remark: str = ""
    listings: tuple[Listing, ...] = ()
    facing: bool = False
    role: str = "quotes"


@dataclass(frozen=True, slots=True, kw_only=True)
class Telling:
    """One document's part in an account. `quote` is the first of its sentences."""

    label: str
    quote: Quote


@dataclass(frozen=True, slots=True, kw_only=True)
class Day:
    """A row of the timeline: for each account, the documents that told it that day."""

    date: str
    accounts: tuple[tuple[Telling, ...], ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportView:
    """One result. `record` says how it was made, as (name, value) pairs."""

    kind: str
    title: str
    summary: str
    notes: tuple[str, ...]
    parts: tuple[Part, ...]
    timeline: tuple[Day, ...]
    record: tuple[tuple[str, str], ...]

    def entries(self) -> Iterator[Entry]:
        for part in self.parts:
            for listing in part.listings:
                yield from listing.entries
