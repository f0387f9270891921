"""Any report as compact lines: first the best of each list, and then all the rest."""

from collections.abc import Callable, Iterable, Iterator

from tellings.core.results import Quote
from tellings.numbered.lines import shortened
from tellings.reports.view import Listing, Part, ReportView

Shown = Callable[[Quote], Iterable[str]]
_LONGEST = 1_000  # characters, of a line that is not a quote


def reply_lines(view: ReportView, line: Callable[[Quote], str], lines: Shown) -> Iterator[str]:
    """`line` numbers a quote whole, and `lines` a sentence at a time."""
    yield from _said(f"# {view.kind}: {view.title}", view.summary, *view.notes)
    later = []
    for part in view.parts:
        yield from _heading(part)
        for listing in part.listings:
            best, rest = listing.best_and_rest()
            if listing.claim_entry:
                yield f"{listing.label}: {line(listing.claim_entry.quote)}"
            else:
                yield from _said(listing.title)
            yield from _said(*listing.facts)
            for entry in best:
                yield from lines(entry.quote)
            if rest:
                yield f"({len(rest):,} more under “The rest”, at the end.)"
                later.append((_name(part, listing), rest))
    for name, rest in later:
        yield from _said(f"## The rest: {name}")
        for entry in rest:
            yield from lines(entry.quote)


def _heading(part: Part) -> Iterator[str]:
    heading = part.heading and f"{'#' * (part.level + 1)} {part.heading}"
    return _said(heading, part.draft and f"Draft: {part.draft}", part.remark, *part.findings)


def _name(part: Part, listing: Listing) -> str:
    return ", ".join(filter(None, [part.heading, listing.label]))


def _said(*texts: str) -> Iterator[str]:
    return (shortened(text, _LONGEST) for text in texts if text)
