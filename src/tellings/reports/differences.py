"""Which words of a disputed quote differ from the other sides' words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_WORD = re.compile(r"\d+(?:[.,:]\d+)*(?:\s?[ap]\.m\.|\w+)?|\w+(?:['’]\w+)?")
_NUMBER = re.compile(
    r"\d.*|(?:thir|four|fif|six|seven|eigh|nine)t?(?:een|y)|twenty|forty|one|two|three|four|five"
    r"|six|seven|eight|nine|ten|eleven|twelve|(?:dozen|hundred|thousand|[mb]illion)s?|half|twice"
)
_TIME = re.compile(
    _NUMBER.pattern + r"|(?:mon|tues|wednes|thurs|fri|satur|sun|yester|mid|to)day|january|february"
    r"|march|april|may|june|july|august|september|october|november|december|noon|midnight|dawn"
    r"|dusk|morning|afternoon|evening|night|before|after"
)
_NEGATION = re.compile(
    r"no|not|never|none|nobody|nothing|neither|nor|without|cannot|\w+n['’]t|den(?:y|ied|ies)"
)
_TELLING = {"number": _NUMBER, "time": _TIME, "negation": _NEGATION}
_SMALL = re.compile(
    r"an?|the|and|or|but|of|to|in|on|at|by|for|from|with|as|into|that|this|these|those|it|its|s?he"
    r"|they|his|her|their|is|are|was|were|be|been|ha[sd]|have|do|does|did|said|says|who|which|when"
)


class Run(NamedTuple):
    """A stretch of a quote. A quote's runs join to give its whole text."""

    text: str
    marked: bool


def mark_differences(text: str, others: Sequence[str], kind: str) -> tuple[Run, ...]:
    """Mark the words that no other side uses, or only the numbers, times or negations among them
    if that is the dispute's kind."""
    theirs = {_stem(word) for other in others for word in _WORD.findall(other)}
    words = list(_WORD.finditer(text))
    differing = [
        index
        for index, word in enumerate(words)
        if _stem(word[0]) not in theirs and not _SMALL.fullmatch(word[0].lower())
    ]
    if pattern := _TELLING.get(kind):
        differing = [i for i in differing if pattern.fullmatch(words[i][0].lower())] or differing
    spans: list[tuple[int, int]] = []
    for index in differing:
        start, end = words[index].span()
        if spans and text[spans[-1][1] : start] in (" ", "-"):
            start = spans.pop()[0]
        spans.append((start, end))
    return _runs(text, spans)


def _runs(text: str, spans: Sequence[tuple[int, int]]) -> tuple[Run, ...]:
    runs, position = [], 0
    for start, end in spans:
        runs += [Run(text[position:start], False), Run(text[start:end], True)]
        position = end
    runs.append(Run(text[position:], False))
    return tuple(run for run in runs if run.text)


def _stem(word: str) -> str:
    word = word.lower()
    if word[0].isdigit():
        return re.sub(r"[,\s]|\.(?!\d)", "", word)
    return re.sub(r"(?<=\w{3})(?:['’]s|ing|e[ds]|[es])$", "", word)
