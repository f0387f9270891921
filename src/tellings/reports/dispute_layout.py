"""Disputes laid out as facing quotes."""

from collections.abc import Sequence

from tellings.core.results import Account, Dispute, Quote
from tellings.reports.entries import side_entries
from tellings.reports.view import Listing, Part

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
            heading=f"Dispute {number}: {kind_in_words(dispute)}",
            level=level,
            listings=_sides(dispute, accounts),
            facing=True,
            role="dispute",
        )
        for number, dispute in enumerate(disputes, 1)
    ]


def kind_in_words(dispute: Dispute) -> str:
    return _KINDS.get(dispute.kind, dispute.kind)


def _sides(dispute: Dispute, accounts: Sequence[Account]) -> tuple[Listing, ...]:
    """Where each side is an account's, they stand in the accounts' order."""
    sides = [(_holder(quotes, accounts), side) for side, quotes in enumerate(dispute.sides)]
    if all(holder is not None for holder, _ in sides):
        sides.sort()
    return tuple(
        Listing(
            entries=side_entries(dispute, side, best=BEST_OF_SIDE),
            label=f"Side {number}" + ("" if holder is None else f" · in account {holder + 1}"),
            account=holder,
        )
        for number, (holder, side) in enumerate(sides, 1)
    )


def _holder(quotes: Sequence[Quote], accounts: Sequence[Account]) -> int | None:
    """Which of several accounts holds all of these quotes."""
    places = {(quote.document, quote.start) for quote in quotes}
    for index, account in enumerate(accounts if len(accounts) > 1 else ()):
        if places <= {(quote.document, quote.start) for quote in account.sentences}:
            return index
    return None
