"""Chat exports, as from WhatsApp: each message starts with its date, time and sender."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tellings.readers.structure.labels import Turn, is_name
from tellings.readers.written_dates import DayOrder, date_within

_DAY = (
    r"(?:\d{1,4}[./-]\d\d?[./-]\d{2,4}"
    r"|\d\d? [^\W\d]{3,9}\.? \d{4}|[A-Z][a-z]{2} \d\d?, \d{4})"
)
_CLOCK = r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_GAP = r"(?:,|[^\S\n]){1,4}"
# iPhone, WhatsApp Web and Android.
STAMP = re.compile(
    rf"\u200e?(?:\[{_DAY}{_GAP}{_CLOCK}\]|\[{_CLOCK}{_GAP}{_DAY}\]"
    rf"|(?<!\d){_DAY}{_GAP}(?:[^\W\d]{{1,2}} )?{_CLOCK}[^\S\n][-–]"
    rf"|(?<![\d./-])\d\d?[./]\d\d?[./]\d{{2,4}}{_GAP}{_CLOCK}:)[^\S\n]++"
)
_TIME = re.compile(rf"(?<![\d./-]){_CLOCK}(?![\d./-])")
_SENDER = re.compile(
    r"(?P<irc><)?(?P<name>[^\s:\"“<>]++(?:\s[^\s:\"“<>]++){0,5})(?(irc)>\s++|:(?:\s++|$))"
)
# Telegram, Discord and Teams give the sender a line above the message.
_NAME_FIRST = re.compile(
    rf"(?P<name>[^\n\[\]]{{1,60}}?)(?:,? (?P<bracket>\[)| — )"
    rf"(?P<stamp>{_DAY}{_GAP}{_CLOCK})(?(bracket)\])$"
)
_NAME_LAST = re.compile(rf"\[(?P<stamp>{_DAY}{_GAP}{_CLOCK})\] (?P<name>[^:]+ [^:]*\w)$")
# What the program writes in a message's place. On an iPhone it starts with a direction mark.
_NOTICE = re.compile(
    r"\u200e.*|<[^<>]{1,80}>|(?:This message was|You) deleted(?: this message)?\.?|null"
    r"|\S+ \(file attached\)|(?:image|video|audio|sticker|document|GIF) omitted"
)
_MARKS = "\u200e\u202a\u202c\u202f ~"


def opens_message(line: str) -> bool:
    return bool(STAMP.match(line) or heads_message(line))


def heads_message(line: str) -> re.Match[str] | None:
    if (found := _NAME_LAST.match(line)) and is_name(found["name"]):
        return found
    return _NAME_FIRST.match(line) if line[-1:] in "]0123456789M" and len(line) < 100 else None


def messages_apart(text: str, lines: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The lines, cut where a printed chat has run one message on after another."""
    chatting = False
    for start, end in lines:
        chatting = chatting or STAMP.match(text, start) is not None
        stamps = STAMP.finditer(text, start + 5, end) if chatting else ()
        cuts = [found.start() for found in stamps if _SENDER.match(text, found.end(), end)]
        for left, right in pairwise([start, *cuts, end]):
            yield left, left + len(text[left:right].rstrip())


def chat_turns(lines: Sequence[str], language: str) -> dict[int, Turn]:
    """The messages by line, each with its sender, date and time; or nothing."""
    found, order = {}, DayOrder()
    for n, line in enumerate(lines):
        if head := heads_message(line):
            found[n] = (len(line), head["name"], head["stamp"])
        elif stamp := STAMP.match(line):
            sender = _SENDER.match(line, stamp.end())
            length = (sender or stamp).end()
            if _NOTICE.fullmatch(line, length):
                length = len(line)
            found[n] = (length, sender["name"].strip(_MARKS) if sender else "", stamp[0])
    # A log, or a list of reports, has such lines too, but with no name that comes back.
    headed = [name for n, (_, name, _) in found.items() if heads_message(lines[n])]
    if len(set(headed)) == len(found) and not all(lines[n].endswith("]") for n in found):
        return {}
    if sum(bool(name) for _, name, _ in found.values()) < (1 if 0 in found else 2):
        return {}
    days = {n: date_within(stamp) or "" for n, (_, _, stamp) in found.items()}
    for day in days.values():
        order.see(day)
    turns = {}
    for n, (length, name, written) in found.items():
        time = _TIME.search(written.replace(days[n], ""))
        fields = {"speaker": name, "time": time[0] if time else ""}
        fields |= order.stamp(days[n], "text", language)
        turns[n] = Turn(length, {k: " ".join(v.split()) for k, v in fields.items() if v})
    return turns
