"""The events in a pile of documents, laid out largest first."""

from collections.abc import Sequence

from tellings.core.results import Event, Events
from tellings.reports.characters import one_line
from tellings.reports.citations import with_spaces
from tellings.reports.entries import entry
from tellings.reports.view import Listing, Part
from tellings.reports.wording import NOTHING_FOUND, counted, listed, period, sentence

_NAMES = 5


def events_summary(result: Events) -> str:
    rest = f"{counted(len(result.other), 'document')} in no event." if result.other else ""
    if not result.events:
        return f"{NOTHING_FOUND} {rest}".rstrip()
    documents = counted(sum(len(event.documents) for event in result.events), "document")
    return f"{counted(len(result.events), 'event')} in {documents}. {rest}".rstrip()


def events_parts(result: Events) -> list[Part]:
    listings = [_event(number, event) for number, event in enumerate(result.events, 1)]
    if result.other:
        other = Listing(
            entries=(),
            label="In no event",
            caption=counted(len(result.other), "document"),
            remarks=(_documents(result.other),),
            documents=result.other,
        )
        listings.append(other)
    return [Part(heading="", listings=tuple(listings), role="events")] if listings else []


def _event(number: int, event: Event) -> Listing:
    facts = [counted(len(event.documents), "document"), period([event.first, event.last])]
    speakers = listed(event.speakers, _NAMES)
    return Listing(
        entries=(),
        label=f"Event {number}",
        claim=one_line(event.title.text),
        claim_entry=entry(event.title),
        told_by=speakers and sentence(f"Main speakers: {speakers}"),
        caption=" · ".join(filter(None, facts)),
        remarks=(_documents(event.documents), f"To ask for accounts: {one_line(event.question)}"),
        question=event.question,
        documents=event.documents,
    )


def _documents(ids: Sequence[str]) -> str:
    return f"Documents: {listed(map(with_spaces, ids), _NAMES)}"
