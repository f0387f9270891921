"""Finding a quote again after its document has been edited, renamed or read by a better reader.

An anchor is the text quote selector of the W3C's Web Annotation model, with a digest of the text.
"""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, starmap, takewhile
from operator import eq

from tellings.core.documents import Document, Passage
from tellings.core.errors import UsageError
from tellings.core.results import Copy, Quote
from tellings.retrieval.quotes import quote_sentence
from tellings.retrieval.reprints import WORD, adds_no_fact
from tellings.store.protocol import Phrase, Store
from tellings.text.copies import group_copies
from tellings.text.sentences import split_sentences

NEIGHBOURS = 120
_PHRASE_WORDS = 30
_PHRASE_HITS = 50
_MOST_PLACES = 200


@dataclass(frozen=True, slots=True)
class Anchor:
    """A document's digest, and the characters either side of a quote in it."""

    digest: str = ""
    before: str = ""
    after: str = ""


def digest(document: Document) -> str:
    return hashlib.sha256(document.text.encode("utf-8", "replace")).hexdigest()


def holds(document: Document, quote: Quote) -> bool:
    start, end = quote.start, quote.end
    return 0 <= start < end <= len(document.text) and document.text[start:end] == quote.text


def neighbours(document: Document, start: int, end: int) -> tuple[str, str]:
    return document.text[max(0, start - NEIGHBOURS) : start], document.text[end : end + NEIGHBOURS]


def _locate(
    document: Document, quote: Quote, anchor: Anchor | None, language: str
) -> tuple[int, int] | None:
    """Where the quote's words stand now. Of several places, the one with the same neighbours.

    Each end must meet a sentence break or its old neighbour: "200 died." is not quoted by
    "1,200 died." or by "It is false that 200 died."
    """
    if anchor is None and holds(document, quote):
        return quote.start, quote.end
    known = anchor or Anchor(before=quote.before or "")
    ranked = []
    for start, end in _occurrences(document, quote.text):
        backwards, forwards = _agreement(document, start, end, known)
        starts, ends = _sentence_breaks(document, start, language)
        if (backwards or start in starts) and (forwards or end in ends):
            ranked.append((backwards + forwards, -abs(start - quote.start), (start, end)))
    return max(ranked)[-1] if ranked else None


def find_again(
    store: Store,
    document: Document | None,
    quote: Quote,
    anchor: Anchor | None = None,
    copy_digests: Mapping[str, str] | None = None,
) -> Quote | None:
    """The quote as the library now has it, with only the copies that still carry it.

    `document` is the one that now has the quote's id. `copy_digests` are its copies' old ones.
    """
    document = document or renamed(store, quote, anchor.digest if anchor else None)
    if document is None or not document.spans:
        return None
    if (span := _locate(document, quote, anchor, store.language)) is None:
        return None
    found = quote_sentence(_passage_at(document, span[0]), *span, store.language, score=quote.score)
    carriers = _carriers(store, quote, copy_digests or {})
    copies = (Copy(other.source, other.id) for other in carriers if other.id != document.id)
    return replace(found, copies=tuple(dict.fromkeys(copies)))


def renamed(store: Store, quote: Quote, text_digest: str | None) -> Document | None:
    """The same text under another id. Other text is another source, even with these words in it.

    With no digest to go by, it is a document that has these words at the same place.
    """
    try:
        (hits,) = store.search([Phrase(" ".join(quote.text.split()[:_PHRASE_WORDS]))], _PHRASE_HITS)
    except UsageError:
        return None
    passages = store.passages([hit.passage for hit in hits]).values()
    documents = {passage.document.id: passage.document for passage in passages}
    same = (
        document
        for _, document in sorted(documents.items())
        if (holds(document, quote) if text_digest is None else digest(document) == text_digest)
    )
    return next(same, None)


def _carriers(store: Store, quote: Quote, digests: Mapping[str, str]) -> Iterator[Document]:
    """A copy may have been trimmed or touched up from the first. One that is known to have changed
    since gets no such allowance, as the change may be a correction of these very words."""
    present = store.documents([copy.document for copy in quote.copies])
    for copy in quote.copies:
        document, was = present.get(copy.document), digests.get(copy.document)
        if document is None:
            document = renamed(store, quote, was) if was else None
        if document and (
            digest(document) == was or _carries(document, quote, store.language, exactly=bool(was))
        ):
            yield document


def _carries(document: Document, quote: Quote, language: str, *, exactly: bool) -> bool:
    words = set(WORD.findall(quote.text))

    def alike(text: str) -> bool:
        if len(group_copies([quote.text, text])) == 1:
            return True
        theirs = set(WORD.findall(text))
        return (
            not exactly
            and 2 * len(words & theirs) > max(len(words), len(theirs))
            and adds_no_fact(text, quote.text)
        )

    for span in document.spans:
        text = document.text[span.start : span.end]
        if 2 * len(words.intersection(WORD.findall(text))) >= len(words):
            sentences = (text[start:end] for start, end in split_sentences(text, language))
            if alike(text) or any(map(alike, sentences)):
                return True
    return False


def _occurrences(document: Document, text: str) -> Iterator[tuple[int, int]]:
    """Whole words only, however they are spaced."""
    if words := text.split():
        pattern = r"(?<!\w)" + r"\s+".join(map(re.escape, words)) + r"(?!\w)"
        yield from (f.span() for f in islice(re.finditer(pattern, document.text), _MOST_PLACES))


def _agreement(document: Document, start: int, end: int, anchor: Anchor) -> list[int]:
    """How many words, counting backwards and forwards from the quote, are as they were."""
    before, after = neighbours(document, start, end)
    backwards = zip(reversed(before.split()), reversed(anchor.before.split()), strict=False)
    forwards = zip(after.split(), anchor.after.split(), strict=False)
    return [sum(takewhile(bool, starmap(eq, pairs))) for pairs in (backwards, forwards)]


def _sentence_breaks(document: Document, offset: int, language: str) -> tuple[set[int], set[int]]:
    """Where sentences start and end in the passage at an offset, and where any passage ends."""
    passage = _passage_at(document, offset)
    if offset < passage.span.start:  # a headline, which is in no passage
        lines = list(re.finditer(r"\S(?:.*\S)?", document.text[: passage.span.start]))
        return {line.start() for line in lines}, {line.end() for line in lines}
    base, sentences = passage.span.start, split_sentences(passage.text, language)
    ends = {base + end for _, end in sentences} | {span.end for span in document.spans}
    return {base + start for start, _ in sentences}, ends


def _passage_at(document: Document, offset: int) -> Passage:
    after = bisect_right(document.spans, offset, key=lambda span: span.start)
    return document.passage(max(0, after - 1))
