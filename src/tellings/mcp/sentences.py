"""Stored text as single sentences, each with its speaker. Speakers are read as they are needed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tellings.core.documents import Document, Passage
from tellings.core.results import Quote
from tellings.library.speakers import read_speakers
from tellings.retrieval.document_sentences import Sentence, every_sentence, sentences_of
from tellings.retrieval.duplicates import fold_copies
from tellings.retrieval.quotes import quote_sentence

_AT_A_TIME = 80  # about a page


def quoted(sentences: Sequence[Sentence], language: str) -> Iterator[Quote]:
    for _, group in groupby(sentences, key=lambda sentence: sentence.document):
        own = list(group)
        for first in range(0, len(own), _AT_A_TIME):
            quotes = [
                quote_sentence(s.passage, s.start, s.end, language, copies=s.copies)
                for s in own[first : first + _AT_A_TIME]
            ]
            yield from read_speakers(own[0].passage.document, quotes, language)


def parts_of(quote: Quote, passage: Passage, language: str) -> Iterator[Quote]:
    """A whole passage is cut up, since its sentences may have different speakers and sides."""
    whole = (quote.start, quote.end) == (passage.span.start, passage.span.end)
    if whole and len(sentences := every_sentence(passage, language)) > 1:
        return quoted([replace(s, copies=quote.copies) for s in sentences], language)
    return iter([quote])


def around(quote: Quote, passage: Passage, reach: int, language: str) -> list[Sentence]:
    """The quote's sentences, with up to `reach` before and as many after."""
    document = passage.document
    near = range(max(0, passage.index - reach), min(len(document.spans), passage.index + reach + 1))
    sentences = [s for n in near for s in every_sentence(document.passage(n), language)]
    first = sum(sentence.end <= quote.start for sentence in sentences)
    last = sum(sentence.start < quote.end for sentence in sentences)
    return sentences[max(0, first - reach) : last + reach]


def of_documents(documents: Sequence[Document], language: str) -> list[Sentence]:
    """In reading order, with each wire copy once."""
    passages = (d.passage(n) for d in documents for n in range(len(d.spans)))
    return fold_copies([s for passage in passages for s in sentences_of(passage, language)])
