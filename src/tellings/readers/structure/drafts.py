"""From a text with one paragraph a line to a document: its metadata, speakers and passages."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice

from tellings.core import limits
from tellings.core.documents import Document, Metadata, Span
from tellings.readers.metadata import standard
from tellings.readers.options import SkippedError, UnreadableError
from tellings.readers.structure.chats import STAMP, messages_apart
from tellings.readers.structure.entries import dated_entries
from tellings.readers.structure.headlines import TOP_LINES, read_top
from tellings.readers.structure.labels import Turn
from tellings.readers.structure.passages import bounded, grouped, labelled
from tellings.readers.structure.threads import may_be_thread, read_thread
from tellings.readers.structure.transcripts import find_turns, timed_turns
from tellings.text.cleaning import clean

_LINE = re.compile(r"\S(?:.*\S)?")
_STAMPED = re.compile(r":\d|\d{4}\)?: ")  # a time of day, or a year that ends a label
_COVERING_CHARACTERS = 1_000  # a note above a mail's header; more, and the text is about the mail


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
    has_speakers: bool = False  # the format names them, so `marks` has all that there are
    is_mail: bool = False
    depths: Mapping[int, int] = field(default_factory=dict)  # of quotation, in a mail thread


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


def lines_in(text: str) -> list[tuple[int, int]]:
    """The start and end of each line that is not blank."""
    lines = [found.span() for found in islice(_LINE.finditer(text), limits.PARAGRAPHS + 1)]
    if len(lines) > limits.PARAGRAPHS:
        raise UnreadableError(
            f"It has more than the limit of {limits.PARAGRAPHS:,} paragraphs. Split it."
        )
    return lines


def compose(draft: Draft, id: str, source: str, language: str) -> Document:
    text, lines = draft.text, lines_in(draft.text)
    if not lines:
        raise SkippedError("It holds no text.")
    if chat := any(STAMP.match(text, start) for start, _ in lines[:TOP_LINES]):
        lines = list(messages_apart(text, lines))
    draft = _threaded(draft, lines, language)
    turns, marks = dict[int, Turn](), dict(draft.marks)
    if not draft.has_speakers and (chat or _STAMPED.search(text)):
        starts, heads = _heads(draft, lines)
        turns = {starts[n]: turn for n, turn in timed_turns(heads, language).items()}
        for n, date in ({} if turns else dated_entries(heads, language)).items():
            marks[starts[n]] = {**date, **marks.get(starts[n], {})}
    above = [line for line in lines[: TOP_LINES + 2] if line[0] <= min(turns, default=len(text))]
    taken, metadata = _top(draft, above, language)
    body = lines[taken:]
    if not turns and not draft.has_speakers:
        starts, heads = _heads(draft, body)
        turns = {starts[n]: turn for n, turn in find_turns(heads).items()}
    shown = [line for line in body if line[0] not in draft.asides]
    spans = list(labelled(text, shown, draft.headings, turns, marks))
    spans = grouped(text, spans or [Span(*line) for line in body], always=not draft.has_top)
    if "date" in metadata and (turns or marks):  # an entry of unknown date is not of the document's
        spans = [_undated(span) if "date_written" in span.metadata else span for span in spans]
    pieces = tuple(piece for span in spans for piece in bounded(text, span, language))
    document = Document(id, source, text, pieces, metadata, draft.page_starts)
    return _with_ocr(document, draft.ocr_pages) if draft.ocr_pages else document


def _heads(draft: Draft, lines: list[tuple[int, int]]) -> tuple[list[int], list[str]]:
    """The offsets of the lines that may be passages, and as much of each as a label can take."""
    lines = [line for line in lines if line[0] not in draft.asides]
    heads = [draft.text[start : min(end, start + 400)] for start, end in lines]
    return [start for start, _ in lines], heads


def _undated(span: Span) -> Span:
    return Span(span.start, span.end, {**span.metadata, "date": "", "date_origin": ""})


def _threaded(draft: Draft, lines: list[tuple[int, int]], language: str) -> Draft:
    """The draft with the writers of a mail thread marked, and its headers set aside."""
    if draft.has_speakers or not (draft.is_mail or may_be_thread(draft.text)):
        return draft
    texts, depths = [], []
    for start, end in lines:
        line = draft.text[start:end]
        texts.append(bare := line.lstrip("> "))
        depths.append(draft.depths.get(start, 0) + line.count(">", 0, len(line) - len(bare)))
    starts = None
    if not draft.is_mail:
        reach = 0 if "outlet" in draft.stated else _COVERING_CHARACTERS
        tops = {bisect_left(lines, (page, 0)) + n for page in draft.page_starts for n in range(3)}
        starts = tops.union(range(bisect_left(lines, (reach + 1, 0))))
    sent = draft.stated.get("date", "")
    thread = read_thread(texts, depths, language, sent=sent, starts=starts)
    if not thread.headings and not thread.marks:
        return draft
    marks = {
        lines[n][0]: {**draft.marks.get(lines[n][0], {}), **m} for n, m in thread.marks.items()
    }
    implied = draft.implied
    if "date_written" in thread.own:
        implied = {name: value for name, value in implied.items() if not name.startswith("date")}
    above = range(min(thread.headings)) if thread.own else ()  # such as the mailbox's name
    return replace(
        draft,
        implied=merged(implied, thread.own),
        headings=draft.headings.difference(lines[n][0] for n in above),
        asides=draft.asides.union(lines[n][0] for n in thread.headings),
        marks={**draft.marks, **marks},
        has_top=False,
    )


def _top(draft: Draft, lines: list[tuple[int, int]], language: str) -> tuple[int, Metadata]:
    """How many of the first lines are metadata, and all the document's metadata."""
    top = [draft.text[start:end] for start, end in lines]
    headed, title = lines[0][0] in draft.headings, draft.stated.get("title")
    taken, fields = read_top(top, headed=headed or top[0] == title, guess=draft.has_top)
    if draft.asides.intersection(start for start, _ in lines[:taken]):
        taken, fields = 0, {}
    if title and fields.get("title", title) != title:
        if headed and taken == 1:
            taken, fields = 0, {}  # a section's heading
        else:
            fields["headline"] = fields["title"]
    implied = draft.implied
    # The day of an update stands in only where nothing gives the day of publication.
    from_file = implied.get("date_origin") == "file properties"
    if "updated" in fields and "date" not in fields and (from_file or "date" not in implied):
        fields["date"] = fields.pop("updated")
    written = standard(fields.items(), "text", language)
    if "date_written" in written and from_file:
        implied = {name: value for name, value in implied.items() if not name.startswith("date")}
    return taken, merged(implied, written, draft.stated)


def merged(*layers: Metadata) -> dict[str, str]:
    """Metadata in which later layers win. An uncertain date never displaces a certain one."""
    result = {name: value for layer in layers for name, value in layer.items()}
    if "date" in result:
        result.pop("date_written", None)
    return result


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
