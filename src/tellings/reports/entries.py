"""Getting quotes ready to show: their lead-ins, marked words and short citations."""

from collections.abc import Sequence
from dataclasses import replace

from tellings.reports.characters import one_line
from tellings.reports.citations import change, short_citation
from tellings.reports.differences import Run, mark_differences
from tellings.reports.sheet import Entry
from tellings.results import Dispute, Quote
from tellings.text.sentences import leans_on_previous


def entries(quotes: Sequence[Quote], *, best: int | None = None) -> tuple[Entry, ...]:
    """The quotes in their order. With `best`, only that many of the highest scores are `best`."""
    ranked = sorted(range(len(quotes)), key=lambda i: _rank(quotes[i]))
    chosen = set(ranked[:best])
    return tuple(_entry(quote, index in chosen) for index, quote in enumerate(quotes))


def side_entries(dispute: Dispute, side: int, *, best: int) -> tuple[Entry, ...]:
    """One side of a dispute, with the words that differ from the other sides marked."""
    others = [q.text for i, quotes in enumerate(dispute.sides) if i != side for q in quotes]
    return tuple(
        replace(
            _entry(quote, index < best),
            runs=mark_differences(one_line(quote.text), others, dispute.kind),
        )
        for index, quote in enumerate(dispute.sides[side])
    )


def _entry(quote: Quote, best: bool) -> Entry:
    leans = quote.before and leans_on_previous(quote.text)
    return Entry(
        quote=quote,
        runs=(Run(one_line(quote.text), False),),
        lead_in=one_line(quote.before or "") if leans else None,
        citation=short_citation(quote),
        change=change(quote),
        best=best,
    )


def _rank(quote: Quote) -> float:
    return float("inf") if quote.score is None else -quote.score
