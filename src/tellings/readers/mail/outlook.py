"""Outlook's .msg files, as the MIME messages that they stand for."""

import email
import struct
from email.message import Message

from compressed_rtf import decompress  # type: ignore[import-untyped]
from olefile import OleFileIO  # type: ignore[import-untyped]
from oxmsg.domain import constants as tags
from oxmsg.domain.model import UnrecognizedCodePageError, UnsupportedEncodingError
from oxmsg.properties import Properties
from oxmsg.storage import Storage

from tellings.readers.options import UnreadableError

# The bytes before the properties, by [MS-OXMSG] 2.4.1.
_TOP, _EMBEDDED, _ATTACHMENT = 32, 24, 8


def outlook_message(data: bytes) -> Message:
    try:
        with OleFileIO(data.ljust(1536, b"\0")) as file:  # anything shorter is taken for a path
            return _message(Storage.from_ole(file), _TOP)
    except (OSError, KeyError, ValueError, struct.error, RecursionError):
        raise UnreadableError(
            "It is damaged, or is not an Outlook message. Save it from Outlook again."
        ) from None
    except (UnrecognizedCodePageError, UnsupportedEncodingError):
        raise UnreadableError("Its code page is unknown. Save it in Unicode format.") from None


def _message(storage: Storage, offset: int) -> Message:
    properties, message = Properties(storage, offset), Message()
    text = properties.str_prop_value
    # The headers with which it travelled keep the sender's own time zone.
    sent = email.message_from_string(text(tags.PID_TRANSPORT_MESSAGE_HEADERS) or "")
    name = text(tags.PID_SENT_REPRESENTING_NAME) or text(tags.PID_SENDER_NAME) or ""
    address = text(tags.PID_SENDER_SMTP_ADDRESS) or text(tags.PID_SENDER_EMAIL_ADDRESS) or ""
    submitted = properties.date_prop_value(tags.PID_CLIENT_SUBMIT_TIME)
    message["From"] = str(sent["From"] or (f"{name} <{address}>" if "@" in address else name))
    message["Date"] = str(sent["Date"] or (submitted.isoformat() if submitted else ""))
    message["To"], message["Subject"] = (
        text(tags.PID_DISPLAY_TO) or "",
        text(tags.PID_SUBJECT) or "",
    )
    plain, page = text(tags.PID_BODY), properties.binary_prop_value(tags.PID_HTML)
    html = page.decode(properties.body_encoding, "replace") if page else text(tags.PID_BODY_HTML)
    bodies = [
        _part(f"text/{kind}; charset=utf-8", body.rstrip("\0").encode(errors="replace"))
        for kind, body in (("plain", plain), ("html", html))
        if body
    ]
    parts = [_part("multipart/alternative", bodies)]
    if not bodies and (rich := properties.binary_prop_value(tags.PID_RTF_COMPRESSED)):
        parts.append(_part("application/rtf", decompress(rich), "message.rtf"))
    for attachment in storage.iter_attachment_storages():
        parts += _attachment(attachment)
    message["Content-Type"] = "multipart/mixed"
    message.set_payload(parts)  # type: ignore[arg-type]
    return message


def _attachment(storage: Storage) -> list[Message]:
    if storage.storages and storage.storages[0].name.endswith("3701000D"):
        inner = storage.storages[0]
        if any(stream.name == "__properties_version1.0" for stream in inner.streams):
            return [_part("message/rfc822", [_message(inner, _EMBEDDED)])]
    properties = Properties(storage, _ATTACHMENT)
    text = properties.str_prop_value
    if text(tags.PID_ATTACH_CONTENT_ID) and (text(tags.PID_ATTACH_MIME_TAG) or "")[:5] == "image":
        return []  # decoration
    name = text(tags.PID_ATTACH_LONG_FILENAME) or text(tags.PID_ATTACH_FILENAME) or "attachment"
    data = properties.binary_prop_value(tags.PID_ATTACH_DATA_BINARY) or b""
    return [_part("application/octet-stream", data, name.rstrip("\0"))]


def _part(kind: str, payload: bytes | list[Message], name: str | None = None) -> Message:
    part = Message()
    part["Content-Type"] = kind
    if name:
        part.add_header("Content-Disposition", "attachment", filename=name)
    part.set_payload(payload)  # type: ignore[arg-type]
    return part
