"""A brief's two tables: the disputed points, and the timeline."""

from collections.abc import Sequence

from tellings.core.results import Account, Dispute, Quote
from tellings.reports.brief_plan import BriefPlan
from tellings.reports.citations import speaker_name, teller
from tellings.reports.differences import denies
from tellings.reports.entries import entry
from tellings.reports.timeline import HEADING, timeline, timeline_table
from tellings.reports.view import AccountView, Cell, Part, Table
from tellings.reports.wording import counted, listed

# One who gives another number has not denied anything, so the column does not say only that.
_COLUMNS = ("The claim", "Who asserts it", "Who denies it, or says otherwise")


def disputed_points(disputes: Sequence[Dispute], plan: BriefPlan) -> Part | None:
    if not disputes:
        return None
    rows = tuple(filter(None, (_point(dispute, plan) for dispute in disputes)))[: plan.disputes]
    widths = (0.41, 0.18, 0.41) if plan.rivals else (0.54, 0.23, 0.23)
    more = len(disputes) - len(rows)
    return Part(
        heading="Disputed points",
        remark=f"The full report has {more} more." if more else "",
        table=Table(columns=_COLUMNS, widths=widths, rows=rows) if rows else None,
    )


def short_timeline(accounts: Sequence[Account], plan: BriefPlan) -> Part | None:
    """The day on which each account was first told, and then the earliest of the others."""
    if not (days := timeline(accounts)):
        return None
    firsts = {
        next((index for index, day in enumerate(days) if day.accounts[account]), 0)
        for account in range(len(accounts))
    }
    kept = sorted(range(len(days)), key=lambda index: index not in firsts)[: plan.days]

    def tellers(told: Sequence[AccountView]) -> Cell:
        return (listed((teller(telling.quote) for telling in told), plan.names),) if told else ()

    more = len(days) - len(kept)
    return Part(
        heading=HEADING,
        remark=f"The full report has {counted(more, 'more day')}." if more else "",
        table=timeline_table([days[index] for index in sorted(kept)], tellers),
    )


def _point(dispute: Dispute, plan: BriefPlan) -> tuple[Cell, ...] | None:
    """The claim is the best quote of the side that does the least denying."""
    leads = [(next(filter(plan.admits, side), None), side) for side in dispute.sides]
    quotable = [(lead, side) for lead, side in leads if lead]
    if not quotable:
        return None
    claim, asserting = min(quotable, key=lambda pair: _share_denying(pair[1]))
    others = [quote for side in dispute.sides if side is not asserting for quote in side]
    rivals = [entry(lead) for lead, side in quotable if side is not asserting and plan.rivals]
    return (entry(claim),), (_who(asserting, plan),), (_who(others, plan), *rivals[:1])


def _share_denying(side: Sequence[Quote]) -> float:
    return sum(denies(quote.text) for quote in side) / len(side)


def _who(quotes: Sequence[Quote], plan: BriefPlan) -> str:
    """An outlet is not said to hold what it printed with no speaker found."""
    speakers = listed(filter(None, map(speaker_name, quotes)), plan.names)
    outlets = listed((teller(quote) for quote in quotes if not speaker_name(quote)), plan.names)
    if speakers and outlets:
        return f"{speakers}; unattributed in {outlets}"
    return speakers or f"Unattributed in {outlets}"
