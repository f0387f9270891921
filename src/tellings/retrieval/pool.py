"""The bounded pool of sentences about one event, on which all neural work is done."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy.special import expit

from tellings.core.documents import Passage
from tellings.core.filters import NO_FILTERS, Filters
from tellings.core.results import Quote
from tellings.models.arrays import Floats
from tellings.models.learned import shipped
from tellings.models.runtime import DIMENSIONS, Models
from tellings.retrieval.coverage import PROBES, Coverage, find_coverage
from tellings.retrieval.document_sentences import Sentence, sentences_of
from tellings.retrieval.duplicates import fold_copies, fold_rewordings
from tellings.retrieval.membership import BELONGS, subject_features
from tellings.retrieval.quotes import quote_sentence
from tellings.store.protocol import Store

BUDGET = 800  # encoded sentences
DOCUMENTS = 70  # at least, from each search


@dataclass(frozen=True, slots=True, eq=False)
class Pool:
    """Sentences in the order of their documents, with a unit vector each and the question's."""

    sentences: tuple[Sentence, ...]
    vectors: Floats
    question: Floats
    language: str

    @property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.sentences]

    @property
    def relevance(self) -> Floats:
        """Each sentence's cosine to the question."""
        return self.vectors @ self.question

    @property
    def leads(self) -> list[bool]:
        """Whether each sentence is the first that the pool has of its document."""
        documents = [None, *(sentence.document for sentence in self.sentences)]
        return [earlier != later for earlier, later in pairwise(documents)]

    def quote(self, index: int, score: float | None = None, *, speaker: str | None = None) -> Quote:
        found = self.sentences[index]
        place = found.passage, found.start, found.end, self.language
        return quote_sentence(*place, copies=found.copies, score=score, speaker=speaker)

    def find(self, quote: Quote) -> int | None:
        """The index of the quoted sentence, or of the one that it was folded into."""
        for index, sentence in enumerate(self.sentences):
            if (sentence.document, sentence.start, sentence.end) == _place(quote):
                return index
        for index, sentence in enumerate(self.sentences):
            carriers = {sentence.document, *(copy.document for copy in sentence.copies)}
            if sentence.text == quote.text and quote.document in carriers:
                return index
        return None

    def including(self, store: Store, models: Models, quotes: Sequence[Quote]) -> "Pool":
        """The pool with these quotes in it too, where the library still holds their words."""
        absent = {_place(quote): quote for quote in quotes if self.find(quote) is None}
        passages = store.passages([quote.passage for quote in absent.values()])
        added = [
            Sentence(passages[q.passage], q.start, q.end, q.document, q.copies)
            for q in absent.values()
            if q.passage in passages
            and passages[q.passage].document.text[q.start : q.end] == q.text
        ]
        sentences = [*self.sentences, *added]
        vectors = np.vstack([self.vectors, models.encode([s.text for s in added])])
        order = sorted(range(len(sentences)), key=lambda i: _position(sentences[i]))
        return replace(self, sentences=tuple(sentences[i] for i in order), vectors=vectors[order])


def gather(
    store: Store,
    models: Models,
    question: str,
    *,
    filters: Filters = NO_FILTERS,
    budget: int = BUDGET,
) -> Pool:
    """The sentences on the event that a question, a topic or a claim is about.

    Other events are kept out, and wire copies are folded. The pool is empty where the documents
    do not touch the question. At most `budget` texts are encoded, if it is 100 or more.
    """
    coverage = find_coverage(store, models, question, filters, max(DOCUMENTS, budget // 22))
    sentences = fold_copies(_best_sentences(store, coverage, max(budget - PROBES - 2, budget // 2)))
    vectors = models.encode([question, *(sentence.text for sentence in sentences)])
    folded = fold_rewordings(sentences, vectors[1:])
    strays = _strays(coverage, sentences, vectors[1:], vectors[0])
    rows = [row for row, sentence in folded.items() if sentence.document not in strays]
    return Pool(tuple(folded[row] for row in rows), vectors[1:][rows], vectors[0], store.language)


def pool_of(store: Store, models: Models, quotes: Sequence[Quote], *, budget: int) -> Pool:
    """The first `budget` sentences of some quotes, with no question."""
    passages = store.passages([quote.passage for quote in quotes])
    found = {
        _position(sentence): replace(sentence, copies=quote.copies)
        for quote in quotes
        if quote.passage in passages
        for sentence in sentences_of(passages[quote.passage], store.language)
        if quote.start <= sentence.start and sentence.end <= quote.end
    }
    sentences = fold_copies(sorted(list(found.values())[:budget], key=_position))
    vectors = models.encode([sentence.text for sentence in sentences])
    return Pool(tuple(sentences), vectors, np.zeros(DIMENSIONS, np.float32), store.language)


def _best_sentences(store: Store, coverage: Coverage, most: int) -> list[Sentence]:
    """Whole passages, by the worth of their document and the event's terms in and beside them."""
    ranked: list[tuple[float, Passage]] = []
    for excerpt, worth in coverage.excerpts:
        held = [set(store.analyse(passage.text)) for passage in excerpt.passages]
        own = [sum(w for term, w in coverage.terms.items() if term in terms) for terms in held]
        for place, passage in enumerate(excerpt.passages):
            beside = sum(own[max(0, place - 1) : place + 2])
            ranked.append((worth * (0.5 + own[place] + 0.5 * beside), passage))
    chosen: list[Sentence] = []
    for _, passage in sorted(ranked, key=lambda entry: -entry[0]):
        if len(chosen) >= most:
            break
        chosen += sentences_of(passage, store.language)[: most - len(chosen)]
    return sorted(chosen, key=_position)


def _strays(
    coverage: Coverage, sentences: Sequence[Sentence], vectors: Floats, question: Floats
) -> set[str]:
    """Documents that share some of the event's names or words, but whose subject is another."""
    rows = defaultdict(list)
    for row, sentence in enumerate(sentences):
        if sentence.document in coverage.doubts:
            rows[sentence.document].append(row)
    if not rows:
        return set()
    lexical = np.array([coverage.doubts[document] for document in rows])
    features = subject_features(lexical, [vectors[own] for own in rows.values()], question)
    chances = expit(shipped("coverage").network("subject")(features))
    least = min(BELONGS, chances.max())
    return {document for document, chance in zip(rows, chances, strict=True) if chance < least}


def _position(sentence: Sentence) -> tuple[str, int]:
    return sentence.document, sentence.start


def _place(quote: Quote) -> tuple[str, int, int]:
    return quote.document, quote.start, quote.end
