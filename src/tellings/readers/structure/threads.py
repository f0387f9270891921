"""Mail threads, sent or printed: each earlier message has its own writer and date."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from tellings.core.documents import Metadata
from tellings.readers.structure.mail_headers import (
    END_OF_FORWARD,
    HeaderBlock,
    heading_at,
    sender_name,
)
from tellings.readers.written_dates import DayOrder, date_within

UNKNOWN = "an earlier message"
_HEADER = re.compile(r"\n[ >*]*+(?:From|FROM|Van|Von|De|Da|To)\*{0,2}\s?:")


@dataclass(slots=True)
class Thread:
    """Lines are known by their numbers."""

    headings: set[int] = field(default_factory=set)
    marks: dict[int, Metadata] = field(default_factory=dict)
    own: Metadata = field(default_factory=dict)  # of a printed thread's first message


def may_be_thread(text: str) -> bool:
    """A quick test, which most texts fail."""
    if "@" in text and ("wrote:" in text or " To: " in text):
        return True
    return bool(_HEADER.match("\n" + text[:20]) or _HEADER.search(text))


def read_thread(
    lines: Sequence[str],
    depths: Sequence[int],
    language: str,
    *,
    sent: str = "",
    starts: Container[int] | None = None,
) -> Thread:
    """`depths` counts each line's levels of quotation, and `sent` is the covering message's date.

    Without `starts` the lines are a message's body. With it they are a document, which is a
    thread from the first heading on one of those lines: an article may merely reprint a mail.
    """
    headings, order, thread = dict(_headings(lines, depths)), DayOrder(), Thread()
    if starts is not None:
        first = next((n for n in headings if n in starts and _is_sure(headings[n], lines[n])), None)
        if first is None:
            return thread
        headings = {n: heading for n, heading in headings.items() if n >= first}
    for heading in headings.values():
        order.see(heading.fields.get("date", ""))
    writers: dict[int, Metadata] = {}  # by depth of quotation
    for n, (line, depth) in enumerate(zip(lines, depths, strict=True)):
        if n in headings:
            heading, end = headings[n], n + headings[n].lines
            fields = _fields(heading, order, language, sent)
            deeper = end < len(lines) and depths[end] > depth
            if starts is not None and not thread.headings and _is_covering(heading, lines[:n]):
                named = {name: heading.fields.get(name, "") for name in ("title", "from", "to")}
                thread.own = {name: value for name, value in (named | fields).items() if value}
                sent = fields.get("date", "")
            elif deeper or not heading.reply or _is_sure(heading, line):
                depth += deeper
                writers = {level: writer for level, writer in writers.items() if level < depth}
                writers[depth] = {"quoted": "true", **fields}
            else:
                continue  # "Ann wrote:" in the sender's own prose
            thread.headings.update(range(n, end))
        elif END_OF_FORWARD.fullmatch(line):
            writers.pop(depth, None)
            thread.headings.add(n)
        elif n not in thread.headings and (depth or depth in writers):
            thread.marks[n] = writers.get(depth) or _unnamed(sent)
    return thread


def _headings(lines: Sequence[str], depths: Sequence[int]) -> Iterator[tuple[int, HeaderBlock]]:
    n = 0
    while n < len(lines):
        heading = heading_at(lines, n)
        if heading and len(set(depths[n : n + heading.lines])) == 1:
            written = date_within(heading.fields.get("date", "")) or ""
            yield n, heading._replace(fields={**heading.fields, "date": written})
            n += heading.lines
        else:
            n += 1


def _is_sure(heading: HeaderBlock, line: str) -> bool:
    """Prose also says that someone wrote, but without an address or the minute."""
    return not heading.reply or re.search(r"[<@]|\d:\d\d", line) is not None


def _is_covering(heading: HeaderBlock, above: Sequence[str]) -> bool:
    """Only a stamp or the mailbox's name stands above a printed thread's own header."""
    prose = any(len(line) > 100 or line.endswith((".", "?", "!")) for line in above)
    return (
        not prose
        and not heading.reply
        and len(heading.fields.keys() - {"date"}) + bool(heading.fields["date"]) > 1
    )


def _fields(heading: HeaderBlock, order: DayOrder, language: str, sent: str) -> dict[str, str]:
    author, written = sender_name(heading.fields["from"]) or UNKNOWN, heading.fields["date"]
    if written:
        return {"author": author, **order.stamp(written, "e-mail header", language, sent)}
    return {"author": author, **({"date_origin": "covering message"} if sent else {})}


def _unnamed(sent: str) -> Metadata:
    return {
        "quoted": "true",
        **_fields(HeaderBlock(0, {"from": "", "date": ""}), DayOrder(), "", sent),
    }
