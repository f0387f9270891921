"""Getting quotes ready to show: their lead-ins, marked words and short citations."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tellings.core.results import Dispute, Quote
from tellings.reports.characters import one_line
from tellings.reports.citations import GONE, SINCE_SAVED, change, link, short_citation
from tellings.reports.differences import mark_differences
from tellings.reports.view import Entry, Run
from tellings.text.sentences import leans_on_previous


def entries(
    quotes: Sequence[Quote], *, best: int | None = None, heading: str = ""
) -> tuple[Entry, ...]:
    """The quotes in their order. With `best`, only that many of the highest scores are `best`.

    A quote that already stands above the list as its `heading` is the last to be chosen.
    """
    ranked = sorted(range(len(quotes)), key=lambda i: (quotes[i].text == heading, rank(quotes[i])))
    chosen = set(ranked[:best])
    made = [entry(quote, best=index in chosen) for index, quote in enumerate(quotes)]
    for index, (above, quote) in enumerate(pairwise(quotes), 1):
        together = chosen.issuperset((index - 1, index))
        if together and (above.document, above.text) == (quote.document, quote.before):
            made[index] = replace(made[index], lead_in=None)
    return tuple(made)


def first_entries(quotes: Sequence[Quote], *, best: int) -> tuple[Entry, ...]:
    """Quotes that come best first."""
    return tuple(entry(quote, best=index < best) for index, quote in enumerate(quotes))


def side_entries(dispute: Dispute, side: int, *, best: int) -> tuple[Entry, ...]:
    """One side of a dispute, with the words that differ from the other sides marked."""
    others = [q.text for i, quotes in enumerate(dispute.sides) if i != side for q in quotes]
    return tuple(
        replace(shown, runs=mark_differences(one_line(shown.quote.text), others, dispute.kind))
        for shown in first_entries(dispute.sides[side], best=best)
    )


def entry(quote: Quote, *, best: bool = True) -> Entry:
    """A quote that has gone from its source is never folded away, for its warning's sake."""
    leans = quote.before is not None and leans_on_previous(quote.text)
    gone = quote.metadata.get(SINCE_SAVED) == GONE
    return Entry(
        quote=quote,
        runs=(Run(one_line(quote.text), False),),
        leans=leans,
        lead_in=one_line(quote.before or "") if leans else None,
        citation=short_citation(quote),
        byline=short_citation(quote, linked=True),
        link=link(quote),
        change=change(quote),
        gone=gone,
        best=best or gone,
    )


def rank(quote: Quote) -> float:
    return float("inf") if quote.score is None else -quote.score
