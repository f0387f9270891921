"""Who said what, laid out speaker by speaker."""

from collections.abc import Iterator, Sequence

from tellings.core.results import Dispute, Quote, Said, Speaker
from tellings.reports.characters import one_line
from tellings.reports.citations import speaker_name, teller
from tellings.reports.dispute_layout import BEST_OF_SIDE, kind_in_words
from tellings.reports.entries import entries, side_entries
from tellings.reports.view import Listing, Part
from tellings.reports.wording import NOTHING_FOUND, counted, listed, period, sentence, tally

BEST_OF_SPEAKER = 3
_NAMES = 4


def said_title(result: Said) -> str:
    who = f"What {result.name} said" if result.name else "Who said what"
    return f"{who} about {result.about}" if result.about else who


def said_summary(result: Said) -> str:
    if not result.speakers:
        return NOTHING_FOUND
    documents = [quote.document for speaker in result.speakers for quote in speaker.statements]
    speakers = counted(len(result.speakers), "speaker")
    if result.name and len(result.speakers) > 1:
        speakers += " fit this name and are kept apart"
    return f"{speakers}: {tally(documents, 'statement')}."


def said_parts(result: Said) -> list[Part]:
    """Someone asked for by name has all their statements on show."""
    best = None if result.name else BEST_OF_SPEAKER
    return [part for speaker in result.speakers for part in _speaker(speaker, best)]


def _speaker(speaker: Speaker, best: int | None) -> Iterator[Part]:
    said = speaker.statements
    facts = [tally((quote.document for quote in said), "statement"), _dates(said)]
    aliases = listed((alias for alias in speaker.aliases if alias != speaker.name), _NAMES)
    remarks = [", ".join(filter(None, facts)), aliases and f"Also named as {aliases}"]
    yield Part(
        heading=one_line(speaker.name),
        remark=" ".join(map(sentence, filter(None, remarks))),
        listings=(Listing(entries=entries(said, best=best)),),
        role="speaker",
        key=speaker.name,
    )
    for number, change in enumerate(speaker.changes, 1):
        dates = [_dates(side) or "undated" for side in change.sides]
        yield _facing(f"Their own words conflict, {number}", change, [f"Said · {d}" for d in dates])
    for number, dispute in enumerate(speaker.contradicted, 1):
        names = [
            listed((speaker_name(quote) or teller(quote) for quote in side), _NAMES)
            for side in dispute.sides
        ]
        yield _facing(f"Others say otherwise, {number}", dispute, names)


def _facing(heading: str, dispute: Dispute, labels: Sequence[str]) -> Part:
    return Part(
        heading=f"{heading}: {kind_in_words(dispute)}",
        level=2,
        listings=tuple(
            Listing(entries=side_entries(dispute, side, best=BEST_OF_SIDE), label=label)
            for side, label in enumerate(labels)
        ),
        facing=True,
        role="dispute",
    )


def _dates(quotes: Sequence[Quote]) -> str:
    return period(quote.metadata.get("date") for quote in quotes)
