"""The one speaker of each passage, reading no more of its document than that needs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tellings.attribution.identities import Voice
from tellings.attribution.speakers import attribute
from tellings.core.documents import Document, Passage

# Passages read for each one. A speaker is named at the top or shortly before; a tag may follow.
_TOP, _BEFORE, _AFTER = 10, 30, 1


def passage_voices(passages: Sequence[Passage], language: str) -> list[Voice | None]:
    wanted = defaultdict(list)
    for passage in passages:
        wanted[passage.document.id].append(passage.index)
    documents = {passage.document.id: passage.document for passage in passages}
    speakers = attribute((_around(d, wanted[id]) for id, d in documents.items()), language)
    return [speakers.sole(p.document, p.span.start, p.span.end) for p in passages]


def _around(document: Document, indices: Iterable[int]) -> Document:
    kept: set[int] = set()
    for n in indices:
        kept.update(range(min(_TOP, n)), range(max(n - _BEFORE, 0), n + _AFTER + 1))
    return replace(document, spans=tuple(s for n, s in enumerate(document.spans) if n in kept))
