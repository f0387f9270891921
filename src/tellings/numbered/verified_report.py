"""From a sorting, which holds only numbers and fixed labels, to a report of stored text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tellings.accounts.assembling import make_account, quote_of
from tellings.core.results import Accounts, Dispute
from tellings.judge.read_pool import ReadPool

Kind = Literal["number", "time", "negation", "who", "cause"]


@dataclass(slots=True)
class Sorted:
    """An account: each row's score. Its `heading` is one of those rows, or a user's own claim."""

    heading: int | str
    scores: dict[int, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Contested:
    kind: Kind
    sides: Sequence[Sequence[int]]


def compose(
    event: ReadPool,
    accounts: Sequence[Sorted],
    disputes: Sequence[Contested],
    undisputed: Mapping[int, float],
) -> Accounts:
    """Every number is a row of the event."""
    return Accounts(
        topic=event.question,
        accounts=tuple(make_account(event, claim_of(event, a), a.scores) for a in accounts),
        undisputed=tuple(quote_of(event, row, score) for row, score in undisputed.items()),
        disputes=tuple(
            Dispute(
                kind=dispute.kind,
                sides=tuple(tuple(quote_of(event, row) for row in side) for side in dispute.sides),
            )
            for dispute in disputes
        ),
    )


def claim_of(event: ReadPool, account: Sorted) -> str:
    heading = account.heading
    return heading if isinstance(heading, str) else event.pool.sentences[heading].text
