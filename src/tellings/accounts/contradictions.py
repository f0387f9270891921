"""The dispute test: do two sentences on the same point contradict each other, and how?"""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from tellings.accounts.statements import Statement
from tellings.accounts.updates import figure_was_updated, state_was_updated
from tellings.accounts.values import TIMES, Value, clashes
from tellings.models.runtime import CONTRADICTION, Models
from tellings.text.speech import gives_cause

_NOT_A_FACT = re.compile(
    r"\?|^(?:If|Whether|Imagine|Suppose|Let)\b|\b(?:should|ought to|hope[sd]?)\b"
    r"|\b(?:declin|refus)ed to comment|\brequests? for comment"
)
_SAME_FRAME = 0.7  # shared words, at which differing values need no second opinion
_WORTH_A_SECOND_LOOK = 0.3
_CONTRADICTS, _SURELY_CONTRADICTS = 0.7, 0.9


class Clash(NamedTuple):
    """`clarity` runs from 0 to about 2: how sure the contradiction is, and how plainly on one point."""

    kind: str
    clarity: float


def states_a_fact(statement: Statement) -> bool:
    return len(statement.stems) >= 2 and not _NOT_A_FACT.search(statement.text)


def shared_words(a: Statement, b: Statement) -> float:
    ours, theirs = set(a.stems), set(b.stems)
    return len(ours & theirs) / max(float(np.sqrt(len(ours) * len(theirs))), 1.0)


def may_clash(a: Statement, b: Statement) -> bool:
    """All that can be ruled out without a model: updates, other occasions, the same words."""
    differing = clashes(a.values, b.values)
    if any(figure_was_updated(a, ours, b, theirs) for ours, theirs in differing):
        return False
    if not differing:
        same = a.stems == b.stems and a.negated == b.negated and bool(a.values and b.values)
        return not same and not state_was_updated(a, b)
    days = [pair for pair in differing if pair[0].measure in TIMES - {"clock"}]
    if any(ours.measure == "weekday" for ours, _ in days) and _days_apart(a, b) > 21:
        return False
    if days and state_was_updated(a, b):
        return False
    # Different figures for different days do not clash.
    return not (days and any(ours.measure not in TIMES for ours, _ in differing))


def judge_pairs(models: Models, pairs: Sequence[tuple[Statement, Statement]]) -> list[Clash | None]:
    """For pairs that `may_clash`. Each costs one inference call, and a second if it looks likely."""
    # The fuller sentence is the better premise.
    ordered = [sorted((a.text, b.text), key=lambda text: (-len(text), text)) for a, b in pairs]
    forward = models.infer([(first, second) for first, second in ordered])[:, CONTRADICTION]
    likely = np.flatnonzero(forward >= _WORTH_A_SECOND_LOOK)
    backward = np.zeros_like(forward)
    backward[likely] = models.infer([(ordered[i][1], ordered[i][0]) for i in likely])[
        :, CONTRADICTION
    ]
    return [
        _clash(*pair, float(f + b) / 2) for pair, f, b in zip(pairs, forward, backward, strict=True)
    ]


def _clash(a: Statement, b: Statement, contradiction: float) -> Clash | None:
    differing, shared = clashes(a.values, b.values), shared_words(a, b)
    if differing and shared >= _SAME_FRAME and a.negated == b.negated:
        contradiction = max(contradiction, _CONTRADICTS)
    # The fewer words two sentences share, the surer the model must be.
    if contradiction < (_CONTRADICTS if shared >= 0.4 else _SURELY_CONTRADICTS):
        return None
    if not differing and _only_values_differ(a, b, shared):
        return None
    return Clash(_kind(a, b, differing), contradiction + shared)


def _only_values_differ(a: Statement, b: Statement, shared: float) -> bool:
    """Inference models take "a quarter of an hour" to contradict "12 minutes"."""
    reworded = any(
        ours.comparable(theirs)
        and ours.agrees(theirs)
        and a.text[ours.start : ours.end].lower() != b.text[theirs.start : theirs.end].lower()
        for ours in a.values
        for theirs in b.values
    )
    return reworded and a.negated == b.negated


def _kind(a: Statement, b: Statement, differing: Sequence[tuple[Value, Value]]) -> str:
    if differing:
        return "time" if differing[0][0].measure in TIMES else "number"
    if gives_cause(a.text) and gives_cause(b.text):
        return "cause"
    if a.negated != b.negated and "rather than" not in a.text + b.text:
        return "negation"
    if all(re.search(r"\b(?:before|after(?:wards)?|then|until)\b", s.text) for s in (a, b)):
        return "time"
    return "who" if _actor(a, b) and _actor(b, a) else "negation"


def _actor(own: Statement, other: Statement) -> bool:
    """Whether a sentence has a doer of its own: before the words that they share, or after "by"."""
    unshared = [stem not in other.stems for stem in own.stems]
    return unshared[0] or (unshared[-1] and re.search(r"\bby\b", own.text) is not None)


def _days_apart(a: Statement, b: Statement) -> int:
    try:
        return abs((date.fromisoformat(a.date or "") - date.fromisoformat(b.date or "")).days)
    except ValueError:
        return 0
