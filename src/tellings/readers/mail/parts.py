"""A message's MIME parts: which are its text, and which its attachments."""

import contextlib
import email.errors
import email.policy
import mimetypes
import re
from email.message import Message
from itertools import pairwise
from typing import Any

from tellings.readers.decoding import Decoder
from tellings.readers.html.blocks import blocks_of, parse_html
from tellings.readers.options import SkippedError
from tellings.readers.structure.mail_headers import heading_at
from tellings.text.cleaning import squeezed

_SIGNATURES = ("pgp-signature", "pkcs7-signature", "x-pkcs7-signature")
_LINK = re.compile(r"\S*(?:://|mailto:)\S*")
_WRAPPERS = " or ".join(
    f"contains(@class, '{name}')"
    for name in ("gmail_quote", "moz-forward-container", "yahoo_quoted")
)


class MailPart(Message):
    """Read under the old policy, since the newer ones fail on many a real header."""

    def get_content_maintype(self) -> str:
        """An attached message in base64 would else be parsed before it is decoded."""
        kind = super().get_content_maintype()
        encoded = str(self.get("content-transfer-encoding", "")).strip().lower()
        return (
            "application"
            if kind == "message" and encoded in ("base64", "quoted-printable")
            else kind
        )


def header_text(raw: str) -> str:
    data = raw[:5000].encode("utf-8", "surrogateescape")
    text = squeezed(Decoder("cp1252").text(data) if not data.isascii() else raw[:5000])
    if "=?" in text:
        with contextlib.suppress(email.errors.MessageError, ValueError):
            text = squeezed(str(email.policy.default.header_factory("subject", text)))
    return text


def sort_parts(part: Any, decoder: Decoder, bodies: list[str], attachments: list[Message]) -> None:
    kind, subtype = part.get_content_maintype(), part.get_content_subtype()
    if kind == "multipart" and part.is_multipart():
        if subtype != "alternative":
            for child in part.get_payload():
                sort_parts(child, decoder, bodies, attachments)
            return
        best = ""
        for child in part.get_payload():
            own: list[str] = []
            sort_parts(child, decoder, own, attachments)
            best = _better(best, "\n\n".join(own))
        bodies.append(best)
    elif part.get_content_disposition() == "attachment" or kind == "message":
        if subtype not in _SIGNATURES:
            attachments.append(part)
    elif kind == "multipart" or (subtype in ("plain", "html") and not part.get_filename()):
        bodies.append(_body(part, decoder))
    elif kind != "image" and subtype not in _SIGNATURES:  # an inline image is decoration
        attachments.append(part)


def file_name(part: Message, number: int) -> str:
    name = header_text(part.get_filename() or "").replace("\\", "/").rpartition("/")[2]
    if "." in name:
        return name
    return (name or f"part-{number}") + (mimetypes.guess_extension(part.get_content_type()) or "")


def _better(plain: str, rich: str) -> str:
    """The richer form shows what is struck or quoted. But either may be a stub, even the longer."""
    many, few = _words(plain), _words(rich)
    if 2 * len(few) > len(many):
        return rich
    pairs = set(pairwise(few))
    repeats = 2 * len(pairs.intersection(pairwise(many))) >= len(pairs)
    return plain if repeats else f"{rich}\n\n{plain}"


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", _LINK.sub("", text).lower())


def _body(part: Any, decoder: Decoder) -> str:
    text = decoder.text(part.get_payload(decode=True) or b"", part.get_content_charset())
    if part.get_content_subtype() == "html":
        with contextlib.suppress(SkippedError):
            return _marked(parse_html(text if "<body" in text.lower() else f"<body>{text}"))
        return ""
    if str(part.get_param("delsp")).lower() == "yes":
        return re.sub(r"(?<!^--) \r?\n(?:>+ ?)?", "", text, flags=re.MULTILINE)
    return text


def _marked(tree: Any) -> str:
    """HTML as plain mail would have it, with a > for each level of quotation."""
    for quote in tree.xpath("//blockquote[not(@type) and not(@class)]"):
        if re.search(r"border\s*:\s*none(?!.*border-left)", quote.get("style", "")):
            quote.tag = "div"  # the writer's own indent
    # A wrapper round a forward shows where it ends. A reply's also holds the sender's answers.
    for wrapper in tree.xpath(f"//div[{_WRAPPERS}]"):
        first = next(blocks_of(wrapper), None)
        heading = heading_at(first.text.split("\n"), 0) if first else None
        if heading and (not heading.reply or wrapper.find(".//blockquote") is None):
            wrapper.tag = "blockquote"
    return "\n\n".join(re.sub("(?m)^", "> " * block.depth, block.text) for block in blocks_of(tree))
