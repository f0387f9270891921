"""Glyphs for which a font names no letters. Within words they are ligatures, as a rule."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import product

from tellings.readers.pdf.hyphens import word_list

_FIRST, _COUNT = 0xF0000, 0xFFF0  # a plane for private use
STAND_IN = re.compile("[\U000f0000-\U000fffef]")
_WORD = re.compile("(?:[^\\W\\d_]|[\U000f0000-\U000fffef]){1,40}")
MISNAMED = re.compile(
    r"(?<![^\s(“])(?:[A-Z]?[a-z]++)?(?P<sign>[0-9A-Z!#-&*+:-@\[-^{-~])(?<![\s(“][A-Z])[a-z]{2,}+(?!\w)"
)
_USUAL = ("fi", "fl", "ff", "ffi", "ffl")
_RARE = ("ti", "tt", "ft", "tti", "tf", "Th", "st", "ct", "fj", "fb", "fh", "fk")
_TELLING = 3  # known letters in a word; with fewer, some ligature fits by chance
_LIKELIER = 20  # times as common, for "first" to be taken over a rival that is also a word


def stand_in(character: str, shape: float) -> str:
    """One character for each such glyph, told apart by its code and its width over its height."""
    return chr(_FIRST + (ord(character) * 1009 + round(shape * 1000)) % _COUNT)


class Ligatures:
    """Learns each glyph's letters from the words of the document in which only one choice fits."""

    def __init__(self, lines: Iterable[str], language: str) -> None:
        marked = (line for line in lines if not line.isascii() and STAND_IN.search(line))
        found = {word for line in marked for word in _WORD.findall(line) if STAND_IN.search(word)}
        words = {word for word in found if STAND_IN.sub("", word)}
        self._uses: Mapping[str, int] = word_list(language) if words else {}
        self._fits = {word: self._fitting(word) for word in words}
        self._proven: dict[str, set[str]] = defaultdict(set)
        seen, fitted = Counter[str](), Counter[str]()
        for word, fits in self._fits.items():
            glyphs = STAND_IN.findall(word)
            seen.update(glyphs)
            fitted.update(glyphs if fits else [])
            if len(fits) == 1 and len(word) - len(glyphs) >= _TELLING:
                for glyph, letters in zip(glyphs, fits[0], strict=True):
                    self._proven[glyph].add(letters)
        # An accented letter may lack its code too, and then few of its words fit.
        self._ligatures = {glyph for glyph in seen if 2 * fitted[glyph] >= seen[glyph]}

    def restore(self, line: str) -> str:
        """The line with its ligatures spelled out, and U+FFFD where the letters stay in doubt."""
        if line.isascii() or not STAND_IN.search(line):
            return line
        if STAND_IN.match(line) and line[1:2] == " " and line[2:3].isalpha():
            line = "•" + line[1:]  # a list's own sign
        return STAND_IN.sub("\ufffd", _WORD.sub(lambda word: self._restored(word[0]), line))

    def _fitting(self, word: str) -> list[tuple[str, ...]]:
        count = len(STAND_IN.findall(word))
        choices = product(_USUAL + _RARE, repeat=count) if count < 3 else ()
        return [letters for letters in choices if _spelled(word, letters).lower() in self._uses]

    def _restored(self, word: str) -> str:
        glyphs = STAND_IN.findall(word)
        if word not in self._fits or not self._ligatures.issuperset(glyphs):
            return word
        proven = [self._proven[glyph] for glyph in glyphs]
        fits = self._fits[word]
        if not fits:  # a name, or the half of a divided word
            sure = all(len(letters) == 1 for letters in proven)
            return _spelled(word, tuple(map(min, proven))) if sure else word
        agreed = [fit for fit in fits if all(one in p for p, one in zip(proven, fit, strict=True))]
        known = len(word) - len(glyphs)
        usual = [fit for fit in fits if set(fit) <= set(_USUAL) and known > 1]
        if not (fits := agreed or usual or (fits if known >= _TELLING else [])):
            return word
        uses = {(text := _spelled(word, fit)): self._uses[text.lower()] for fit in fits}
        best, *rivals = sorted(uses, key=lambda text: -uses[text])
        return word if rivals and uses[best] < _LIKELIER * uses[rivals[0]] else best


def misnamed_ligatures(text: str, language: str) -> dict[str, str]:
    """The true spelling of words such as "informa5on", in which a font calls a ligature a sign.

    macOS prints Calibri so. A sign is taken for one if that mends most of its words, and two.
    """
    words: dict[str, set[str]] = defaultdict(set)
    for found in MISNAMED.finditer(text):
        words[found["sign"]].add(found[0])
    spellings: dict[str, str] = {}
    for sign, group in words.items():
        inner = [word for word in group if len(word) > _TELLING + 1 and word[0] != sign]
        for letters in _USUAL + _RARE if len(inner) > 1 else ():
            uses = word_list(language)
            fits = {w: w.replace(sign, letters) for w in group if w.lower() not in uses}
            fits = {word: meant for word, meant in fits.items() if meant.lower() in uses}
            if sum(word in fits for word in inner) > max(1, len(inner) / 2):
                spellings = fits | spellings
    return spellings


def _spelled(word: str, letters: tuple[str, ...]) -> str:
    each = iter(letters)
    return STAND_IN.sub(lambda _: next(each), word)
