"""Which words of a disputed quote differ from the other sides' words."""

import re
from collections.abc import Callable, Sequence

from tellings.reports.view import Run
from tellings.text.lexicon import is_negated
from tellings.text.speech import assertion, is_denial

MOST_PHRASES = 2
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
_TELLING: dict[str, Callable[[str], object]] = {
    "number": _NUMBER.fullmatch,
    "time": _TIME.fullmatch,
    "negation": lambda word: is_negated(word) or is_denial(word),
}
_SMALL = re.compile(
    r"an?|the|and|or|but|of|to|in|on|at|by|for|from|with|as|into|that|this|these|those|it|its|s?he"
    r"|they|his|her|their|is|are|was|were|be|been|ha[sd]|have|do|does|did|said|says|who|which|when"
)
_BRIDGE = re.compile(rf"-| (?:(?:{_SMALL.pattern}) ){{0,2}}")


def mark_differences(text: str, others: Sequence[str], kind: str) -> tuple[Run, ...]:
    """Mark what the quote asserts in words that no other side uses, leaving out who says it.

    A dispute over a number, a time or a negation marks only such words, if it has any.
    """
    theirs = {_stem(word) for other in others for word in _WORD.findall(other)}
    asserted = set(_WORD.findall(assertion(text).lower()))
    differing = [
        word
        for word in _WORD.finditer(text)
        if _stem(word[0]) not in theirs and not _SMALL.fullmatch(word[0].lower())
    ]
    differing = [word for word in differing if word[0].lower() in asserted] or differing
    if tells := _TELLING.get(kind):
        differing = [word for word in differing if tells(word[0].lower())] or differing
    return _runs(text, _phrases(text, differing))


def _phrases(text: str, words: Sequence[re.Match[str]]) -> list[tuple[int, int]]:
    """Words joined across the small ones between them. Marking everything would show nothing."""
    spans: list[tuple[int, int]] = []
    for word in words:
        start, end = word.span()
        if spans and _BRIDGE.fullmatch(text, spans[-1][1], start):
            start = spans.pop()[0]
        spans.append((start, end))
    return sorted(sorted(spans, key=lambda span: span[0] - span[1])[:MOST_PHRASES])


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
