"""The words around a quote in its document."""

from collections.abc import Callable, Iterable

from tellings.core.documents import Document
from tellings.core.results import Quote

Lookup = Callable[[Quote], Document | None]


def surroundings(
    document: Document, start: int, end: int, reach: int, *, avoid: Iterable[str] = ()
) -> tuple[str, str]:
    """Up to `reach` characters either side, cut at a space, with "…" where the text goes on.

    Each side stops short of any text to `avoid`.
    """
    text = document.text
    first, last = max(0, start - reach), min(len(text), end + reach)
    for words in avoid:
        size = len(words)
        if (at := text.rfind(words, max(0, first - size + 1), start + size - 1)) >= 0:
            first = min(start, at + size)
        if (at := text.find(words, max(0, end - size + 1), last + size - 1)) >= 0:
            last = max(end, at)
    before, after = text[first:start], text[end:last]
    if first > 0:
        before = "… " + (before.partition(" ")[2] or before).lstrip()
    if last < len(text):
        after = (after.rpartition(" ")[0] or after).rstrip() + " …"
    return before, after
