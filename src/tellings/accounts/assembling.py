"""From sorted sentences to what the reader sees: named accounts, and the dispute between them."""

import re
from collections.abc import Mapping, Sequence

from tellings.accounts.camps import Camp
from tellings.accounts.points import Point
from tellings.accounts.roles import Roles
from tellings.accounts.stances import Stances
from tellings.core.results import Account
from tellings.models.runtime import Models
from tellings.retrieval.pool import Pool
from tellings.scenario.array_ops import sigmoid
from tellings.scenario.ordering import reading_order
from tellings.text.sentences import leans_on_previous
from tellings.text.speech import is_denial

_SURE = 0.7
_PAIRS = 48  # of quotes set against each other in the dispute between the accounts
_MOST_A_SIDE = 5
_ASKS = {
    "who": "who",
    "time": "when|what time",
    "number": "how (?:many|much)",
    "negation": "did|was|were",
}


def theses_of(pool: Pool, roles: Roles, told: Mapping[int, float]) -> list[int]:
    """An account's sentences, those that best state it alone first."""

    def fitness(row: int) -> float:
        text = pool.sentences[row].text
        flaws = 1.5 * leans_on_previous(text) + 2 * is_denial(text) + max(len(text) - 160, 0) / 60
        flaws += 3 * (" whether " in text)  # It tells of the dispute, and not of one side.
        return float(min(roles.thesis[row], 4.5)) + 6 * told[row] - flaws

    return sorted(told, key=fitness, reverse=True)


def make_account(
    pool: Pool, models: Models, roles: Roles, claim: str, told: Mapping[int, float]
) -> Account:
    rows = sorted(told)
    order = reading_order(models, [pool.sentences[row].text for row in rows]) if rows else []
    stating = sigmoid(roles.thesis)
    quotes = [pool.quote(rows[i], told[rows[i]] * (0.7 + 0.3 * stating[rows[i]])) for i in order]
    # One doubtful sentence does not make a source carry an account, nor date it.
    sure = [pool.sentences[row] for row in rows if told[row] >= min(_SURE, max(told.values()))]
    outlets = {s.document: s.passage.document.metadata.get("outlet") for s in pool.sentences}
    return Account(
        claim=claim,
        sentences=tuple(quotes),
        independent_sources=len({outlets.get(s.origin) or s.origin for s in sure}),
        first_seen=min((sentence.date for sentence in sure if sentence.date), default=None),
    )


def with_main_point(
    pool: Pool,
    roles: Roles,
    stances: Stances,
    question: str,
    accounts: Sequence[tuple[Camp, Mapping[int, float]]],
    points: Sequence[Point],
) -> list[Point]:
    """The points, led by the one between the accounts, which takes in their theses' clashes."""
    stated = [
        [row for row in theses_of(pool, roles, told) if roles.thesis[row] > 0.5 and told[row] > 0.5]
        for _, told in accounts
    ]
    if len(accounts) == 1:
        # Theses of one account that seem to clash are links in one chain of causes.
        return [p for p in points if p.kind != "cause" or not set(stated[0]).issuperset(p.members)]
    # A user's claims need not be rivals. The accounts that were found have been tested already.
    said = [camp.statements(pool)[:3] for camp, _ in accounts]
    stated = [
        rows
        for (camp, _), rows, own in zip(accounts, stated, said, strict=True)
        if rows
        and (not camp.claim or any(o is not own and stances.contradict(own, o) for o in said))
    ]
    if len(stated) < 2:
        return list(points)
    most = min(int((_PAIRS / (len(stated) * (len(stated) - 1) / 2)) ** 0.5), _MOST_A_SIDE)
    sides = [rows[: max(most, 1)] for rows in stated]
    side_of = {row: index for index, rows in enumerate(sides) for row in rows}
    asks = (
        kind for kind, words in _ASKS.items() if re.match(rf"\W*(?:{words})\b", question.lower())
    )
    others = [p for p in points if len({side_of[r] for r in p.members if r in side_of}) < 2]
    return [Point(next(asks, "cause"), sides, 2.0), *others]
