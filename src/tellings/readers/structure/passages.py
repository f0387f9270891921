"""A document's lines as passages, each with its section and its speaker."""

from collections.abc import Container, Iterator, Mapping, Sequence

from tellings.core import limits
from tellings.core.documents import Metadata, Span
from tellings.readers.structure.headlines import is_rule
from tellings.readers.structure.labels import Turn
from tellings.readers.structure.procedure import with_heckles_apart
from tellings.text.sentences import split_sentences

_GROUP_CHARACTERS = 1_200  # adjacent lines up to this length are one passage, as in a list
_PIECE_CHARACTERS = 1_500  # what an overlong passage is cut to
_EDITED = "<This message was edited>"  # by WhatsApp, after the message
_NONE: Metadata = {}


def labelled(
    text: str,
    lines: Sequence[tuple[int, int]],
    headings: Container[int],
    turns: Mapping[int, Turn],
    marks: Mapping[int, Metadata],
) -> Iterator[Span]:
    """A span for each line. Headings, turns and marks are known by their line's offset."""
    section = floor = metadata = current = _NONE
    for start, end in lines:
        own, turn, heading = marks.get(start), turns.get(start), start in headings
        if turn and (turn.length or not heading):
            start += turn.length
            # A heckler's label may stand on a line of its own, above the heckle.
            if not turn.passing or (turn.fields and start >= end):
                floor = turn.fields
            metadata, current = {**section, **floor}, {**section, **turn.fields}
        elif heading:
            section = {"section": text[start:end]}
            metadata = {**section, **floor}
            continue
        else:
            current = metadata
        if turns and text.endswith(_EDITED, start, end):
            end = start + len(text[start : end - len(_EDITED)].rstrip("\u200e "))
        if start < end and not (end - start < 200 and is_rule(text[start:end])):
            span = Span(start, end, {**current, **own} if own else current)
            yield from with_heckles_apart(text, span) if "speaker" in span.metadata else (span,)


def grouped(text: str, spans: list[Span], *, always: bool) -> list[Span]:
    """Where blank lines part the paragraphs, short lines that touch belong together."""
    blocks: list[list[Span]] = []
    for span in spans:
        gap = text[blocks[-1][-1].end : span.start] if blocks else ""
        if gap.isspace() and gap.count("\n") == 1 and span.metadata == blocks[-1][-1].metadata:
            blocks[-1].append(span)
        else:
            blocks.append([span])
    if len(blocks) == 1 and not always:
        return spans
    found = []
    for block in blocks:
        if len(block) > 1 and block[-1].end - block[0].start <= _GROUP_CHARACTERS:
            found.append(Span(block[0].start, block[-1].end, block[0].metadata))
        else:
            found += block
    return found


def bounded(text: str, span: Span, language: str) -> Iterator[Span]:
    """The span, cut between sentences if it is too long to be a passage."""
    if span.end - span.start <= limits.PASSAGE_CHARACTERS:
        yield span
        return
    first = last = 0
    for start, end in split_sentences(text[span.start : span.end], language):
        if end - first > _PIECE_CHARACTERS and last > first:
            yield Span(span.start + first, span.start + last, span.metadata)
            first = start
        last = end
    yield Span(span.start + first, span.start + last, span.metadata)
