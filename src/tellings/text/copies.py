"""Near-copies, such as one wire story in ten papers.

Merging two sentences that disagree would hide a dispute, so copies may differ only in case,
punctuation, spelling, words that carry no claim, and a phrase such as "on the route" that one
of them leaves out. A word is never taken for another: "left" and "right" are as alike as synonyms.
"""

import re
import unicodedata
from collections.abc import Sequence

from tellings.text.language import word_set
from tellings.text.lexicon import NEGATIONS, SMALL_NUMBERS, TENS

# A number keeps its sign, separators and unit: 1.5 is not 15, nor $5 £5.
_TOKEN = re.compile(r"(?<!\w)[-−+]?\d+(?:[.,:/]\d+)*|\w+|[%$£€¥<>?]")
_DATELINE = re.compile(
    r"[A-Z][A-Z .'-]{2,30}(?:, [\w. ]{2,20})?\s?\([\w ]{2,25}\) ?(?:[—–]|--| - )"
)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_EMPTY = frozenset({"a", "an", "the", "that", "also"})
_CONTRACTIONS = {"can't": "can not", "cannot": "can not", "won't": "will not", "n't": " not"}
_SAME = {**_CONTRACTIONS, "per cent": "%", "percent": "%", "&": " and ", "says": "said"}
_VARIANT = re.compile(r"\b(?:can't|cannot|won't|per ?cent|says)\b|n't\b|&")
_BRITISH = (
    (re.compile(r"(?<=\w{3})our(?=s?$|ed$|ing$)"), "or"),
    (re.compile(r"(?<=\w{4})is(?=e[sd]?$|ing$|ations?$)"), "iz"),
    (re.compile(r"(?<=\w{2}t)re(?=s?$)"), "er"),
    (re.compile(r"(?<=\w{3}e)ll(?=ed$|ing$)"), "l"),
    (re.compile(r"(?<=fen)ce(?=s?$)"), "se"),
)
_PREPOSITIONS = frozenset({"in", "on", "at", "of", "from", "across", "along", "through"})
_PHRASE_WORDS = 3  # after the preposition
_LEAST_WORDS = 5  # in the shorter text
_MOST_RIVALS = 40  # groups that a text is compared with
_DECISIVE = word_set(
    """only all some most few many any part dozen dozens hundred hundreds thousand thousands million
    millions billion half first second third last least more less over under error vain theory jest
    doubt paper is are was were be been has have had will would could may might and but or if"""
).union(NEGATIONS, SMALL_NUMBERS[1:13], TENS)

WordSequence = tuple[str, ...]


def group_copies(texts: Sequence[str]) -> list[list[int]]:
    """Every index in exactly one group. Groups and their members are in order of appearance."""
    groups: list[list[int]] = []
    known: dict[WordSequence, list[int]] = {}
    rivals: dict[WordSequence, list[list[WordSequence]]] = {}
    spellings: dict[str, str] = {}
    for index, text in enumerate(texts):
        wording, fixed = _wording(text, spellings)
        if wording not in known:
            alike = rivals.setdefault(fixed, [])
            # Every member must agree, or "at dawn" and "at dusk" would meet in a text with neither.
            same = (g for g in alike[-_MOST_RIVALS:] if all(_abridges(wording, w) for w in g))
            if group := next(same, None):
                known[wording] = known[group[0]]
                group.append(wording)
            else:
                groups.append(known.setdefault(wording, []))
                alike.append([wording])
        known[wording].append(index)
    return groups


def _abridges(one: WordSequence, other: WordSequence) -> bool:
    """Whether one is the other with a single short phrase left out."""
    short, long = sorted((one, other), key=len)
    extra = len(long) - len(short)
    if len(short) < _LEAST_WORDS or not 2 <= extra <= 1 + _PHRASE_WORDS:
        return False
    at = next((n for n, word in enumerate(short) if word != long[n]), len(short))
    return long[at] in _PREPOSITIONS and long[at + extra :] == short[at:]


def _wording(text: str, spellings: dict[str, str]) -> tuple[WordSequence, WordSequence]:
    """The words that count, and those of them that no copy may lack: names, numbers, negations."""
    plain = unicodedata.normalize("NFC", text).replace("’", "'")
    if dateline := _DATELINE.match(plain):
        plain = plain[dateline.end() :]
    plain = _VARIANT.sub(lambda found: _SAME[found[0]], _THOUSANDS.sub("", plain))
    words, fixed = [], []
    for position, token in enumerate(_TOKEN.findall(plain)):
        if token not in spellings:
            spellings[token] = _spelling(token)
        # The A of "Plan A" is a name.
        word = token if token == "A" and position else spellings[token]
        if word not in _EMPTY:
            words.append(word)
            if len(words) == 1 or word in _DECISIVE or not (token.islower() and token.isalpha()):
                fixed.append(word)
    return tuple(words) or (text,), tuple(fixed)


def _spelling(token: str) -> str:
    if token.islower() and len(token) > 4:
        for pattern, american in _BRITISH:
            token = pattern.sub(american, token)
    return token.casefold()
