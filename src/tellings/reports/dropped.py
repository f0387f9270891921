"""Keeping a dropped quote from coming back as the sentence before another."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from tellings.core.results import Quote, Report
from tellings.reports.characters import one_line
from tellings.reports.own_words import OwnWords, identity
from tellings.reports.rewriting import rewrite

Result = TypeVar("Result", bound=Report | OwnWords)


def without_dropped(result: Result, dropped: Sequence[Quote]) -> Result:
    """A quote loses its `before` where that holds a dropped quote, or is a part of one."""
    if not dropped:
        return result
    drops = [
        (one_line(drop.text), {drop.document, *(copy.document for copy in drop.copies)})
        for drop in dropped
    ]

    def cleared(quote: Quote) -> Quote:
        before = one_line(quote.before or "")
        repeats = before and any(
            text in before or (quote.document in documents and before in text)
            for text, documents in drops
        )
        return replace(quote, before=None) if repeats else quote

    return rewrite(result, Quote, cleared)


def words_without_dropped(own: OwnWords, dropped: Sequence[Quote]) -> OwnWords:
    """A note on a dropped quote stays, but no longer carries that quote."""
    gone = set(map(identity, dropped))
    notes = tuple(
        replace(note, quote=None, under="a dropped quote")
        if note.quote and identity(note.quote) in gone
        else note
        for note in own.notes
    )
    speakers = tuple(one for one in own.speakers if identity(one.quote) not in gone)
    return without_dropped(replace(own, notes=notes, speakers=speakers), dropped)
