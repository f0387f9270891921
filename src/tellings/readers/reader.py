"""Reading source files into documents."""

from collections.abc import Iterator
from functools import partial
from typing import Self

from tellings.core import limits
from tellings.core.documents import Document, Problem
from tellings.readers.files import Stream, opened
from tellings.readers.formats import format_of
from tellings.readers.options import ReadOptions, SkippedError, SourceFile, UnreadableError
from tellings.readers.parsing import BINARY, parse
from tellings.readers.worker import Worker

__all__ = ["READER_VERSION", "ReadOptions", "Reader", "SkippedError", "UnreadableError"]

# Raise it when the same file would give other text, passages or metadata.
READER_VERSION = 3

# Other people's parsers, which a damaged file can crash or keep busy for ever.
_ISOLATED = BINARY | {"zip", "html", "markdown", "subtitles", "debates", "mail", "mbox"}


class Reader:
    """Reads files one at a time. Use it in a `with` block, which ends its parser process."""

    def __init__(self, options: ReadOptions | None = None) -> None:
        self._options = options or ReadOptions()
        self._worker = Worker()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.close()

    def read(self, file: SourceFile) -> Iterator[Document | Problem]:
        """The file's documents, and a Problem for each record or attachment that was not read.

        Raises UnreadableError where the whole file fails, perhaps after some documents, and its
        subclass SkippedError where the file is empty or of another kind.
        """
        if file.is_catalogue:
            return
        with opened(file.path) as stream:
            format = format_of(file.name, stream.peek(1))
            read = self._worker.read if format in _ISOLATED else partial(_here, stream)
            problems = 0
            for item in read(format, file, self._options):
                if type(item) is not Problem or (problems := problems + 1) <= limits.PROBLEMS:
                    yield item
        if problems > limits.PROBLEMS:
            more = problems - limits.PROBLEMS
            yield Problem(str(file.path), f"{more:,} more of its parts were not read.")


def _here(
    stream: Stream, format: str, file: SourceFile, options: ReadOptions
) -> Iterator[Document | Problem]:
    try:
        yield from parse(format, stream, file, options)
    except MemoryError:
        raise UnreadableError("There is not enough memory to read it. Split it.") from None
