"""Filling in the speaker of quotes that were found without reading for one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from tellings.attribution.labels import label_of
from tellings.attribution.speakers import attribute
from tellings.core.documents import Document
from tellings.core.results import Quote, Report
from tellings.reports.citations import counted
from tellings.reports.rewriting import every, rewrite
from tellings.store.protocol import Store

Result = TypeVar("Result", bound=Report)

_CHARACTERS = 500_000  # of prose for one question: some five seconds
_BEFORE = 8_000  # characters in which a speaker may have been named: most articles, whole
# A passage that, read alone, is less likely than this to report anyone is not read in its context.
_MAYBE_SPEECH = 0.1


def with_speakers(store: Store, result: Result) -> Result:
    """A quote gets a speaker where it has only one, and most of it is theirs."""
    quotes = [quote for quote in every(result, Quote) if quote.speaker is None]
    if not quotes:
        return result
    documents = store.documents(list({quote.document: None for quote in quotes}))
    quotes = [quote for quote in quotes if quote.document in documents]
    labelled = [quote for quote in quotes if label_of(quote.metadata)]
    prose = [quote for quote in quotes if not label_of(quote.metadata)]

    glanced = list(_affordable(prose, 0))
    alone = attribute(_excerpts(documents, [*labelled, *glanced], 0), store.language)
    spoken = [
        quote
        for quote in glanced
        if any(
            statement.attribution.chance >= _MAYBE_SPEECH
            for statement in alone.within(documents[quote.document], quote.start, quote.end)
        )
    ]
    read = list(_affordable(spoken, _BEFORE))
    in_context = attribute(_excerpts(documents, read, _BEFORE), store.language)

    names = {
        quote: voice.name
        for speakers, group in ((alone, labelled), (in_context, read))
        for quote in group
        if (voice := speakers.sole(documents[quote.document], quote.start, quote.end))
    }
    result = rewrite(result, Quote, lambda q: replace(q, speaker=names.get(q, q.speaker)))
    if unread := len(prose) - len(glanced) + len(spoken) - len(read):
        note = f"Speakers were not read for {counted(unread, 'quote')}. Ask for fewer to see them."
        return replace(result, notes=(*result.notes, note))
    return result


def read_speakers(document: Document, quotes: Sequence[Quote], language: str) -> list[Quote]:
    """Some sentences of one document, each with its main speaker."""
    speakers = attribute(_excerpts({document.id: document}, quotes, _BEFORE), language)
    return [replace(q, speaker=speakers.of(document, q.start, q.end).speaker) for q in quotes]


def _affordable(quotes: Iterable[Quote], before: int) -> Iterator[Quote]:
    left = _CHARACTERS
    for quote in quotes:
        left -= len(quote.text) + min(before, quote.start)
        if left < 0:
            return
        yield quote


def _excerpts(
    documents: Mapping[str, Document], quotes: Iterable[Quote], before: int
) -> Iterator[Document]:
    """The documents, with only the quotes' passages and those shortly before them."""
    wanted = defaultdict(set)
    for quote in quotes:
        wanted[quote.document].add((quote.start - before, quote.end))
    for id, stretches in wanted.items():
        spans = documents[id].spans
        kept = (
            s for s in spans if any(s.start < end and start < s.end for start, end in stretches)
        )
        yield replace(documents[id], spans=tuple(kept))
