"""The words around a quote in its document."""

from collections.abc import Callable

from tellings.core.documents import Document
from tellings.core.results import Quote

Lookup = Callable[[Quote], Document | None]


def surroundings(document: Document, start: int, end: int, reach: int) -> tuple[str, str]:
    """Up to `reach` characters either side, cut at a space, with "…" where the text goes on."""
    before, after = document.text[max(0, start - reach) : start], document.text[end : end + reach]
    if start > reach:
        before = "… " + (before.partition(" ")[2] or before)
    if end + reach < len(document.text):
        after = (after.rpartition(" ")[0] or after) + " …"
    return before, after
