"""An event's main speakers, from a bounded amount of its most central text."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import sqrt

from tellings.attribution.speakers import attribute
from tellings.core.documents import Document
from tellings.core.filters import Filters
from tellings.core.results import Event
from tellings.events.vectors import OPENING_CHARACTERS, opening

# Attribution reads about 85,000 characters a second, so a large pile costs some seconds.
_CHARACTERS = 750_000
_CHARACTERS_EACH = (2 * OPENING_CHARACTERS, 4 * OPENING_CHARACTERS)
_MAIN = 5


def allowances(events: int) -> list[int]:
    """The characters to read of each event, largest first. In a large pile the last get none."""
    least, most = _CHARACTERS_EACH
    each = min(most, max(least, _CHARACTERS // max(events, 1)))
    return [each if rank < _CHARACTERS // each else 0 for rank in range(events)]


def with_speakers(
    event: Event, central: Sequence[Document], characters: int, filters: Filters, language: str
) -> Event:
    """Named speakers by how much and how widely they are quoted. A wire copy counts once."""
    title = event.title
    if not characters:
        return replace(event, title=replace(title, speaker=title.metadata.get("speaker")))
    titled_first = sorted(central, key=lambda document: document.id != title.document)
    documents = list(_openings(titled_first, characters, filters))
    speakers = attribute(documents, language)
    said = {
        document.text[statement.start : statement.end]: (statement.attribution.speaker, document.id)
        for document in documents
        for statement in speakers.statements[document.id]
        if statement.attribution.named
    }
    weights: dict[str, float] = defaultdict(float)
    for (name, _), sentences in Counter(said.values()).items():
        weights[str(name)] += sqrt(sentences)  # One long interview does not make a main speaker.
    whose = speakers.of(documents[0], title.start, title.end)
    return replace(
        event,
        title=replace(title, speaker=whose.speaker if whose.named else None),
        speakers=tuple(sorted(weights, key=weights.__getitem__, reverse=True)[:_MAIN]),
    )


def _openings(central: Sequence[Document], characters: int, filters: Filters) -> Iterator[Document]:
    for document in central:
        if characters <= 0:
            return
        start = opening(document, filters, min(characters, OPENING_CHARACTERS))
        characters -= sum(span.end - span.start for span in start.spans)
        yield start
