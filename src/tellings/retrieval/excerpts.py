"""Bounded pieces of documents: the whole of a short one, and what surrounds a long one's hits."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tellings.core.documents import Document, Passage
from tellings.core.filters import Filters
from tellings.store.matching import admits

MOST_CHARACTERS = 8000
_AROUND = 2


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Passages of one document, in its order."""

    document: Document
    passages: tuple[Passage, ...]

    @property
    def text(self) -> str:
        return "\n".join(passage.text[:MOST_CHARACTERS] for passage in self.passages)

    @property
    def opening(self) -> str:
        """The title and first lines, which say what a report is about."""
        return f"{self.document.metadata.get('title', '')}\n{self.text[:500]}"


def excerpts_around(
    hits: Iterable[Passage], filters: Filters, *, characters: int = 0
) -> list[Excerpt]:
    """One excerpt for each document that was hit, in the order of their first hits.

    Each has about MOST_CHARACTERS, or more if the documents are few enough to share `characters`.
    """
    by_document = defaultdict(list)
    for passage in hits:
        by_document[passage.document.id].append(passage)
    most = max(MOST_CHARACTERS, characters // max(len(by_document), 1))
    return [_excerpt(passages, filters, most) for passages in by_document.values()]


def _excerpt(hits: list[Passage], filters: Filters, most: int) -> Excerpt:
    document = hits[0].document
    wanted = [hit.index + step for hit in hits for step in (0, 1, -1, _AROUND)]
    if len(document.text) <= 2 * most:
        wanted += range(len(document.spans))
    chosen, size = [], 0
    for index in dict.fromkeys(wanted):
        if size >= most:
            break
        if 0 <= index < len(document.spans) and admits(filters, document.passage(index)):
            chosen.append(index)
            size += document.spans[index].end - document.spans[index].start
    return Excerpt(document, tuple(map(document.passage, sorted(chosen))))
