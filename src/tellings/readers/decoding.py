"""Bytes to text. charset-normalizer names the encoding."""

import codecs
import io
import re
from collections.abc import Iterator

from charset_normalizer import from_bytes

from tellings.core import limits
from tellings.core.documents import Metadata
from tellings.readers.options import SkippedError, UnreadableError

_UNICODE = ["utf_8", "utf_16", "utf_32"]
# Of 166 Windows-1252 texts, this list reads all, and an unrestricted search 146. Adding only
# Windows-1250 loses 5, and Mac Roman 14.
_USUAL = [*_UNICODE, "utf_16_le", "utf_16_be", "cp1252"]
_CHUNK_BYTES = 1 << 18
_SURROGATE = re.compile(rb"\xed[\xa0-\xbf][\x80-\xbf]")  # a lone one, which would rule out UTF-8
_CONTROLS = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")
_NOT_TEXT = (
    "It holds binary data, or text that is not in UTF-8, UTF-16 or Windows-1252. "
    "Name its encoding with --encoding, or save it as UTF-8."
)


class Decoder:
    """Decodes the text of one file. `chosen` is the user's encoding for what is not Unicode."""

    def __init__(self, chosen: str | None = None) -> None:
        self._chosen = chosen
        self.metadata: Metadata = {}  # the encoding that was used, unless it was UTF-8

    def text(self, data: bytes, declared: str | None = None) -> str:
        """`declared` is the charset that a page or a message gives for itself."""
        return data.decode(self._encoding(data, declared), "replace").removeprefix("\ufeff")

    def lines(self, stream: io.BufferedReader) -> Iterator[str]:
        """Lines that end in "\\n" whatever the file used, and none past the limit."""
        number, unfinished = 0, ""
        for text in self._texts(stream):
            lines = (unfinished + text).split("\n")
            if len(lines[0]) > limits.RECORD_BYTES:
                raise UnreadableError(
                    f"Line {number + 1:,} is longer than the limit of "
                    f"{limits.megabytes(limits.RECORD_BYTES)}. Put each record on its own line."
                )
            unfinished = lines.pop()
            number += len(lines)
            yield from [line + "\n" for line in lines]
        if unfinished:
            yield unfinished

    def _texts(self, stream: io.BufferedReader) -> Iterator[str]:
        """The encoding is judged at the first stretch that is more than ASCII."""
        line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        decoder = None
        for chunk in _chunks(stream):
            if decoder is None and (not chunk.isascii() or b"\0" in chunk or b"\x1b" in chunk):
                decoder = codecs.getincrementaldecoder(self._encoding(chunk))("replace")
            text = decoder.decode(chunk) if decoder else chunk.decode()
            yield line_ends.decode(text.removeprefix("\ufeff"))
        yield line_ends.decode(decoder.decode(b"", True) if decoder else "", True)

    def _encoding(self, data: bytes, declared: str | None = None) -> str:
        named = _named(declared, self._chosen)
        # Sound UTF-8 is never left to a guess, which can take its "€" for Windows-1252's "â‚¬".
        if data.decode(errors="ignore").encode() == data and not re.search(rb"[\0\x1b]", data):
            encoding = "utf-8"
        elif named and data.isascii():  # UTF-16 without its mark, or ISO-2022
            encoding = named
        else:
            candidates = _UNICODE if named else _USUAL
            best = from_bytes(_SURROGATE.sub(b"???", data), cp_isolation=candidates).best()
            if not (found := best.encoding if best else named):
                raise SkippedError(_NOT_TEXT)
            encoding = codecs.lookup(found).name
        start = data[:4096].decode(encoding, "replace")
        if len(_CONTROLS.findall(start)) > max(4, len(start) / 25):
            raise SkippedError(_NOT_TEXT)
        if encoding != "utf-8":
            self.metadata = {"encoding": encoding}
        return encoding


def decode(data: bytes, encoding: str | None = None) -> str:
    return Decoder(encoding).text(data)


def _named(declared: str | None, chosen: str | None) -> str | None:
    """Programs declare ASCII, Latin-1 or Unicode whatever they write, so these say little."""
    try:
        b"a".decode(declared or "ascii", "replace")
    except (LookupError, ValueError):
        return chosen
    name = codecs.lookup(declared or "ascii").name
    if name in ("iso8859-1", "cp1252"):
        return chosen or "cp1252"
    return chosen if name.startswith(("ascii", "utf", "unicode", "raw")) else name


def _chunks(stream: io.BufferedReader) -> Iterator[bytes]:
    # Reading ahead refuses a file that expands too much before any of it is parsed.
    ahead = 0 if isinstance(stream.raw, io.FileIO) else limits.EXPANSION_FREE_BYTES
    waiting, size = [], 0
    while chunk := stream.read(_CHUNK_BYTES):
        if b"\0" not in chunk:  # end between characters; UTF-16 does so already
            chunk += stream.readline(_CHUNK_BYTES)
        waiting.append(chunk)
        if (size := size + len(chunk)) > ahead:
            yield from waiting
            waiting.clear()
    yield from waiting
