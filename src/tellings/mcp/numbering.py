"""The numbers by which an assistant names sentences. Each keeps its number for the session."""

from tellings.core.documents import Passage
from tellings.core.errors import UsageError
from tellings.core.results import Quote
from tellings.library.anchors import holds
from tellings.numbered.lines import numbered_line
from tellings.reports.citations import place
from tellings.store.protocol import Store


class Numbering:
    def __init__(self) -> None:
        self._numbers: dict[tuple[str, int, str], int] = {}
        self._quotes: dict[int, Quote] = {}

    def number(self, quote: Quote) -> int:
        key = quote.document, quote.start, quote.text
        number = self._numbers.setdefault(key, len(self._numbers) + 1)
        self._quotes[number] = quote
        return number

    def line(self, quote: Quote) -> str:
        return numbered_line(self.number(quote), quote, otherwise=place(quote))

    def look_up(self, store: Store, number: int) -> tuple[Quote, Passage]:
        """The sentence as it was last shown, provided that the library still has it there."""
        if (quote := self._quotes.get(number)) is None:
            raise UsageError(
                f"No sentence has the number {number}. Use only numbers that a tool gave you, "
                "in square brackets, since this server started."
            )
        passage = store.passages([quote.passage]).get(quote.passage)
        if passage is None or not holds(passage.document, quote):
            raise UsageError(
                f"Sentence {number} is no longer there: {place(quote)} has changed or gone. "
                "Search again, and use the new number."
            )
        return quote, passage
