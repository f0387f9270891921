"""An editor's pins and drops, made after the model has sorted, so that its replies stay cached."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from tellings.core.edits import Edits
from tellings.judge.read_pool import ReadPool
from tellings.numbered.verified_report import Contested, Sorted, claim_of


def apply_edits(
    event: ReadPool, accounts: list[Sorted], edits: Edits
) -> tuple[set[int], list[int]]:
    """Changes the accounts, and gives the rows that are dropped and those pinned as facts.

    A pin goes under the account with that heading or that sentence, or else under a new claim.
    """
    pool, texts = event.pool, event.pool.texts
    pins = {row: pin.under for pin in edits.pins if (row := pool.find(pin.quote)) is not None}
    dropped = {row for quote in edits.drops if (row := pool.find(quote)) is not None} - set(pins)
    named = {texts[row]: account for account in accounts for row in account.scores}
    named |= {claim_of(event, account): account for account in accounts}
    for account in accounts:
        for row in (*dropped, *pins):
            account.scores.pop(row, None)
    for row, under in pins.items():
        if under:
            if under not in named:
                accounts.append(named.setdefault(under, Sorted(under)))
            named[under].scores[row] = 1.0
    for account in accounts:
        if isinstance(account.heading, int) and account.heading not in account.scores:
            scores = account.scores
            account.heading = max(scores, key=scores.__getitem__, default=account.heading)
    accounts[:] = [a for a in accounts if a.scores or isinstance(a.heading, str)]
    return dropped, [row for row, under in pins.items() if not under]


def sound_disputes(disputes: Sequence[Contested], apart: Collection[int]) -> Iterator[Contested]:
    """Each once, with two sides or more, and without a sentence that is on two of them."""
    seen = set()
    for dispute in disputes:
        counts = Counter(row for side in dispute.sides for row in set(side))
        kept = (
            [row for row in dict.fromkeys(side) if counts[row] == 1 and row not in apart]
            for side in dispute.sides
        )
        sides = [side for side in kept if side]
        if len(sides) > 1 and (key := frozenset(map(frozenset, sides))) not in seen:
            seen.add(key)
            yield Contested(dispute.kind, sides)
