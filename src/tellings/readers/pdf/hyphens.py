"""Whether a hyphen at the end of a line belongs to the word."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from itertools import pairwise

from tellings.readers.pdf.layout import SOFT_HYPHEN
from tellings.readers.structure.unwrapping import joint

_WORD = re.compile(r"\w+(?:-\w+)*")
_HEAD = re.compile(r"[\w-]{1,60}(?=[-‐]$)")
_COMMON = 500  # uses in the word list's corpus; rarer entries are often parts of names
_ENOUGH_LINES = 150  # to tell that a document does not divide words
_CLOSED_COMPOUNDS = ("de", "nl")
_CLASHING_VOWELS = frozenset(
    ["aa", "ae", "ai", "au", "ee", "ei", "eu", "ie", "oe", "oi", "oo", "ou"]
)


class Hyphens:
    """Asks the document itself how it spells a word, and then a word list."""

    def __init__(self, lines: Sequence[str], language: str) -> None:
        self._lines, self._language = lines, language
        self._written: set[str] = set()
        broken = False
        for line in lines:
            words = _WORD.findall(line.lower())
            ends_broken = line.endswith(("-", "‐", SOFT_HYPHEN))
            self._written.update(words[broken : len(words) - ends_broken])
            broken = ends_broken

    def join(self, line: str, following: str) -> str:
        """The line as it should stand before `following`, with any space."""
        if line.endswith(SOFT_HYPHEN):
            return line[:-1]
        head, tail = _HEAD.search(line[-62:]), _WORD.match(following)
        between = joint(line.replace("‐", "-"), following)
        if head and tail and (not between or f"{head[0]}{tail[0]}".lower() in self._written):
            return line if self._keeps(head[0], tail[0]) else line[:-1]
        return line + between

    def _keeps(self, head: str, tail: str) -> bool:
        if f"{head}-{tail}".lower() in self._written:
            return True
        if f"{head}{tail}".lower() in self._written:
            return not (head[-1].isalpha() and tail[0].isalpha())
        if (
            not (head[-1].isalpha() and tail[0].isalpha())
            or head[-1].isupper() != tail[0].isupper()
        ):
            return True
        name = head.istitle() and len(tail) <= 3 and tail not in ("led", "run", "era", "old", "up")
        head, tail = head.rpartition("-")[2].lower(), tail.partition("-")[0].lower()
        if not self._divides_words:
            return True
        if self._language in _CLOSED_COMPOUNDS:
            return self._language == "nl" and head[-1] + tail[0] in _CLASHING_VOWELS
        uses = word_list(self._language)
        if head + tail in uses or name:  # Staple-ton
            return False
        head_is_word = head in uses or head in self._written
        tail_is_word = tail in self._written or uses.get(tail, 0) >= _COMMON
        ending = len(tail) <= 2 and tail not in ("up", "in", "on", "to", "of")
        return head_is_word and tail_is_word and not (ending or tail == "ing")

    @cached_property
    def _divides_words(self) -> bool:
        """False for a long document in which no line ends with part of a word."""
        if len(self._lines) < _ENOUGH_LINES:
            return True
        uses = word_list(self._language)
        for line, following in pairwise(self._lines):
            if line.endswith(("-", "‐")) and (tail := _WORD.match(following)):
                parts = re.split(r"\W", line[:-1].lower())[-1], tail[0].lower()
                if "".join(parts) in uses and not all(part in uses for part in parts):
                    return True
        return False


@cache
def word_list(language: str) -> Mapping[str, int]:
    from spellchecker import SpellChecker

    words: Mapping[str, int] = SpellChecker(language=language).word_frequency.dictionary
    return words
