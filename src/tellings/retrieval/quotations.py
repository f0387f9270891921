"""Whether some words stand in the library as given, and if not, which come nearest.

Case, spacing, quotation marks, the style of a dash and a closing stop may differ. Nothing else may.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from heapq import nlargest
from typing import NamedTuple
from unicodedata import normalize

from tellings.core.documents import Passage
from tellings.core.errors import UsageError
from tellings.retrieval.document_sentences import Sentence, every_sentence
from tellings.retrieval.queries import terms_query
from tellings.store.protocol import Phrase, Store
from tellings.text.sentences import split_sentences

LONGEST = 2_000  # characters
_PHRASE_WORDS, _HITS, _NEAR_HITS, _FINALISTS = 12, 200, 20, 5
# "200" is not in "1,200", "can" in "can't", nor "violent" in "non-violent".
_TOKEN = re.compile(r"(?:[\w\u0300-\u036f]|(?<=\w)['’‐‑-](?=\w)|(?<=\d)[.,:](?=\d))+|--+|\S")
_ALIKE = str.maketrans("’‐‑–—", "'----")
_MARKS, _STOPS = frozenset("\"'“”‘’„«»`"), frozenset(".,;:…")


class Token(NamedTuple):
    form: str
    start: int
    end: int


class Match(NamedTuple):
    passage: Passage
    start: int
    end: int


def find_quotation(store: Store, text: str) -> tuple[list[Match], list[Sentence]]:
    """A match in each document that has the words, or else the nearest sentences, if any."""
    if len(text) > LONGEST:
        raise UsageError(f"The text is over {LONGEST:,} characters. Verify a sentence at a time.")
    wanted = [token.form for token in _trimmed(_tokens(text))]
    if not any(character.isalnum() for character in text):
        raise UsageError("The text has no words in it. Give the words that you mean to quote.")
    opening = Phrase(" ".join(text.split()[:_PHRASE_WORDS]))
    exact, near = store.search([opening, terms_query(store, text)], _HITS)
    ids = [hit.passage for hit in (*exact, *near[:_NEAR_HITS])]
    found = store.passages(ids)
    passages = [found[id] for id in dict.fromkeys(ids) if id in found]
    matches: dict[str, Match] = {}
    for passage in passages:
        if passage.document.id not in matches and (match := _match(passage, text)):
            matches[passage.document.id] = match
    if matches:
        return list(matches.values()), []
    count = max(1, len(split_sentences(text, store.language)))
    runs = (run for passage in passages for run in _runs(passage, count, store.language))
    best = nlargest(_FINALISTS, runs, key=lambda run: _likeness(wanted, _forms(run)))
    # Letters, which are slower to compare, settle a tie in words.
    spelt = " ".join(wanted)
    return [], max(
        best,
        key=lambda run: (
            _likeness(wanted, _forms(run))[0],
            _likeness(spelt, " ".join(_forms(run))),
        ),
        default=[],
    )


def covering(match: Match, language: str) -> list[Sentence]:
    """The whole sentences that a match lies in. A headline lies in none."""
    document = match.passage.document
    return [
        sentence
        for n, span in enumerate(document.spans)
        if span.start < match.end and match.start < span.end
        for sentence in every_sentence(document.passage(n), language)
        if sentence.start < match.end and match.start < sentence.end
    ]


def places_of(words: str, text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Where the words stand in `start:end` of a text."""
    wanted = [token.form for token in _trimmed(_tokens(words))]
    tokens = _tokens(text[start:end], start)
    forms = [token.form for token in tokens]
    return [
        (tokens[n].start, tokens[n + len(wanted) - 1].end)
        for n, form in enumerate(forms)
        if form == wanted[0] and forms[n : n + len(wanted)] == wanted
    ]


def _tokens(text: str, offset: int = 0) -> list[Token]:
    return [
        Token(_form(found[0]), offset + found.start(), offset + found.end())
        for found in _TOKEN.finditer(text)
        if found[0] not in _MARKS
    ]


def _form(token: str) -> str:
    return "-" if token.startswith("--") else normalize("NFC", token).casefold().translate(_ALIKE)


def _trimmed(tokens: Sequence[Token]) -> Sequence[Token]:
    kept = [n for n, token in enumerate(tokens) if token.form not in _STOPS]
    return tokens[kept[0] : kept[-1] + 1] if kept else []


def _match(passage: Passage, text: str) -> Match | None:
    """The words may run on into the passages on either side, or stand in a heading between."""
    document, span = passage.document, passage.span
    spans, reach = document.spans, len(text)
    before = bisect_right(spans, span.start - reach, key=lambda s: s.start) - 1
    after = bisect_left(spans, span.end + reach, key=lambda s: s.end)
    start = spans[before].start if before >= 0 else 0
    end = spans[after].end if after < len(spans) else len(document.text)
    places = places_of(text, document.text, start, end)
    return Match(passage, *places[0]) if places else None


def _runs(passage: Passage, count: int, language: str) -> Iterator[list[Sentence]]:
    sentences = every_sentence(passage, language)
    for first in range(len(sentences)):
        run = sentences[first : first + count]
        yield [s for s in run if s.start - run[0].start <= LONGEST]


def _forms(run: Sequence[Sentence]) -> list[str]:
    return [token.form for sentence in run for token in _tokens(sentence.text)]


def _likeness(wanted: Sequence[str], found: Sequence[str]) -> tuple[int, float]:
    """How much of what is wanted it has in order, and then how little else."""
    matcher = SequenceMatcher(None, wanted, found, autojunk=False)
    return sum(block.size for block in matcher.get_matching_blocks()), matcher.ratio()
