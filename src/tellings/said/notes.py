"""What the reader of a list of statements must know about it."""

from collections.abc import Iterator, Sequence

from tellings.attribution.identities import Voice
from tellings.core.filters import NO_FILTERS, Filters
from tellings.core.results import Speaker
from tellings.said.gathering import Gathered
from tellings.said.matching import lacks_given_name, near_names

_EXAMPLES = 5


def on_reading(gathered: Gathered, total: int, language: str, filters: Filters) -> Iterator[str]:
    count = f"Read {len(gathered.documents):,} of the library's {total:,} documents"
    narrow = "There is more: narrow the question with a name, --about, --where, --since or --until."
    if not total:
        yield "The library holds no documents, so nobody speaks. Add some with `tellings index`."
    elif gathered.searched and gathered.complete:
        yield f"{count}: all that a search for the question found."
    elif gathered.searched:
        yield f"{count}: those that match the question best. {narrow}"
    elif not gathered.complete:
        yield f"{count}, from the start. {narrow}"
    elif not gathered.documents and filters != NO_FILTERS:
        yield "No document passes the filters. Widen them, or leave them out."
    if total and language != "en":
        yield "Reported speech is found only in English. Transcripts and mail work in any language."


def on_fit(name: str, voices: Sequence[Voice]) -> Iterator[str]:
    for voice in voices:
        if lacks_given_name(name, voice):
            yield f"The documents say only “{voice.name}”. Check that this is {name}."
    if any(not voice.named for voice in voices):
        yield "Unnamed speakers are grouped by how they are described, and may be different people."


def on_comparing(speakers: Sequence[Speaker], most: int, statements: int) -> Iterator[str]:
    if speakers[most:]:
        yield f"Conflicts were sought for the first {most} speakers. Give a fuller name."
    if any(len(speaker.statements) > statements for speaker in speakers):
        yield f"Conflicts were sought among {statements} statements. Narrow them with --about."
    if any(speaker.changes or speaker.contradicted for speaker in speakers):
        yield "A conflict is a small model's guess, dated by its documents. Read both in context."


def on_listing(listed: int, unnamed: int) -> Iterator[str]:
    if not listed:
        yield "No named speaker was found in these documents."
    if unnamed:
        statements = "1 statement" if unnamed == 1 else f"{unnamed:,} statements"
        yield f"Left out: {statements} of unnamed sources. Ask by a word, such as “official”."


def off_topic(name: str | None, about: str) -> str:
    whose = f"No statement of “{name}”" if name else "No statement"
    return f"{whose} has the words of “{about}”. Try other words, or leave out --about."


def unknown(name: str, speakers: Sequence[str]) -> str:
    """`speakers` are the known ones, the most heard first."""
    opening, known = f"No statement of “{name}” was found.", list(dict.fromkeys(speakers))
    if near := near_names(name, known):
        return f"{opening} Did you mean {' or '.join(near)}?"
    if known:
        return f"{opening} Those who speak include {', '.join(known[:_EXAMPLES])}."
    return f"{opening} Check the spelling, or give no name to list the speakers."
