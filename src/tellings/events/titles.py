"""An event's title and question, taken from the documents nearest its centre."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from math import sqrt

from tellings.core.documents import Document
from tellings.core.filters import Filters
from tellings.core.results import Quote
from tellings.retrieval.document_sentences import sentences_of
from tellings.retrieval.quotes import quote_sentence
from tellings.store.matching import admits
from tellings.text.sentences import leans_on_previous, split_sentences

Fit = Callable[[str], float]

_LEADS = 3  # the sentences tried from each document, and the documents tried
_LINE = 80  # characters: past a headline's length, more words must earn their place
_LONG = 250  # characters: past this, a sentence no longer reads as a title at all
_SITE_NAME = re.compile(r" \| [^|]*$")


def fit_to(centre: Mapping[str, float], analyse: Callable[[str], list[str]]) -> Fit:
    """How well a line stands for an event: the weight of its terms, for its length."""

    def fit(text: str) -> float:
        weight = sum(centre.get(term, 0.0) for term in sorted(set(analyse(text))))
        return weight / sqrt(max(len(text), _LINE)) / max(1.0, len(text) / _LONG)

    return fit


def choose_title(central: Sequence[Document], fit: Fit, filters: Filters, language: str) -> Quote:
    """The best headline where the stored text holds it, or else the best opening sentence.

    A record's title field is not in its text, so a quote of it could not be opened at its place.
    """
    leads = [lead for d in central[:_LEADS] for lead in enumerate(_leads(d, filters, language))]

    def worth(place: int, lead: Quote) -> float:
        """News puts the event first, and a sentence that opens "He said" cannot stand alone."""
        return fit(lead.text) / (2 + place + 2 * leans_on_previous(lead.text))

    _, lead = max(leads, key=lambda lead: worth(*lead))
    best = max(central, key=lambda document: fit(_headline(document)))
    headline = _quote_headline(best, language)
    return headline if headline and _will_do(headline.text, lead.text, fit) else lead


def choose_question(central: Sequence[Document], title: Quote, fit: Fit) -> str:
    """The most typical headline, or the title where headlines say too little."""
    headline = max((_SITE_NAME.sub("", _headline(document)) for document in central), key=fit)
    return " ".join((headline if _will_do(headline, title.text, fit) else title.text).split())


def _will_do(headline: str, sentence: str, fit: Fit) -> bool:
    """Headlines are preferred, but not those like "Notes" or "Re: today" that name nothing."""
    return 2 * fit(headline) > fit(sentence)


def _headline(document: Document) -> str:
    return document.metadata.get("headline") or document.metadata.get("title", "")


def _quote_headline(document: Document, language: str) -> Quote | None:
    headline, top = _headline(document), document.text[: document.spans[0].start]
    if not headline or (start := f"\n{top}\n".find(f"\n{headline}\n")) < 0:
        return None
    quote = quote_sentence(document.passage(0), start, start + len(headline), language)
    return replace(quote, metadata=document.metadata)  # It is not the first speaker's.


def _leads(document: Document, filters: Filters, language: str) -> Iterator[Quote]:
    """The first sentences, or in a text that has no whole sentence its first words."""
    passages = map(document.passage, range(len(document.spans)))
    admitted = list(islice((p for p in passages if admits(filters, p)), 4 * _LEADS))
    sentences = (sentence for passage in admitted for sentence in sentences_of(passage, language))
    places = [(s.passage, s.start, s.end) for s in islice(sentences, _LEADS)] or [
        (passage, passage.span.start + start, passage.span.start + end)
        for passage in admitted
        for start, end in split_sentences(passage.text, language)[:1]
    ]
    return (quote_sentence(*place, language) for place in places)
