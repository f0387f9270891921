"""E-mail, single or in an mbox. A message and each of its attachments is a document."""

import email
import email.utils
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from email.errors import MessageError
from email.message import Message
from typing import Any

from tellings.core import limits
from tellings.core.documents import Document, Metadata, Problem
from tellings.readers.decoding import Decoder, decode
from tellings.readers.files import Stream, decompressed, read_whole
from tellings.readers.formats import format_of
from tellings.readers.mail.bodies import quoted_draft
from tellings.readers.mail.mailboxes import messages_in, unwrapped
from tellings.readers.mail.parts import MailPart, file_name, header_text, sort_parts
from tellings.readers.metadata import standard
from tellings.readers.options import ReadOptions, SkippedError, SourceFile, UnreadableError
from tellings.readers.structure.drafts import compose, merged
from tellings.readers.structure.mail_headers import sender_name
from tellings.text.cleaning import clean

Item = Document | Problem
Parse = Callable[[str, Stream, SourceFile], Iterator[Item]]

_HEADER = re.compile(rb"[!-9;-~]+:")


class Mail:
    """Reads the messages of one file. `parse` reads an attachment of any other format."""

    def __init__(self, options: ReadOptions, parse: Parse) -> None:
        self._language, self._encoding, self._parse = options.language, options.encoding, parse

    def message(self, stream: Stream, file: SourceFile) -> Iterator[Item]:
        return self._items(_parsed(read_whole(stream, limits.MESSAGE_BYTES)), file, 0)

    def mailbox(self, stream: Stream, file: SourceFile) -> Iterator[Item]:
        for number, data in enumerate(messages_in(stream), 1):
            one = replace(file, name=f"{file.name}:{number}")
            try:
                yield from self._items(_parsed(data), one, 0)
            except UnreadableError as error:
                yield Problem(str(file.path), f"Message {number}: {error.reason}")
            except (ValueError, TypeError, LookupError, AttributeError, MessageError):
                reason = "Its headers are damaged. Export it again."
                yield Problem(str(file.path), f"Message {number}: {reason}")

    def _items(self, message: Message, file: SourceFile, depth: int) -> Iterator[Item]:
        if depth > limits.ATTACHMENT_NESTING:
            raise UnreadableError(
                f"It lies deeper than the limit of {limits.ATTACHMENT_NESTING} messages. "
                "Save it as a file of its own."
            )
        headers = _headers(message, self._language)
        bodies, attachments = list[str](), list[Message]()
        decoder = Decoder(self._encoding)
        sort_parts(message, decoder, bodies, attachments)
        text = clean("\n\n".join(bodies))
        if text.strip() or not attachments:
            draft = replace(quoted_draft(text, self._language), is_mail=True, has_top=False)
            draft.stated = merged(decoder.metadata, headers, file.metadata)
            yield compose(draft, file.id, str(file.path), self._language)
        inherited = {k: v for k, v in headers.items() if k in ("date", "date_origin")}
        used: set[str] = set()
        for number, part in enumerate(attachments, 1):
            name = file_name(part, number)
            name = f"{number}-{name}" if name in used else name
            used.add(name)
            about = {"attachment": name, "attached_to": headers.get("title", file.name)}
            inner = SourceFile(file.path, f"{file.name}/{name}", merged(file.metadata, about))
            try:
                for item in self._attachment(part, inner, depth):
                    if isinstance(item, Document):
                        yield replace(item, metadata=merged(inherited, item.metadata))
                    else:
                        yield replace(item, reason=f"Attachment {name}: {item.reason}")
            except UnreadableError as error:
                yield Problem(str(file.path), f"Attachment {inner.name}: {error.reason}")

    def _attachment(self, part: Any, file: SourceFile, depth: int) -> Iterator[Item]:
        if part.is_multipart():
            yield from self._items(part.get_payload(0), file, depth + 1)
            return
        with decompressed(io.BytesIO(part.get_payload(decode=True) or b"")) as stream:
            format = format_of(file.name, stream.peek(1))
            if format in ("mail", "mbox"):
                whole = format == "mail"
                for data in (
                    [read_whole(stream, limits.MESSAGE_BYTES)] if whole else messages_in(stream)
                ):
                    yield from self._items(_parsed(data), file, depth + 1)
                    file = replace(file, name=file.name + "+")
            else:
                yield from self._parse(format, stream, file)


def _parsed(data: bytes) -> Message:
    if len(data) > limits.MESSAGE_BYTES:
        limit = limits.megabytes(limits.MESSAGE_BYTES)
        raise UnreadableError(f"It is larger than the limit of {limit}. Save its parts as files.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        from tellings.readers.mail.outlook import outlook_message

        return outlook_message(data)
    if data.startswith((b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf")):  # saved again by an editor
        data = decode(data).encode()
    data = unwrapped(data).lstrip()
    if not _HEADER.match(data) and not data.startswith(b"From "):
        raise SkippedError("It has no e-mail headers. If it is plain text, name it .txt.")
    try:
        return email.message_from_bytes(data, MailPart)
    except RecursionError:
        raise UnreadableError("Its parts are nested too deeply. Save them as files.") from None


def _headers(message: Message, language: str) -> Metadata:
    """Read as free text, since the parsers of addresses fail on many real ones."""
    raw = {name.lower(): value for name, value in reversed(list(message.raw_items()))}
    sender, written, to, title = (
        header_text(raw.get(name, "")) for name in ("from", "date", "to", "subject")
    )
    if parts := email.utils.parsedate_tz(written):
        written = "{:04}-{:02}-{:02}".format(*parts[:3])
    fields = {"title": title, "author": sender_name(sender), "from": sender, "to": to}
    return standard({**fields, "date": written}.items(), "e-mail header", language)
