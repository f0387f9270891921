"""Numbering quotes for footnotes. A quote shown twice keeps one number."""

from collections.abc import Iterator

from tellings.core.results import Quote


class Footnotes:
    def __init__(self) -> None:
        self._notes: dict[tuple[str, int, int], tuple[int, Quote]] = {}

    def number(self, quote: Quote) -> int:
        key = (quote.document, quote.start, quote.end)
        return self._notes.setdefault(key, (len(self._notes) + 1, quote))[0]

    def __iter__(self) -> Iterator[tuple[int, Quote]]:
        return iter(self._notes.values())

    def __len__(self) -> int:
        return len(self._notes)
