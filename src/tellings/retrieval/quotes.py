"""The only makers of quotes, so that a quote's text is always the slice that it cites."""

from collections.abc import Sequence
from functools import lru_cache

from tellings.core.documents import Passage
from tellings.core.results import Copy, Quote
from tellings.text.sentences import split_sentences

_VOICE = ("speaker", "author", "quoted")
# A long speech is quoted a sentence at a time.
_sentences = lru_cache(maxsize=4)(split_sentences)


def quote_sentence(
    passage: Passage,
    start: int,
    end: int,
    language: str = "en",
    *,
    copies: Sequence[Copy] = (),
    score: float | None = None,
    speaker: str | None = None,
) -> Quote:
    """`start` and `end` count characters in the passage's document."""
    document = passage.document
    return Quote(
        text=document.text[start:end],
        source=document.source,
        document=document.id,
        start=start,
        end=end,
        page=document.page_at(start),
        passage=passage.id,
        before=_sentence_before(passage, start, language),
        metadata=passage.metadata,
        copies=tuple(copies),
        score=None if score is None else round(float(score), 6),
        speaker=speaker,
    )


def quote_passage(
    passage: Passage,
    language: str = "en",
    *,
    copies: Sequence[Copy] = (),
    score: float | None = None,
) -> Quote:
    span = passage.span
    return quote_sentence(passage, span.start, span.end, language, copies=copies, score=score)


def _sentence_before(passage: Passage, start: int, language: str) -> str | None:
    if start == passage.span.start:
        if passage.index == 0:
            return None
        previous = passage.document.passage(passage.index - 1)
        voices = {tuple(map(p.span.metadata.get, _VOICE)) for p in (previous, passage)}
        if len(voices) > 1:
            return None  # It would be shown under this speaker's or writer's name.
        passage = previous
    text, limit = passage.text, start - passage.span.start
    earlier = [(a, b) for a, b in _sentences(text, language) if b <= limit]
    return text[slice(*earlier[-1])] if earlier else None
