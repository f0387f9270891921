"""What a brief gives up to fit, and in what order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tellings.core.results import Quote
from tellings.reports.entries import entry


@dataclass(frozen=True, slots=True, kw_only=True)
class BriefPlan:
    """The most of each thing. `longest` is a quote's characters, with those of its lead-in.

    With `rivals`, a disputed point quotes the other side as well as naming it.
    """

    accounts: int = 8
    quotes: int = 3
    longest: int = 1200
    disputes: int = 8
    rivals: bool = True
    days: int = 10
    names: int = 5
    notes: int = 6
    titles: bool = True

    def admits(self, quote: Quote) -> bool:
        return len(quote.text) + len(entry(quote).lead_in or "") <= self.longest


def plans() -> Iterator[BriefPlan]:
    """Each is shorter than the last. An account's three best quotes are kept the longest."""
    yield (plan := BriefPlan())
    yield (plan := replace(plan, disputes=5))
    yield (plan := replace(plan, disputes=4, days=6))
    yield (plan := replace(plan, disputes=3, names=3, notes=3))
    yield (plan := replace(plan, rivals=False))
    yield (plan := replace(plan, days=4, names=2))
    yield (plan := replace(plan, disputes=2))
    yield (plan := replace(plan, titles=False))
    yield (plan := replace(plan, longest=450))
    yield (plan := replace(plan, days=3, names=1))
    yield (plan := replace(plan, longest=320))
    yield (plan := replace(plan, disputes=1))
    yield (plan := replace(plan, longest=240))
    yield (plan := replace(plan, quotes=2, longest=320))
    yield (plan := replace(plan, quotes=1, notes=1))
    yield (plan := replace(plan, accounts=4))
    yield replace(plan, quotes=0, disputes=0, days=1, notes=0)
