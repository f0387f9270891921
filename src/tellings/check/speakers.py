"""Who speaks in a source's sentence, and whether it is the one that the draft names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tellings.attribution.identities import same_person
from tellings.attribution.names import typed_name
from tellings.core.documents import Document, Passage
from tellings.judge.statements import Statement, read_sentences
from tellings.retrieval.document_sentences import Sentence

_PROXY = re.compile(r" for |['’]s ")  # a lawyer for Voss is not Voss
_REACH = 8_000  # characters in which a speaker may have been named: most articles, whole


def read_in_place(sentences: Sequence[Sentence], language: str) -> list[Statement]:
    """With their speech tags. Of a long document, only what is near the sentences is read."""
    places: dict[str, set[int]] = defaultdict(set)
    documents: dict[str, Document] = {}
    for sentence in sentences:
        places[sentence.document].add(sentence.start)
        documents[sentence.document] = sentence.passage.document
    for id, document in documents.items():
        near = (
            span
            for span in document.spans
            if any(span.start - _REACH < place < span.end + _REACH for place in places[id])
        )
        documents[id] = replace(document, spans=tuple(near))

    def moved(sentence: Sentence) -> Sentence:
        excerpt = documents[sentence.document]
        return replace(
            sentence, passage=Passage(excerpt, excerpt.spans.index(sentence.passage.span))
        )

    return read_sentences([moved(sentence) for sentence in sentences], language, tagged=True)


def same_speaker(one: str | None, other: str | None) -> bool:
    """ "Mrs Voss" may be "Ann Voss", and "police" "a police spokesman". "Peter Voss" is neither."""
    if not (one and other) or bool(_PROXY.search(one)) != bool(_PROXY.search(other)):
        return False
    a, b = typed_name(one), typed_name(other)
    if len(a.parts) > 1 < len(b.parts) and same_person(a, b):
        return True
    initials = ["".join(w[0] for w in name.split() if w[0].isupper()) for name in (one, other)]
    if (one.isupper() and one == initials[1]) or (other.isupper() and other == initials[0]):
        return True
    ours, theirs = (set(name.parts) - {"a", "an", "the"} for name in (a, b))
    written = [{word.casefold() for word in name.split()} for name in (one, other)]
    within = (ours and ours <= theirs | written[1]) or (theirs and theirs <= ours | written[0])
    return bool(within)
