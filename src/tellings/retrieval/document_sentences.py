"""Sentences that know their place in a document."""

import re
from dataclasses import dataclass

from tellings.core.documents import Passage
from tellings.core.results import Copy
from tellings.text.sentences import split_sentences

_FINISHED = re.compile(r"""[.!?…。！？؟।]["'”’»)\]]*(\[\d+\])*$""")
_SHORTEST = 12  # characters
_LONGEST_HEADING = 140


@dataclass(frozen=True, slots=True)
class Sentence:
    """`start:end` of a document. `origin` is that document's id, or its wire original's."""

    passage: Passage
    start: int
    end: int
    origin: str
    copies: tuple[Copy, ...] = ()

    @property
    def text(self) -> str:
        return self.passage.document.text[self.start : self.end]

    @property
    def document(self) -> str:
        return self.passage.document.id

    @property
    def date(self) -> str | None:
        return self.passage.metadata.get("date")


def sentences_of(passage: Passage, language: str) -> list[Sentence]:
    """A passage's sentences. A headline, a byline or a caption has none."""
    text, offset, document = passage.text, passage.span.start, passage.document
    is_title = text.strip() == document.metadata.get("title")
    unfinished = len(text) <= _LONGEST_HEADING and not _FINISHED.search(text.strip())
    if (is_title or unfinished) and len(document.spans) > 1 and _has_prose(passage):
        return []
    return [
        Sentence(passage, offset + start, offset + end, document.id)
        for start, end in split_sentences(text, language)
        if end - start >= _SHORTEST
    ]


def every_sentence(passage: Passage, language: str) -> list[Sentence]:
    """Headings and the shortest too, so that nothing is left out from between two."""
    start = passage.span.start
    return [
        Sentence(passage, start + a, start + b, passage.document.id)
        for a, b in split_sentences(passage.text, language)
    ]


def _has_prose(passage: Passage) -> bool:
    """Notes and captions with no full stops at all are still worth reading."""
    nearby = passage.document.spans[max(0, passage.index - 8) : passage.index + 9]
    text = passage.document.text
    ends = (text[max(span.start, span.end - 12) : span.end].rstrip() for span in nearby)
    return any(_FINISHED.search(end) for end in ends)
