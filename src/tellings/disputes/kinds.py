"""What a dispute is about: a number, a time, a cause, who did it, or whether it is so."""

import re

from tellings.judge.statements import Statement
from tellings.text.values.ranges import TIMES, clashes

_CAUSE = re.compile(
    r"\b(?:because|caus(?:e|ed|ing)|blam\w+|due to|result(?:ed)? (?:of|from)|attribut\w+|reason"
    r"|down to|led to|triggered|sparked|prompted|driven by|motiv\w+|died of)\b",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?<=\w )[A-Z]\w+")
_ASKS = {
    "who": "who",
    "time": "when|what time",
    "number": "how (?:many|much)",
    "negation": "did|was|were|is",
}


def kind_of(a: Statement, b: Statement) -> str:
    """Only a label for the reader: it never decides whether there is a dispute."""
    if (a.negated or a.denies) != (b.negated or b.denies) and not (a.values and b.values):
        return "negation"
    for ours, _ in clashes(a.values, b.values):
        return "time" if ours.measure in TIMES else "number"
    if _CAUSE.search(a.claim) and _CAUSE.search(b.claim):
        return "cause"
    ours_, theirs = (set(_NAME.findall(statement.claim)) for statement in (a, b))
    alike = len(a.stems & b.stems) >= len(a.stems ^ b.stems) / 2
    return "who" if ours_ - theirs and theirs - ours_ and alike else "negation"


def kind_asked(question: str) -> str:
    """The kind of the dispute between a question's rival answers."""
    asks = (k for k, words in _ASKS.items() if re.match(rf"\W*(?:{words})\b", question.lower()))
    return next(asks, "cause")
