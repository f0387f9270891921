"""Whether a contradiction can be pointed to in the words, and of what kind it is.

An inference model finds contradictions between long sentences that merely share a subject. A
dispute is reported only where the differing values, the negation or the changed words bear on
something that both sentences say.
"""

import re

from tellings.accounts.statements import Statement, content_words, stem
from tellings.text.speech import gives_cause, negated_clauses
from tellings.text.values.ranges import TIMES, Value, clashes

_SHORT = 8  # content words
_ORDER = re.compile(r"\b(?:before|after(?:wards)?|then|until)\b")


def shared_words(a: Statement, b: Statement) -> float:
    ours, theirs = set(a.stems), set(b.stems)
    return float(len(ours & theirs) / max((len(ours) * len(theirs)) ** 0.5, 1.0))


def grounded_kind(a: Statement, b: Statement, contradiction: float) -> str | None:
    """number, time, cause, negation or who, or None where the words show no common point."""
    shared, short = shared_words(a, b), max(len(a.stems), len(b.stems)) <= _SHORT
    for ours, theirs in clashes(a.values, b.values):
        beside = _beside(a, ours) & _beside(b, theirs)
        if shared >= (0.35 if beside or short else 0.6) or (short and contradiction >= 0.95):
            return "time" if ours.measure in TIMES else "number"
    if gives_cause(a.text) and gives_cause(b.text) and shared >= 0.15 and contradiction >= 0.9:
        return "cause"
    if shared >= 0.3 and _negates(a, b) != _negates(b, a):
        return "negation"
    ours_, theirs_ = set(a.stems), set(b.stems)
    held = len(ours_ & theirs_) / max(min(len(ours_), len(theirs_)), 1)
    plain = (
        shared >= 0.6
        or (held >= 0.6 and contradiction >= 0.9)
        or (
            shared >= 0.4 and max(len(a.stems), len(b.stems)) <= _SHORT + 3 and contradiction >= 0.8
        )
        or (shared >= 0.4 and short)
        or (shared >= 0.25 and short and contradiction >= 0.97)
    )
    if not plain:
        return None
    if _ORDER.search(a.text) and _ORDER.search(b.text):
        return "time"
    return "who" if _has_own_actor(a, b) and _has_own_actor(b, a) else "negation"


def _beside(statement: Statement, value: Value) -> set[str]:
    before = content_words(statement.text[: value.start])[-3:]
    after = content_words(statement.text[value.end :])[:2]
    return set(map(stem, before + after))


def _negates(own: Statement, other: Statement) -> bool:
    """Whether something that a sentence negates is largely what the other speaks of."""
    for clause in negated_clauses(own.text):
        scope = [s for s in map(stem, content_words(clause)) if s in own.stems][:6]
        if scope and sum(word in other.stems for word in scope) >= 0.4 * len(scope):
            return True
    return False


def _has_own_actor(own: Statement, other: Statement) -> bool:
    """Whether a sentence has a doer of its own: before the words that they share, or after "by"."""
    unshared = [word not in other.stems for word in own.stems]
    return unshared[0] or (unshared[-1] and re.search(r"\bby\b", own.text) is not None)
