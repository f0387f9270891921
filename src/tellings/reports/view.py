"""A report as a reader meets it. Every format for people, and the page, draws these values.

`own_words`, wherever it stands, holds the user's notes, each already marked as theirs.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tellings.core.results import Quote

# About a page. A shorter list reads better whole than parted into its best and the rest.
LONG_LIST = 12


class Run(NamedTuple):
    """A stretch of a quote. A quote's runs join to give its whole text."""

    text: str
    marked: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """A quote ready to show.

    `lead_in` is the sentence before it, where it `leans` on that and does not stand below it.
    `byline` is the citation for where a click leads to the rest. `link` is safe to follow.
    `change` is empty unless the quote was saved and its source has changed since, and `gone`
    tells that the source no longer has these words.
    """

    quote: Quote
    runs: tuple[Run, ...]
    leans: bool
    lead_in: str | None
    citation: str
    byline: str
    link: str
    change: str
    gone: bool
    best: bool = True
    own_words: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Listing:
    """Quotes that belong together: an account, a side of a dispute, a speaker's passages.

    `under` is the name that a pin into this list takes, or None if nothing can be pinned here.
    `claim_entry` is the claim's own quote, where it is one. `name` is the user's, marked as such.
    An event has its `documents`, and a `question` for `accounts`; `remarks` puts both in words.
    """

    claim_entry: Entry | None = None  # first, as it is read: `rewrite` follows this order
    entries: tuple[Entry, ...]
    label: str = ""
    name: str = ""
    claim: str = ""
    told_by: str = ""
    caption: str = ""
    remarks: tuple[str, ...] = ()
    own_words: tuple[str, ...] = ()
    account: int | None = None
    under: str | None = None
    question: str = ""
    documents: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return ": ".join(filter(None, [self.label, self.name or self.claim]))

    @property
    def facts(self) -> tuple[str, ...]:
        return tuple(filter(None, [self.told_by, self.caption, *self.remarks]))

    def best_and_rest(self, longest: int = LONG_LIST) -> tuple[list[Entry], list[Entry]]:
        """All the entries and no rest, unless there are more than `longest`."""
        if len(self.entries) <= longest:
            return list(self.entries), []
        return [e for e in self.entries if e.best], [e for e in self.entries if not e.best]


Cell = tuple[Entry | str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """`widths` are the columns' shares of the page."""

    columns: tuple[str, ...]
    widths: tuple[float, ...]
    rows: tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Part:
    """A heading and what stands under it. The listings of a `facing` part stand side by side.

    `key` is what a note on this part goes under. A checked line has the sentence from the
    `draft`, its `verdict`, and `findings` about its parts and its quotations.
    """

    heading: str
    level: int = 1
    remark: str = ""
    listings: tuple[Listing, ...] = ()
    facing: bool = False
    role: str = "quotes"
    key: str = ""
    draft: str = ""
    verdict: str = ""
    findings: tuple[str, ...] = ()
    own_words: tuple[str, ...] = ()
    table: Table | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class AccountView:
    """One document's part in an account. `quote` is the first of its sentences."""

    label: str
    quote: Quote


@dataclass(frozen=True, slots=True, kw_only=True)
class Day:
    """A row of the timeline: for each account, the documents that told it that day."""

    date: str
    accounts: tuple[tuple[AccountView, ...], ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportView:
    """One result. `record` says how it was made, as (name, value) pairs.

    A `brief` has no footnotes, so that each `citation` in it is all there is.
    """

    kind: str
    title: str
    summary: str
    notes: tuple[str, ...]
    parts: tuple[Part, ...]
    timeline: tuple[Day, ...]
    record: tuple[tuple[str, str], ...]
    own_words: tuple[str, ...] = ()
    empty: bool = False
    brief: bool = False

    def entries(self) -> Iterator[Entry]:
        for part in self.parts:
            for listing in part.listings:
                yield from listing.entries
