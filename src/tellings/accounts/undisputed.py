"""The main facts that nobody contests, each once."""

import re
from collections.abc import Collection

import numpy as np

from tellings.accounts.roles import Roles
from tellings.judge.read_pool import ReadPool
from tellings.judge.statements import Statement
from tellings.judge.updates import figure_was_updated
from tellings.text.sentences import leans_on_previous
from tellings.text.values.ranges import TIMES, clashes

MOST = 8
_LONGEST = 240  # characters
# The chance of taking a side, or of being contested. Here .04 are wrong in cross-validation,
# and at half this still .03, with fewer facts.
_NO_SIDE = 0.07
_SAME_MATTER = 0.6  # cosine
# No label marks opinion, forecasts and captions, which are not facts that a source reports.
_NOT_REPORTED = re.compile(
    r"[?©]|^(?:If|Whether|Update|CLOSE|--|[—–(])|https?:|\(@\w+\)|, \w+\.? \d+, \d{4}\.$"
    r"|\b(?:will|would|should|ought|expected|may|might|perhaps|I|[Ww]e|[Oo]ur|[Yy]our?|conflict"
    r"|disput\w+|Getty|(?i:photo|image|caption)s?)\b|\b(?:for|to) comment\b"
)


def choose_undisputed(
    event: ReadPool,
    roles: Roles,
    *,
    taken: Collection[int],
    contested: Collection[int],
    most_risk: float = _NO_SIDE,
) -> dict[int, float]:
    """Scores by row, best first. A main fact is near the question, and told by other sources."""
    elsewhere = event.cosines * event.elsewhere
    echoes = np.sort(elsewhere, axis=1)[:, -3:].mean(axis=1)
    risk = np.maximum(roles.sided, roles.contested)
    worth = echoes + 0.5 * event.pool.relevance - risk - 0.3 * roles.mixed
    chosen: dict[int, float] = {}
    for row in map(int, np.argsort(-worth, kind="stable")):
        own = event.statements[row]
        if row in taken or row in contested or risk[row] > most_risk or not _stands_alone(own):
            continue
        if any(event.cosines[row, other] > _SAME_MATTER for other in (*chosen, *contested)):
            continue
        near = np.flatnonzero(elsewhere[row] > _SAME_MATTER - 0.1).tolist()
        if not any(_unsettles(event.statements[i], own, event.cosines[row, i]) for i in near):
            chosen[row] = float(worth[row])
        if len(chosen) == MOST:
            break
    return chosen


def _stands_alone(statement: Statement) -> bool:
    text, speech = statement.text, statement.speech
    leans = leans_on_previous(text) or (
        speech is not None and (speech.quoted or (speech.chance > 0.5 and not speech.speaker))
    )
    whole = len(statement.stems) >= 2 and len(text) <= _LONGEST
    return whole and not leans and not _NOT_REPORTED.search(text)


def _unsettles(other: Statement, own: Statement, cosine: float) -> bool:
    """Whether another sentence has a later figure, or a different one that was never tested."""
    for ours, theirs in clashes(own.values, other.values):
        if figure_was_updated(own, ours, other, theirs):
            if (other.date or "", theirs.stated) > (own.date or "", ours.stated):
                return True
        elif cosine > _SAME_MATTER and (ours.measure not in TIMES or cosine > 0.75):
            return True
    return False
