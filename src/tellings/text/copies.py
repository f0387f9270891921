"""Near-copies, such as one wire story in ten papers.

Merging two sentences that disagree would hide a dispute, so copies may differ only in case,
punctuation, spelling and words that carry no claim.
"""

import re
import unicodedata
from collections.abc import Sequence

# A number keeps its sign, separators and unit: 1.5 is not 15, nor $5 £5.
_TOKEN = re.compile(r"(?<!\w)[-−+]?\d+(?:[.,:/]\d+)*|\w+|[%$£€¥<>?]")
_DATELINE = re.compile(
    r"[A-Z][A-Z .'-]{2,30}(?:, [\w. ]{2,20})?(?: ?\([\w ]{2,25}\))? ?(?:[—–]|--| - )"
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


def group_copies(texts: Sequence[str]) -> list[list[int]]:
    """Every index in exactly one group. Groups and their members are in order of appearance."""
    groups: dict[tuple[str, ...], list[int]] = {}
    spellings: dict[str, str] = {}
    for index, text in enumerate(texts):
        groups.setdefault(_wording(text, spellings) or (text,), []).append(index)
    return list(groups.values())


def _wording(text: str, spellings: dict[str, str]) -> tuple[str, ...]:
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    if dateline := _DATELINE.match(text):
        text = text[dateline.end() :] if "(" in dateline[0] else text
    text = _VARIANT.sub(lambda found: _SAME[found[0]], _THOUSANDS.sub("", text))
    tokens = _TOKEN.findall(text)
    for position, token in enumerate(tokens):
        if token not in spellings:
            spellings[token] = _spelling(token)
        # The A of "Plan A" is a name.
        tokens[position] = token if token == "A" and position else spellings[token]
    return tuple(token for token in tokens if token not in _EMPTY)


def _spelling(token: str) -> str:
    if token.islower() and len(token) > 4:
        for pattern, american in _BRITISH:
            token = pattern.sub(american, token)
    return token.casefold()
