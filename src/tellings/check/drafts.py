"""A draft from a file or from text, as one document with a passage for each paragraph."""

import os
import re
from pathlib import Path

from tellings.core.documents import Document, Span
from tellings.core.errors import InputError, UsageError
from tellings.readers.options import ReadOptions, SourceFile
from tellings.readers.reader import Reader

CHARACTERS = 100_000  # about 800 sentences, and a quarter of an hour on one core
_PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*\n))*")


def parse_draft(text: str, name: str = "Draft") -> Document:
    """The text itself as a draft for `Library.check`."""
    if len(text) > CHARACTERS:
        raise UsageError(
            f"{name} has more than {CHARACTERS:,} characters, the limit. Check it in parts."
        )
    if not any(character.isalnum() for character in text):
        raise UsageError(f"{name} has no words in it. Give the sentences to check.")
    spans = (Span(p.start(), p.start() + len(p[0].rstrip())) for p in _PARAGRAPH.finditer(text))
    return Document("draft", name, text, tuple(spans))


def as_draft(draft: str | os.PathLike[str] | Document) -> Document:
    if isinstance(draft, Document):
        return parse_draft(draft.text, draft.source)
    if isinstance(draft, str) and not os.path.exists(draft):  # noqa: PTH110 (pathlib's may raise)
        raise InputError(
            f"There is no file {draft[:80]!r}. Check the path, or give text to parse_draft first."
        )
    return read_draft(Path(draft))


def read_draft(path: Path, options: ReadOptions | None = None) -> Document:
    """A part that cannot be read fails the whole, or a draft could pass without being checked."""
    texts, size = [], 0
    with Reader(options) as reader:
        for part in reader.read(SourceFile(path, path.name)):
            if not isinstance(part, Document):
                raise InputError(f"{path}: part of the draft cannot be read. {part.reason}")
            texts.append(part.text)
            if (size := size + len(part.text)) > CHARACTERS:
                break
    try:
        return parse_draft("\n\n".join(texts), str(path.absolute()))
    except UsageError as error:
        raise InputError(str(error)) from None
