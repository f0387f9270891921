"""The main facts that nobody contests, each once."""

import re
from collections.abc import Collection

import numpy as np

from tellings.accounts.contradictions import states_a_fact
from tellings.accounts.disputes import statements_of
from tellings.accounts.roles import same
from tellings.accounts.statements import Statement
from tellings.accounts.updates import figure_was_updated
from tellings.models.arrays import Floats
from tellings.retrieval.pool import Pool
from tellings.text.sentences import leans_on_previous
from tellings.text.speech import is_quoted
from tellings.text.values.ranges import TIMES, clashes

MOST = 8
_LONGEST = 240  # characters
_NO_SIDE = 0.25
_SAME_MATTER = 0.6  # cosine
_NOT_REPORTED = re.compile(
    r"\b(?:will|would|expected|I|[Ww]e|[Oo]ur|[Yy]our?|may|conflict|disput\w+)\b"
)


def choose_undisputed(
    pool: Pool, sided: Floats, *, taken: Collection[int], contested: Collection[int]
) -> dict[int, float]:
    """Scores by index, best first. A main fact is near the question, and told by other sources."""
    statements = statements_of(pool)
    cosines = pool.vectors @ pool.vectors.T
    elsewhere = cosines * (1 - same([sentence.origin for sentence in pool.sentences]))
    echoes = np.sort(elsewhere, axis=1)[:, -3:].mean(axis=1)
    copied = [bool(sentence.copies) for sentence in pool.sentences]
    worth = echoes + 0.5 * pool.relevance + 0.08 * np.array(pool.leads) + 0.05 * np.array(copied)
    worth -= 0.4 * sided
    chosen: dict[int, float] = {}
    for row in map(int, np.argsort(-worth, kind="stable")):
        own = statements[row]
        if row in taken or row in contested or sided[row] > _NO_SIDE or not _stands_alone(own):
            continue
        if any(cosines[row, other] > _SAME_MATTER for other in chosen):
            continue
        if any(cosines[row, other] > _SAME_MATTER + 0.05 for other in contested):
            continue
        near = np.flatnonzero(elsewhere[row] > _SAME_MATTER - 0.1)
        if not any(_unsettles(statements[i], own, float(cosines[row, i])) for i in near):
            chosen[row] = float(worth[row])
        if len(chosen) == MOST:
            break
    return chosen


def _stands_alone(statement: Statement) -> bool:
    text = statement.sentence
    leans = leans_on_previous(text) or is_quoted(text) or len(text) > _LONGEST
    return states_a_fact(statement) and not leans and not _NOT_REPORTED.search(text)


def _unsettles(other: Statement, own: Statement, cosine: float) -> bool:
    """Whether another sentence has a later figure, or a different one that was never tested."""
    for ours, theirs in clashes(own.values, other.values):
        if figure_was_updated(own, ours, other, theirs):
            if (other.date or "", theirs.stated) > (own.date or "", ours.stated):
                return True
        elif cosine > _SAME_MATTER and (ours.measure not in TIMES or cosine > 0.75):
            return True
    return False
