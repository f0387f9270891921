"""A document as words, each with its sentence and its place among the quotation marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tellings.core.documents import Document
from tellings.text.sentences import split_sentences

OUTSIDE, INSIDE, OPENS, CLOSES = range(4)

_TOKEN = re.compile(r"['’]s\b|(?:[A-Z]\.)++(?!\w)|@?\w++(?:(?:[&-]|['’](?!s\b))\w++)*+|\S")
_SINGLE_OPENER = re.compile(r"(?<!\S)['‘][A-Z]")
# The Hill's pages repeat a name in full, then list headlines up to the word MORE.
_LINK_END = re.compile(r" MORE\b")
_LINK_START = re.compile(
    r"\b([A-Z][\w'’-]{1,24}+)(?: Jr\.)? (?=(?:[A-Z(]\S{0,24}+ ){1,4}?\1[^\sa-z)])"
)
_LINK_CHARACTERS = 600


@dataclass(slots=True)
class SentenceTokens:
    """`first` and `last` bound its tokens as a slice does. `line` numbers its paragraph."""

    start: int
    end: int
    first: int
    last: int
    passage: int
    line: int


@dataclass(slots=True)
class Tokens:
    words: list[str] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    quoting: list[int] = field(default_factory=list)
    sentences: list[SentenceTokens] = field(default_factory=list)

    def end(self, index: int) -> int:
        return self.starts[index] + len(self.words[index])


def tokenise(document: Document, language: str = "en") -> Tokens:
    text = _without_links(document.text)
    single = len(_SINGLE_OPENER.findall(text)) > sum(map(text.count, '"“”'))
    marks = "'‘’" if single else '"“”„«»'
    tokens, line, inside, previous = Tokens(), 0, False, 0
    for passage, start, end in sentences_of(document, language):
        if "\n" in text[previous:start]:
            line, inside = line + 1, False
        first, previous = len(tokens.words), end
        for found in _TOKEN.finditer(text, start, end):
            state = INSIDE if inside else OUTSIDE
            if found[0] in marks:
                state = _mark(text, found.start(), inside, single)
                inside = state in (OPENS, INSIDE)
            tokens.words.append(found[0])
            tokens.starts.append(found.start())
            tokens.quoting.append(state)
        tokens.sentences.append(SentenceTokens(start, end, first, len(tokens.words), passage, line))
    return tokens


def sentences_of(document: Document, language: str) -> Iterator[tuple[int, int, int]]:
    """Each sentence's passage, start and end."""
    for passage, span in enumerate(document.spans):
        for start, end in split_sentences(document.text[span.start : span.end], language):
            yield passage, span.start + start, span.start + end


def _mark(text: str, at: int, inside: bool, single: bool) -> int:
    mark, before, after = text[at], text[at - 1 : at] or "\n", text[at + 1 : at + 2] or "\n"
    if single and before == "s" and after == " ":  # the workers' union
        return INSIDE if inside else OUTSIDE
    if mark in "„«‘" or (mark == "“" and not after.isspace()):
        return OPENS
    if mark in "”»’":
        return CLOSES
    if before.isspace() != after.isspace():
        return OPENS if before.isspace() else CLOSES
    return CLOSES if inside or before in ".?!" else OPENS


def _without_links(text: str) -> str:
    """The text with inserted link text blanked out, so that offsets hold."""
    pieces, done = [], 0
    for end in _LINK_END.finditer(text):
        earliest = max(done, end.start() - _LINK_CHARACTERS)
        earliest = max(earliest, text.rfind("\n", earliest, end.start()))
        if start := _LINK_START.search(text, earliest, end.start()):
            pieces += [text[done : start.end()], " " * (end.end() - start.end())]
            done = end.end()
    return "".join([*pieces, text[done:]])
