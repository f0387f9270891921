"""TREC CAR's CBOR files of paragraphs, pages and outlines (Dietz et al. 2017).

Version 2 has a header and an open-ended array of items. In version 1.5 items simply follow each
other. A "tag" is an array's first element.
"""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import cbor2

from tellings.core import limits
from tellings.core.documents import Document, Heading, Metadata, Span
from tellings.readers.files import Stream
from tellings.readers.options import SkippedError, SourceFile, UnreadableError
from tellings.text.cleaning import storable

_HEADER = re.compile(rb"[\x82\x83]cCAR")
# Without a header: an array, its tag, and then a paragraph's id or a page's name.
_START = re.compile(rb"[\x82\x83]cCAR|\x83\x00[\x40-\x59]|[\x84\x86][\x00\x01][\x60-\x79]")
_OUTLINES, _PARAGRAPHS = 1, 2
_SECTION, _PARAGRAPH, _IMAGE, _LIST_ITEM, _INFOBOX = range(5)
_CHUNK = 1 << 18

_CUT_SHORT = "The CAR file is cut short. Download it again."
_DAMAGED = "The CAR file is damaged, or is not one. Download it again."
_IS_OUTLINES = "It holds CAR outlines, not text. Give it as the OUTLINE, and index the paragraphs."
_IS_PARAGRAPHS = "It holds CAR paragraphs, not outlines. Give the outlines file instead."


def is_car(start: bytes) -> bool:
    return _START.match(start) is not None


def read_car_documents(stream: Stream, file: SourceFile) -> Iterator[Document]:
    """Each paragraph of a paragraphs or pages file, with its own id and its text unchanged."""
    source, found = str(file.path), False
    with _shapes_checked():
        for item in _items(stream, refuse=_OUTLINES):
            if len(item) == 3:
                paragraphs: Any = [(item, {})]
            else:
                paragraphs = _paragraphs(item[3], {"article": storable(item[1])}, ())
            for (_, id, bodies), metadata in paragraphs:
                found = True
                text = storable("".join(b[1] if b[0] == 0 else b[1][4] for b in bodies))
                if end := len(text.rstrip()):
                    span = Span(len(text) - len(text.lstrip()), end)
                    yield Document(_id(id), source, text, (span,), {**metadata, **file.metadata})
    if not found:
        raise SkippedError(_IS_OUTLINES)


def read_car_outlines(stream: Stream) -> Iterator[Heading]:
    """The outline of each page of an outlines or pages file."""
    with _shapes_checked():
        for item in _items(stream, refuse=_PARAGRAPHS):
            if len(item) == 3:
                raise UnreadableError(_IS_PARAGRAPHS)
            yield _heading(_id(item[2]), (storable(item[1]),), item[3])


@contextmanager
def _shapes_checked() -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError, LookupError, AttributeError, cbor2.CBORError) as error:
        if "depth" in str(error):
            reason = f"It is nested deeper than the limit of {limits.NESTING} levels. {_DAMAGED}"
            raise UnreadableError(reason) from None
        raise UnreadableError(_DAMAGED) from None


class _Decoder:
    """Decodes items from a window on the stream, so that no item can outgrow the limit."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._show(b"")

    def _show(self, data: bytes) -> None:
        self._data, self._window = data, io.BytesIO(data)
        self._decoder = cbor2.CBORDecoder(self._window, max_depth=limits.NESTING, read_size=1)

    def _extend(self, start: int) -> bool:
        kept = self._data[start:]
        if len(kept) > limits.RECORD_BYTES:
            size = limits.megabytes(limits.RECORD_BYTES)
            raise UnreadableError(f"An item is larger than the limit of {size}. {_DAMAGED}")
        more = self._stream.read(min(max(_CHUNK, len(kept)), limits.RECORD_BYTES + 1 - len(kept)))
        self._show(kept + more)
        return bool(more)

    def peek(self) -> bytes:
        if self._window.tell() == len(self._data):
            self._extend(len(self._data))
        return self._data[self._window.tell() : self._window.tell() + 1]

    def skip(self) -> None:
        self._window.read(1)

    def item(self) -> Any:
        while True:
            start = self._window.tell()
            try:
                return self._decoder.decode()
            except cbor2.CBORDecodeEOF:
                if not self._extend(start):
                    raise UnreadableError(_CUT_SHORT) from None


def _items(stream: Stream, *, refuse: int) -> Iterator[Any]:
    start = stream.peek(8)
    if not is_car(start):
        raise UnreadableError(_DAMAGED)
    decoder, end = _Decoder(stream), b""
    if _HEADER.match(start):
        if decoder.item()[1][0] == refuse:
            raise SkippedError(_IS_OUTLINES if refuse == _OUTLINES else _IS_PARAGRAPHS)
        if decoder.peek() != b"\x9f":
            raise UnreadableError(_DAMAGED if decoder.peek() else _CUT_SHORT)
        decoder.skip()
        end = b"\xff"
    while decoder.peek() != end:
        yield decoder.item()
    decoder.skip()
    if decoder.peek():
        raise UnreadableError("There is more data after the CAR file's end. Keep CAR files apart.")


def _paragraphs(
    skeleton: Any, page: Metadata, path: tuple[str, ...]
) -> Iterator[tuple[Any, Metadata]]:
    for node in skeleton:
        if node[0] == _SECTION:
            yield from _paragraphs(node[3], page, (*path, storable(node[1])))
        elif node[0] in (_PARAGRAPH, _LIST_ITEM):
            yield node[-1], {**page, "section": " / ".join(path)} if path else page
        elif node[0] not in (_IMAGE, _INFOBOX):
            raise ValueError(node[0])


def _heading(id: str, path: tuple[str, ...], skeleton: Any) -> Heading:
    children = (
        _heading(f"{id}/{_id(node[2])}", (*path, storable(node[1])), node[3])
        for node in skeleton
        if node[0] == _SECTION
    )
    return Heading(id, path, tuple(children))


def _id(value: bytes) -> str:
    return storable(value.decode())
