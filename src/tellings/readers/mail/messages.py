"""E-mail: single messages and mbox files. A message and each of its attachments is a document."""

import email
import email.policy
import email.utils
import io
import mimetypes
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from email.message import Message
from typing import Any

from tellings.core import limits
from tellings.core.documents import Document, Metadata, Problem
from tellings.readers.decoding import Decoder, decode
from tellings.readers.files import Stream, decompressed, read_whole
from tellings.readers.formats import format_of
from tellings.readers.html.blocks import blocks_of, parse_html
from tellings.readers.mail.bodies import quoted_draft
from tellings.readers.metadata import standard
from tellings.readers.options import ReadOptions, SkippedError, SourceFile, UnreadableError
from tellings.readers.structure.drafts import compose, merged
from tellings.text.cleaning import clean, squeezed

Item = Document | Problem
Parse = Callable[[str, Stream, SourceFile], Iterator[Item]]

_SEPARATOR = re.compile(rb"From \S+ +.*\d:\d\d")
_HEADER = re.compile(rb"[!-9;-~]+:")
_SIGNATURES = ("pgp-signature", "pkcs7-signature", "x-pkcs7-signature")


class Mail:
    """Reads the messages of one file. `parse` reads an attachment of any other format."""

    def __init__(self, options: ReadOptions, parse: Parse) -> None:
        self._language, self._parse = options.language, parse

    def message(self, stream: Stream, file: SourceFile) -> Iterator[Item]:
        return self._items(_parsed(read_whole(stream, limits.MESSAGE_BYTES)), file, 0)

    def mailbox(self, stream: Stream, file: SourceFile) -> Iterator[Item]:
        for number, data in enumerate(_messages(stream), 1):
            one = replace(file, name=f"{file.name}:{number}")
            try:
                yield from self._items(_parsed(data), one, 0)
            except UnreadableError as error:
                yield Problem(str(file.path), f"Message {number}: {error.reason}")

    def _items(self, message: Message, file: SourceFile, depth: int) -> Iterator[Item]:
        if depth > limits.ATTACHMENT_NESTING:
            raise UnreadableError(
                f"It lies deeper than the limit of {limits.ATTACHMENT_NESTING} messages. "
                "Save it as a file of its own."
            )
        headers = _headers(message, self._language)
        bodies, attachments = list[str](), list[Message]()
        _sort_parts(message, bodies, attachments)
        text = clean("\n\n".join(bodies))
        if text.strip() or not attachments:
            draft = replace(quoted_draft(text, self._language), is_mail=True, has_top=False)
            draft.stated = merged(headers, file.metadata)
            yield compose(draft, file.id, str(file.path), self._language)
        inherited = {k: v for k, v in headers.items() if k in ("date", "date_origin")}
        used: set[str] = set()
        for number, part in enumerate(attachments, 1):
            name = _file_name(part, number)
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
                for data in _messages(stream):
                    yield from self._items(_parsed(data), file, depth + 1)
                    file = replace(file, name=file.name + "+")
            else:
                yield from self._parse(format, stream, file)


def _messages(stream: Stream) -> Iterator[bytes]:
    """An mbox's messages, one in memory at a time. One past the limit is cut just after it."""
    message = io.BytesIO()
    while line := stream.readline(1 << 20):
        if line.startswith(b"From ") and _SEPARATOR.match(line[:300]):
            if message.getvalue().strip():
                yield message.getvalue()
            message = io.BytesIO()
        elif message.tell() <= limits.MESSAGE_BYTES:
            message.write(line[1:] if line.startswith(b">From ") else line)
    yield message.getvalue()


def _parsed(data: bytes) -> Message:
    if len(data) > limits.MESSAGE_BYTES:
        limit = limits.megabytes(limits.MESSAGE_BYTES)
        raise UnreadableError(f"It is larger than the limit of {limit}. Save its parts as files.")
    if data.startswith((b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf")):  # saved again by an editor
        data = decode(data).encode()
    data = data.lstrip()
    if not _HEADER.match(data) and not data.startswith(b"From "):
        raise SkippedError("It has no e-mail headers. If it is plain text, name it .txt.")
    try:
        return email.message_from_bytes(data, policy=email.policy.default)
    except RecursionError:
        raise UnreadableError("Its parts are nested too deeply. Save them as files.") from None


def _headers(message: Message, language: str) -> Metadata:
    raw = {name.lower(): value for name, value in reversed(list(message.raw_items()))}

    def words(name: str) -> str:
        """Read as free text, since the parsers of addresses fail on many real ones."""
        text = decode(raw.get(name, "")[:5000].encode("utf-8", "surrogateescape"))
        return squeezed(str(email.policy.default.header_factory("subject", squeezed(text))))

    sender, written = words("from"), words("date")
    name = sender.partition("<")[0].strip('" ') or sender.strip("<>")
    if parts := email.utils.parsedate_tz(written):
        written = "{:04}-{:02}-{:02}".format(*parts[:3])
    fields = {"title": words("subject"), "author": name, "from": sender, "to": words("to")}
    return standard({**fields, "date": written}.items(), "e-mail header", language)


def _sort_parts(part: Any, bodies: list[str], attachments: list[Message]) -> None:
    kind, subtype = part.get_content_maintype(), part.get_content_subtype()
    if kind == "multipart" and part.is_multipart():
        children = part.get_payload()
        if subtype != "alternative":
            for child in children:
                _sort_parts(child, bodies, attachments)
            return
        told = len(bodies)
        for child in children:  # the plainest comes first, and the others repeat it
            _sort_parts(child, bodies if len(bodies) == told else [], attachments)
    elif part.get_content_disposition() == "attachment" or kind == "message":
        if subtype not in _SIGNATURES:
            attachments.append(part)
    elif kind == "multipart" or (subtype in ("plain", "html") and not part.get_filename()):
        if (text := _body(part)).strip():
            bodies.append(text)
    elif kind != "image" and subtype not in _SIGNATURES:  # an inline image is decoration
        attachments.append(part)


def _body(part: Any) -> str:
    data = part.get_payload(decode=True) or b""
    text = Decoder().text(data, part.get_content_charset())
    if part.get_content_subtype() == "html" and text.strip():
        blocks = blocks_of(parse_html(f"<body>{text}" if "<body" not in text.lower() else text))
        return "\n\n".join(re.sub("(?m)^", "> " * block.quoted, block.text) for block in blocks)
    if str(part.get_param("delsp")).lower() == "yes":
        return re.sub(r"(?<!^--) \r?\n(?:>+ ?)?", "", text, flags=re.MULTILINE)
    return text


def _file_name(part: Message, number: int) -> str:
    name = squeezed(part.get_filename() or "").replace("\\", "/").rpartition("/")[2]
    if "." in name:
        return name
    return (name or f"part-{number}") + (mimetypes.guess_extension(part.get_content_type()) or "")
