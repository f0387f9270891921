"""Reading one open file in this process, whatever its format."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from tellings import limits
from tellings.documents import Document, Problem
from tellings.readers.car import read_car_documents
from tellings.readers.composing import Draft, compose, merged
from tellings.readers.files import Stream, read_whole
from tellings.readers.json_records import read_json, read_json_lines
from tellings.readers.options import ReadOptions, SourceFile
from tellings.readers.plain import read_plain
from tellings.readers.table_records import read_rows

Item = Document | Problem


def parse(
    format: str,
    stream: Stream,
    file: SourceFile,
    options: ReadOptions,
    alive: Callable[[], None] = lambda: None,
) -> Iterator[Item]:
    """The file's documents. A slow parser calls `alive` after each page."""
    if format == "jsonl":
        return read_json_lines(stream, file, options)
    if format == "json":
        return read_json(stream, file, options)
    if format == "table":
        return read_rows(stream, file, options)
    if format == "car":
        return read_car_documents(stream, file)
    limit = limits.BINARY_BYTES if format in ("pdf", "docx") else limits.TEXT_BYTES
    draft = _draft(format, read_whole(stream, limit), options.language, alive)
    draft = replace(draft, stated=merged(draft.stated, file.metadata))
    return iter([compose(draft, file.id, str(file.path), options.language)])


def _draft(format: str, data: bytes, language: str, alive: Callable[[], None]) -> Draft:
    return read_plain(data, language)
