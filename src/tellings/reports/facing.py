"""Disputes laid out as facing quotes."""

from collections.abc import Sequence

from tellings.reports.entries import side_entries
from tellings.reports.sheet import Listing, Part
from tellings.results import Account, Dispute

BEST_OF_SIDE = 2
_KINDS = {
    "number": "the numbers differ",
    "time": "the times differ",
    "negation": "one says what another denies",
    "who": "they differ on who",
    "cause": "the causes differ",
}


def dispute_parts(
    disputes: Sequence[Dispute], level: int, accounts: Sequence[Account] = ()
) -> list[Part]:
    return [
        Part(
            heading=f"Dispute {number}: {_KINDS.get(dispute.kind, dispute.kind)}",
            level=level,
            listings=tuple(_side(dispute, side, accounts) for side in range(len(dispute.sides))),
            facing=True,
            role="dispute",
        )
        for number, dispute in enumerate(disputes, 1)
    ]


def _side(dispute: Dispute, side: int, accounts: Sequence[Account]) -> Listing:
    """A side names the account that holds all of its quotes, where there are rival accounts."""
    places = {(quote.document, quote.start) for quote in dispute.sides[side]}
    holders = (
        index
        for index, account in enumerate(accounts)
        if places <= {(quote.document, quote.start) for quote in account.sentences}
    )
    holder = next(holders, None) if len(accounts) > 1 else None
    return Listing(
        entries=side_entries(dispute, side, best=BEST_OF_SIDE),
        label=f"Side {side + 1}" + ("" if holder is None else f" · in account {holder + 1}"),
        account=holder,
    )
