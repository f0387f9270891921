"""The order of a report in a format that cannot fold anything away: Word and Markdown."""

from dataclasses import replace

from tellings.reports.timeline import HEADING, timeline_table
from tellings.reports.view import Listing, Part, ReportView

_APPENDIX = "The accounts' other quotes"


def in_page_order(view: ReportView) -> tuple[Part, ...]:
    """Each account with its best quotes, so that the first pages are a summary. The rest of a long
    account comes after the disputes and the timeline."""
    parts: list[Part] = []
    later: list[Listing] = []

    def shortened(account: Listing) -> Listing:
        best, rest = account.best_and_rest()
        if not rest:
            return account
        others = tuple(replace(entry, best=True) for entry in rest)
        later.append(Listing(label=f"{account.label}, continued", entries=others))
        pointer = f"The best quotes follow, with {len(rest)} more at the end."
        return replace(account, entries=tuple(best), remarks=(*account.remarks, pointer))

    for part in view.parts:
        if part.role == "accounts":
            part = replace(part, listings=tuple(map(shortened, part.listings)))
        parts.append(part)
    if view.timeline:
        table = timeline_table(view.timeline, lambda told: tuple(one.label for one in told))
        parts.append(Part(heading=HEADING, table=table))
    if later:
        parts.append(Part(heading=_APPENDIX, listings=tuple(later)))
    return tuple(parts)
