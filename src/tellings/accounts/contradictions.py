"""The dispute test: do two sentences on the same point contradict each other, and how?"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tellings.accounts.grounds import grounded_kind, shared_words
from tellings.accounts.statements import Statement
from tellings.accounts.updates import (
    days_apart,
    figure_was_updated,
    on_another_occasion,
    state_was_updated,
)
from tellings.models.runtime import CONTRADICTION, Models
from tellings.text.values.ranges import TIMES, clashes

_NOT_A_FACT = re.compile(
    r"\?|^(?:If|Whether|Imagine|Suppose|Let)\b|\b(?:should|ought to|hope[sd]?)\b"
    r"|\b(?:declin|refus)ed to comment|\brequests? for comment"
    r"|\b(?:(?i:file (?:photo|image))|Getty|AP Photo)\b|^(?:Update|CLOSE|--)|, \w+ \d+, \d{4}\.$"
    r"|©|^[—–(]|\(@\w+\)|https?:|\bI(?:['’]\w+)? "
)
_PRESENT = re.compile(
    r"\b(?:is|are|ha(?:s|ve)|will|now|today|(?:this|last|next) (?:year|month|week))\b"
)
_QUANTIFIER = re.compile(
    r"\b(?:all|some|only|most|before|after|until|over|under|up|off|out|more)\b", re.IGNORECASE
)
_FUTURE = re.compile(r"\b(?:will|due|expected|scheduled)\b")
_SAME_PRESENT = 180  # days
_SAME_FRAME = 0.7  # shared words, at which differing values need no second opinion
_WORTH_A_SECOND_LOOK = 0.3
_CONTRADICTS, _SURELY_CONTRADICTS = 0.7, 0.9


class Clash(NamedTuple):
    """`clarity`, up to 2, is how sure the contradiction is plus how plainly it is on one point."""

    kind: str
    clarity: float


def states_a_fact(statement: Statement) -> bool:
    return len(statement.stems) >= 2 and not _NOT_A_FACT.search(statement.text)


def may_clash(a: Statement, b: Statement) -> bool:
    """All that can be ruled out without a model: updates, other occasions, the same words."""
    if days_apart(a, b) > _SAME_PRESENT and any(_PRESENT.search(s.text) for s in (a, b)):
        return False
    differing = clashes(a.values, b.values)
    if any(figure_was_updated(a, ours, b, theirs) for ours, theirs in differing):
        return False
    if not differing:
        ours, theirs = set(a.stems), set(b.stems)
        within = ours < theirs or theirs < ours or a.stems == b.stems
        same = within and a.negated == b.negated and _quantifiers(a) == _quantifiers(b)
        return not same and not state_was_updated(a, b)
    days = [pair for pair in differing if pair[0].measure in TIMES - {"clock"}]
    if any(on_another_occasion(a, ours, b, theirs) for ours, theirs in days):
        return False
    if days and (state_was_updated(a, b) or _FUTURE.search(f"{a.text} {b.text}")):
        return False
    # Different figures for different days do not clash.
    return not (days and any(ours.measure not in TIMES for ours, _ in differing))


def judge_pairs(models: Models, pairs: Sequence[tuple[Statement, Statement]]) -> list[Clash | None]:
    """For pairs that `may_clash`. Each costs one inference call, or two if it is likely."""
    # The fuller sentence is the better premise.
    ordered = [sorted((a.text, b.text), key=lambda text: (-len(text), text)) for a, b in pairs]
    forward = models.infer([(first, second) for first, second in ordered])[:, CONTRADICTION]
    likely = np.flatnonzero(forward >= _WORTH_A_SECOND_LOOK)
    backward = np.zeros_like(forward)
    backward[likely] = models.infer([(ordered[i][1], ordered[i][0]) for i in likely])[
        :, CONTRADICTION
    ]
    # Contradiction is mutual, but the model often sees it from one side only.
    both = 0.7 * np.maximum(forward, backward) + 0.3 * np.minimum(forward, backward)
    return [_clash(*pair, float(chance)) for pair, chance in zip(pairs, both, strict=True)]


def _clash(a: Statement, b: Statement, contradiction: float) -> Clash | None:
    differing, shared = clashes(a.values, b.values), shared_words(a, b)
    if differing and shared >= _SAME_FRAME and a.negated == b.negated:
        contradiction = max(contradiction, _CONTRADICTS)
    # The fewer words two sentences share, the surer the model must be.
    if contradiction < (_CONTRADICTS if shared >= 0.35 else _SURELY_CONTRADICTS):
        return None
    if not differing and _only_values_differ(a, b):
        return None
    kind = grounded_kind(a, b, contradiction)
    length = max(len(a.stems), len(b.stems))
    return Clash(kind, contradiction + shared - 0.01 * length) if kind else None


def _only_values_differ(a: Statement, b: Statement) -> bool:
    """Inference models take "a quarter to eight" to contradict "7:45 p.m."."""
    reworded = any(
        ours.comparable(theirs)
        and ours.agrees(theirs)
        and a.text[ours.start : ours.end].lower() != b.text[theirs.start : theirs.end].lower()
        for ours in a.values
        for theirs in b.values
    )
    return reworded and a.negated == b.negated


def _quantifiers(statement: Statement) -> set[str]:
    """Small words that are left out of the stems, and yet can reverse a sentence."""
    return set(_QUANTIFIER.findall(statement.text.lower()))
