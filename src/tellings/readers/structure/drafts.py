"""From a text with one paragraph a line to a document: its metadata, speakers and passages."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice

from tellings.core import limits
from tellings.core.documents import Document, Metadata, Span
from tellings.readers.metadata import standard
from tellings.readers.options import SkippedError, UnreadableError
from tellings.readers.structure.headlines import TOP_LINES, is_rule, read_top
from tellings.readers.structure.transcripts import find_turns
from tellings.text.cleaning import clean
from tellings.text.sentences import split_sentences

_LINE = re.compile(r"\S(?:.*\S)?")
_GROUP_CHARACTERS = 1_200  # adjacent lines up to this length are one passage, as in a list
_PIECE_CHARACTERS = 1_500  # what an overlong passage is cut to
_NONE: Metadata = {}


@dataclass(slots=True)
class Draft:
    """What a reader found in a file. Lines and pages are known by their offsets in the text.

    `stated` metadata beats what the first lines say, which beats the `implied`.
    """

    text: str
    stated: Metadata = field(default_factory=dict)
    implied: Metadata = field(default_factory=dict)
    headings: frozenset[int] = frozenset()
    asides: frozenset[int] = frozenset()  # lines that are no passage
    marks: Mapping[int, Metadata] = field(default_factory=dict)  # what holds for one line only
    page_starts: tuple[int, ...] = ()
    ocr_pages: frozenset[int] = frozenset()
    problems: tuple[str, ...] = ()  # parts that were not read
    has_top: bool = True  # whether a short first line is a headline, as it is not in a letter


def draft_of(blocks: Iterable[tuple[str, bool]]) -> Draft:
    """A draft from paragraphs, each marked as a heading or not."""
    parts, headings, offset = [], set(), 0
    for block, is_heading in blocks:
        text = clean(block).strip()
        if text:
            if is_heading:
                text = " ".join(text.split())
                headings.add(offset)
            parts.append(text)
            offset += len(text) + 2
    return Draft("\n\n".join(parts), headings=frozenset(headings))


def compose(draft: Draft, id: str, source: str, language: str) -> Document:
    text = draft.text
    lines = [found.span() for found in islice(_LINE.finditer(text), limits.PARAGRAPHS + 1)]
    if len(lines) > limits.PARAGRAPHS:
        raise UnreadableError(
            f"It has more than the limit of {limits.PARAGRAPHS:,} paragraphs. Split it."
        )
    if not lines:
        raise SkippedError("It holds no text.")
    taken, metadata = _top(draft, lines, language)
    body = lines[taken:]
    spans = list(_labelled(draft, body)) or [Span(start, end) for start, end in body]
    spans = _grouped(text, spans, always=not draft.has_top)
    pieces = tuple(piece for span in spans for piece in bounded(text, span, language))
    document = Document(id, source, text, pieces, metadata, draft.page_starts)
    return _with_ocr(document, draft.ocr_pages) if draft.ocr_pages else document


def _top(draft: Draft, lines: list[tuple[int, int]], language: str) -> tuple[int, Metadata]:
    """How many of the first lines are metadata, and all the document's metadata."""
    top = [draft.text[start:end] for start, end in lines[: TOP_LINES + 2]]
    headed, title = lines[0][0] in draft.headings, draft.stated.get("title")
    taken, fields = read_top(top, headed=headed or top[0] == title, guess=draft.has_top)
    if draft.asides.intersection(start for start, _ in lines[:taken]):
        taken, fields = 0, {}
    if title and fields.get("title", title) != title:
        if headed and taken == 1:
            taken, fields = 0, {}  # a section's heading
        else:
            fields["headline"] = fields["title"]
    written = standard(fields.items(), "text", language)
    implied = draft.implied
    if "date_written" in written and implied.get("date_origin") == "file properties":
        implied = {name: value for name, value in implied.items() if not name.startswith("date")}
    return taken, merged(implied, written, draft.stated)


def merged(*layers: Metadata) -> dict[str, str]:
    """Metadata in which later layers win. An uncertain date never displaces a certain one."""
    result = {name: value for layer in layers for name, value in layer.items()}
    if "date" in result:
        result.pop("date_written", None)
    return result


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


def _labelled(draft: Draft, lines: list[tuple[int, int]]) -> Iterator[Span]:
    """A span for each line of the body, with its section and speaker."""
    text = draft.text
    lines = [line for line in lines if line[0] not in draft.asides]
    turns = find_turns([text[start : min(end, start + 400)] for start, end in lines])
    section = speaker = metadata = _NONE
    for n, (start, end) in enumerate(lines):
        marks = draft.marks.get(start)
        if turn := turns.get(n):
            speaker = {"speaker": turn.speaker, **({"party": turn.party} if turn.party else {})}
            metadata = {**section, **speaker}
            start += turn.length
        elif start in draft.headings:
            section = {"section": text[start:end]}
            metadata = {**section, **speaker}
            continue
        if start < end and not (end - start < 200 and is_rule(text[start:end])):
            yield Span(start, end, {**metadata, **marks} if marks else metadata)


def _grouped(text: str, spans: list[Span], *, always: bool) -> list[Span]:
    """Where blank lines part the paragraphs, short lines that touch belong together."""
    blocks: list[list[Span]] = []
    for span in spans:
        gap = text[blocks[-1][-1].end : span.start] if blocks else ""
        if gap.isspace() and gap.count("\n") == 1:
            blocks[-1].append(span)
        else:
            blocks.append([span])
    if len(blocks) == 1 and not always:
        return spans
    grouped = []
    for block in blocks:
        if len(block) > 1 and block[-1].end - block[0].start <= _GROUP_CHARACTERS:
            grouped.append(Span(block[0].start, block[-1].end, block[0].metadata))
        else:
            grouped += block
    return grouped


def _with_ocr(document: Document, pages: frozenset[int]) -> Document:
    def marked(span: Span) -> Span:
        touched = range(
            document.page_at(span.start) or 1, (document.page_at(span.end - 1) or 1) + 1
        )
        if pages.isdisjoint(touched):
            return span
        return Span(span.start, span.end, {**span.metadata, "ocr": "true"})

    spans = tuple(map(marked, document.spans))
    whole = {"ocr": "true"} if all("ocr" in span.metadata for span in spans) else {}
    return replace(document, spans=spans, metadata={**document.metadata, **whole})
