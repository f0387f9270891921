"""An editor's pins and drops, checked against the library so that none can be a misquote."""

from collections.abc import Iterable
from dataclasses import replace

from tellings.core.edits import NO_EDITS, Edits, Pin
from tellings.core.errors import UsageError
from tellings.core.results import Dispute, Quote, Said
from tellings.reports.citations import counted
from tellings.store.protocol import Store

MOST_EDITS = 1_000


def make_edits(pins: Iterable[Quote | Pin], drops: Iterable[Quote]) -> Edits:
    if isinstance(pins, Iterable) and isinstance(drops, Iterable):
        edits = Edits(tuple(p if isinstance(p, Pin) else Pin(p) for p in pins), tuple(drops))
        if all(isinstance(quote, Quote) for quote in _quotes(edits)):
            return edits
    raise UsageError("pins and drops each take a list of quotes from an earlier result.")


def check_edits(store: Store, edits: Edits) -> tuple[Edits, Edits]:
    """The edits whose quotes the library has, remade from its own text, and the others."""
    if edits == NO_EDITS:
        return NO_EDITS, NO_EDITS
    from tellings.library.anchors import find_again

    quotes = _quotes(edits)
    if len(quotes) > MOST_EDITS:
        raise UsageError(
            f"The report has {counted(len(quotes), 'edit')}, and the limit is {MOST_EDITS:,}. "
            "Take some back, or narrow the question with a filter."
        )
    documents = store.documents([quote.document for quote in quotes])
    now: dict[Quote, Quote] = {}
    for quote in quotes:
        if found := find_again(store, documents.get(quote.document), quote):
            now[quote] = found
    found_edits = Edits(
        tuple(Pin(now[pin.quote], pin.under) for pin in edits.pins if pin.quote in now),
        tuple(now[quote] for quote in edits.drops if quote in now),
    )
    lost_edits = Edits(
        tuple(pin for pin in edits.pins if pin.quote not in now),
        tuple(quote for quote in edits.drops if quote not in now),
    )
    return found_edits, lost_edits


def without_statements(said: Said, drops: Iterable[Quote]) -> Said:
    """A speaker or a conflict that is left with none goes too."""
    gone = {(drop.document, drop.start) for drop in drops}

    def kept(quotes: Iterable[Quote]) -> tuple[Quote, ...]:
        return tuple(quote for quote in quotes if (quote.document, quote.start) not in gone)

    def standing(disputes: Iterable[Dispute]) -> tuple[Dispute, ...]:
        left = (replace(dispute, sides=tuple(map(kept, dispute.sides))) for dispute in disputes)
        return tuple(dispute for dispute in left if all(dispute.sides))

    speakers = (
        replace(
            one,
            statements=kept(one.statements),
            changes=standing(one.changes),
            contradicted=standing(one.contradicted),
        )
        for one in said.speakers
    )
    return replace(said, speakers=tuple(one for one in speakers if one.statements))


def _quotes(edits: Edits) -> list[Quote]:
    return [*(pin.quote for pin in edits.pins), *edits.drops]
