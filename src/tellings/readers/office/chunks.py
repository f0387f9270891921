"""The web pages, RTF and plain text that a DOCX holds whole, as `altChunk`."""

import email
import email.policy
from collections import Counter

from tellings.readers.decoding import decode
from tellings.readers.html.blocks import blocks_of, parse_html
from tellings.readers.office.blocks import Block, paragraph
from tellings.readers.office.rich_text import rtf_blocks
from tellings.readers.options import UnreadableError


def chunk_blocks(name: str, data: bytes, language: str, unread: Counter[str]) -> list[Block]:
    """The content decides, since programs call the part anything, such as afchunk.dat."""
    if not data:
        raise UnreadableError("It is missing. Get a complete copy.")
    if data.lstrip().startswith(b"{\\rtf"):
        return rtf_blocks(data, language, unread)
    if name.endswith((".mht", ".mhtml")) or data.lstrip()[:13].lower() == b"mime-version:":
        message = email.message_from_bytes(data.lstrip(), policy=email.policy.default)
        pages = (part for part in message.walk() if part.get_content_type() == "text/html")
        content = next(pages, message).get_payload(decode=True)
        name, data = "page.html", content if isinstance(content, bytes) else b""
    text = decode(data)
    if "schemas.openxmlformats.org/wordprocessingml" in text[:5000] or "<pkg:" in text[:500]:
        raise UnreadableError("Open the file in Word and save it again.")
    if name.endswith((".htm", ".html", ".xhtml")) or text.lstrip().startswith("<"):
        return [(block.text, block.is_heading) for block in blocks_of(parse_html(text))]
    return [(line, False) for line in paragraph([text], language).split("\n")]
