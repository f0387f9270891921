"""The words around a quote in its document."""

from collections.abc import Callable

from tellings.documents import Document
from tellings.results import Quote

Lookup = Callable[[Quote], Document | None]


def surroundings(document: Document, quote: Quote, reach: int) -> tuple[str, str] | None:
    """Up to `reach` characters either side, cut at a space, with "…" where the text goes on.

    None if the document no longer holds the quote at its offsets.
    """
    text = document.text
    if text[quote.start : quote.end] != quote.text:
        return None
    before = text[max(0, quote.start - reach) : quote.start]
    after = text[quote.end : quote.end + reach]
    if quote.start > reach:
        before = "… " + (before.partition(" ")[2] or before)
    if quote.end + reach < len(text):
        after = (after.rpartition(" ")[0] or after) + " …"
    return before, after
