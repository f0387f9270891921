"""What the user adds to a report, and how it is marked so that no one takes it for a quote."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tellings.core.results import Quote
from tellings.reports.characters import one_line
from tellings.reports.rewriting import rewrite
from tellings.reports.view import Entry, Listing, Part, ReportView

MARK = "the reporter's own words"


@dataclass(frozen=True, slots=True)
class Rename:
    """The user's `name` for the account whose claim is `under`."""

    under: str
    name: str


@dataclass(frozen=True, slots=True)
class Note:
    """A note on a `quote`, or on what stands `under` a key, or with neither on the whole report.

    A key is an account's claim, a section's id, a speaker's name or a checked line's text.
    """

    text: str
    under: str = ""
    quote: Quote | None = None


@dataclass(frozen=True, slots=True)
class Correction:
    """Whose words the user says a quote is. With no `speaker`, it is its document's own voice."""

    quote: Quote
    speaker: str | None


@dataclass(frozen=True, slots=True)
class OwnWords:
    """`speakers` can change who tells an account, so they are set in the result, before layout."""

    names: tuple[Rename, ...] = ()
    notes: tuple[Note, ...] = ()
    speakers: tuple[Correction, ...] = ()


NO_WORDS = OwnWords()


def with_own_words(view: ReportView, own: OwnWords) -> ReportView:
    """No note is lost: one whose subject is not in the view goes to the top."""
    if own == NO_WORDS:
        return view
    names = {rename.under: one_line(rename.name) for rename in own.names}
    notes = [note for note in own.notes if note.text.strip()]
    placed: set[Note] = set()

    def take(fits: Callable[[Note], bool]) -> tuple[str, ...]:
        taken = list(filter(fits, notes))
        placed.update(taken)
        return _marked(taken)

    def under(key: str | None) -> tuple[str, ...]:
        return take(lambda note: bool(key) and note.quote is None and note.under == key)

    def on_entry(entry: Entry) -> Entry:
        quote = entry.quote
        said = take(lambda note: note.quote is not None and identity(note.quote) == identity(quote))
        return replace(entry, own_words=said, best=True) if said else entry

    def on_account(listing: Listing) -> Listing:
        name = names.get(listing.under or "") if listing.claim else None
        said = (*listing.own_words, *under(listing.under))
        return replace(listing, name=f"{name} ({MARK})" if name else "", own_words=said)

    def on_part(part: Part) -> Part:
        if part.role == "accounts":
            return replace(part, listings=tuple(map(on_account, part.listings)))
        return replace(part, own_words=under(part.key))

    view = rewrite(rewrite(view, Entry, on_entry), Part, on_part)
    general = take(lambda note: note.quote is None and not note.under)
    stray = _marked([note for note in notes if note not in placed], " on something not shown here")
    return replace(view, own_words=general + stray)


def _marked(notes: Sequence[Note], subject: str = "") -> tuple[str, ...]:
    return tuple(f"Note{subject} ({MARK}): {one_line(note.text)}" for note in notes)


def identity(quote: Quote) -> tuple[str, str]:
    """By its words, so that an edit follows a quote that has moved, and never new wording."""
    return quote.document, quote.text
