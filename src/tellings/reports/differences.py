"""Which words of a disputed quote differ from the other sides' words."""

import re
from collections.abc import Callable, Sequence

from tellings.attribution.words import DENYING, REJECTING
from tellings.core.documents import Document, Span
from tellings.reports.view import Run
from tellings.text.lexicon import MONTHS, WEEKDAYS, is_negated, is_number
from tellings.text.stemming import stem

MOST_PHRASES = 2
_WORD = re.compile(r"\d+(?:[.,:]\d+)*(?:\s?[ap]\.m\.|\w+)?|\w+(?:['’]\w+)?")
_TIMES = frozenset(
    (
        *MONTHS,
        *WEEKDAYS,
        *("yesterday", "today", "dawn", "morning", "noon", "midday", "afternoon", "dusk"),
        *("evening", "night", "midnight", "before", "after"),
    )
)
_DENIALS = DENYING | REJECTING | {"false", "falsely", "baseless", "unfounded", "debunked"}
_TELLING: dict[str, Callable[[str], bool]] = {
    "number": is_number,
    "time": lambda word: is_number(word) or word in _TIMES,
    "negation": lambda word: denies(word),
}
_SMALL = re.compile(
    r"an?|the|and|or|but|of|to|in|on|at|by|for|from|with|as|into|that|this|these|those|it|its|s?he"
    r"|they|his|her|their|is|are|was|were|be|been|ha[sd]|have|do|does|did|said|says|who|which|when"
)
_BRIDGE = re.compile(rf"[- ](?:(?:{_SMALL.pattern})[- ]){{0,2}}")


def mark_differences(text: str, others: Sequence[str], kind: str) -> tuple[Run, ...]:
    """Mark what the quote asserts in words that no other side uses, leaving out who says it.

    A dispute over a number, a time or a negation marks only such words, if it has any. The side
    that a negation denies is left unmarked, since its other words are beside the point.
    """
    theirs = {_term(word) for other in others for word in _WORD.findall(other)}
    claims = _claims(text)
    differing = [
        word
        for word in _WORD.finditer(text)
        if _term(word[0]) not in theirs and not _SMALL.fullmatch(word[0].lower())
    ]
    differing = [word for word in differing if any(word.start() in c for c in claims)] or differing
    if tells := _TELLING.get(kind):
        telling = [word for word in differing if tells(word[0].lower())]
        differing = telling if telling or kind == "negation" else differing
    return _runs(text, _phrases(text, differing))


def denies(text: str) -> bool:
    """Whether it negates a claim, or tells of one in order to reject it."""
    return is_negated(text) or not _DENIALS.isdisjoint(_WORD.findall(text.lower()))


def _claims(text: str) -> list[range]:
    """Read from the quote alone, since a saved report may outlive its documents."""
    from tellings.attribution.speakers import attribute  # It loads numpy.

    alone = Document("", "", text, (Span(0, len(text)),), {})
    speech = [said.attribution for said in attribute([alone]).within(alone, 0, len(text))]
    return [range(*s.claim) if s.polarity == "asserted" else range(len(text)) for s in speech]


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


def _term(word: str) -> str:
    word = word.lower()
    if word[0].isdigit():
        return re.sub(r"[,\s]|\.(?!\d)", "", word)
    return stem(word.replace("’", "'"))
