"""The search index's term statistics, less the removed passages that it still holds."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping

import tantivy

from tellings.store.analysis import analyse
from tellings.store.local.queries import term_query
from tellings.store.local.settings import Totals


class TermStatistics:
    def __init__(self, searcher: tantivy.Searcher, totals: Totals) -> None:
        self._searcher, self._totals = searcher, totals

    def frequency(self, term: str) -> int:
        """How many passages hold it."""
        return self._searcher.doc_freq("text", term) - self._totals.discounted_terms.get(term, 0)

    def correction(self, terms: list[str]) -> float:
        """The ratio of the terms' true idf to the one that tantivy will use."""
        if not self._totals.discounted:
            return 1
        held = self._searcher.num_docs
        true = sum(_idf(self.frequency(term), held - self._totals.discounted) for term in terms)
        return true / sum(_idf(self._searcher.doc_freq("text", term), held) for term in terms)

    def total_terms(self, texts: Iterable[str], language: str) -> int:
        """Tantivy tells its mean passage length only when it explains a score for some term."""
        for text in texts:
            for query in map(term_query, analyse(text, language)):
                for _, address in self._searcher.search(query, 1, count=False).hits:
                    explanation = json.loads(query.explain(self._searcher, address).to_json())
                    total = round(next(_mean_lengths(explanation)) * self._searcher.num_docs)
                    return total - self._totals.discounted_length
        return 0


def _idf(frequency: int, passages: int) -> float:
    """Tantivy's own."""
    return math.log(1 + (passages - frequency + 0.5) / (frequency + 0.5))


def _mean_lengths(explanation: Mapping[str, object]) -> Iterator[float]:
    value, details = explanation["value"], explanation.get("details")
    if str(explanation["description"]).startswith("avgdl") and isinstance(value, int | float):
        yield value
    for detail in details if isinstance(details, list) else []:
        yield from _mean_lengths(detail)
