"""Which statements bear on a topic."""

from collections.abc import Sequence

from tellings.attribution.speakers import AttributedSentence
from tellings.core.documents import Document
from tellings.retrieval.idf import idf
from tellings.retrieval.queries import terms_query
from tellings.store.protocol import Store

_ENOUGH = 0.5  # of the topic's weight, so that its rarer words decide


class Topic:
    def __init__(self, store: Store, text: str) -> None:
        terms, size = list(terms_query(store, text).weights), store.counts().passages
        counts = zip(terms, store.frequencies(terms), strict=True)
        self._weights = {term: float(idf(count, size)) for term, count in counts if count}
        self._analyse = store.analyse

    def bears_on(
        self, document: Document, statements: Sequence[AttributedSentence], n: int
    ) -> bool:
        """A statement may leave its subject to the sentence before, or to its own next one."""
        own = statements[n]
        before = statements[max(n - 1, 0) : n]
        context = [s for s in before if s.passage == own.passage or s.voices == own.voices]
        context += [
            s
            for s in statements[n + 1 : n + 2]
            if s.attribution.continues and s.voices == own.voices
        ]
        words = self._analyse(" ".join(document.text[s.start : s.end] for s in (own, *context)))
        held = sum(self._weights.get(term, 0) for term in set(words))
        return held > 0 and held >= _ENOUGH * sum(self._weights.values())
