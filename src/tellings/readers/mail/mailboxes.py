"""Mail files: how to tell one, and the messages in an mbox or an .emlx."""

import io
import re
from collections.abc import Iterator

from tellings.core import limits
from tellings.readers.files import Stream

_SEPARATOR = re.compile(rb"From \S+ +.*\d:\d\d")
_KNOWN = (
    rb"From|To|Cc|Date|Subject|Status|Sender|Reply-To|Return-Path|Received|Delivered-To|Message-ID"
    rb"|MIME-Version|Content-[\w-]+|X-[\w-]+|ARC-[\w-]+|DKIM-Signature|Authentication-Results"
)
_HEADER = re.compile(rb"(?:%s):" % _KNOWN, re.IGNORECASE)
_HEADERS = re.compile(rb"(?:\xef\xbb\xbf)?\s*+((?:[!-9;-~]++:.*+\n(?:[ \t].*+\n)*+)++)")
_FOR_MACHINES = re.compile(
    rb"^(?:Return-Path|Received|Delivered-To|Message-ID|MIME-Version|Content-T[\w-]+|X-[\w-]+):",
    re.IGNORECASE | re.MULTILINE,
)
# Some programs write no time, or nothing at all, after the "From ".
_BARE = re.compile(rb"From(?: +\S*+(?: +(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\b.*)?)?\s*+")
# What some exports put above the headers.
_PREAMBLE = re.compile(rb"\A(?:>From |Microsoft Mail Internet Headers ).*\n")
_EMLX = re.compile(rb"(\d{1,10}) *\r?\n(?=[!-9;-~]+:)")


def mail_format(start: bytes) -> str | None:
    """The format of what a mail program wrote. Headers that people type are read as text."""
    first, _, rest = start[:2000].partition(b"\n")
    if _separates(first, rest) and _HEADERS.match(rest + b"\n"):
        return "mbox"
    headers = _HEADERS.match(unwrapped(start))
    found = _FOR_MACHINES.findall(headers[1]) if headers else []
    sender = headers and re.search(rb"(?im)^From:", headers[1])
    return "mail" if len(found) + bool(sender) > 1 else None


def messages_in(stream: Stream) -> Iterator[bytes]:
    """An mbox's messages, one in memory at a time. One past the limit is cut just after it."""
    message, line = io.BytesIO(), stream.readline(1 << 20)
    while line:
        following = stream.readline(1 << 20)
        if line.startswith(b"From") and _separates(line, following):
            if message.getvalue().strip():
                yield message.getvalue()
            message = io.BytesIO()
        elif message.tell() <= limits.MESSAGE_BYTES:
            message.write(line[1:] if line.startswith(b">From ") else line)
        line = following
    yield message.getvalue()


def _separates(line: bytes, following: bytes) -> bool:
    return bool(
        _SEPARATOR.match(line[:300]) or (_BARE.fullmatch(line) and _HEADER.match(following))
    )


def unwrapped(data: bytes) -> bytes:
    """The message alone. An .emlx has it between its length and a property list."""
    length = _EMLX.match(data)
    return (
        data[length.end() : length.end() + int(length[1])] if length else _PREAMBLE.sub(b"", data)
    )
