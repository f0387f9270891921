"""What the product needs of a back end. The local library and OpenSearch both provide it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from tellings.core.cache import Cache
from tellings.core.documents import Document, Passage
from tellings.core.filters import NO_FILTERS, Filters
from tellings.store.status import Status, Verification


@dataclass(frozen=True, slots=True)
class Terms:
    """A BM25 query: analysed terms with their weights. Any one of them makes a hit."""

    weights: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words that must stand together in that order, whatever their case and punctuation."""

    text: str


Query = Terms | Phrase


class Hit(NamedTuple):
    passage: str
    score: float


class Counts(NamedTuple):
    documents: int
    passages: int
    terms: int  # analysed tokens over all passages
    undated: int  # documents
    unread: int  # files


class Store(Protocol):
    """Reading from a library. Safe to share between threads."""

    @property
    def key(self) -> str:
        """A stable name of the SOURCE: its absolute path, or its URL without credentials."""

    @property
    def language(self) -> str:
        """An ISO 639-1 code."""

    @property
    def cache(self) -> Cache: ...

    def snapshot(self) -> AbstractContextManager[None]:
        """For one question: within the block, this thread sees no other writer's changes."""

    def analyse(self, text: str) -> list[str]:
        """The index's terms for a text: folded, stemmed, without stop words."""

    def search(
        self, queries: Sequence[Query], limit: int, filters: Filters = NO_FILTERS
    ) -> list[list[Hit]]:
        """Each query's best passages, best first, with ties broken the same way every time."""

    def passages(self, ids: Sequence[str]) -> dict[str, Passage]:
        """Those of the passages that exist, by id."""

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        """Those of the documents that exist, by id."""

    def scan(self, filters: Filters = NO_FILTERS) -> Iterator[Document]:
        """Every document with a passage that the filters admit, lazily, in order of id."""

    def frequencies(self, terms: Sequence[str]) -> list[int]:
        """How many passages hold each analysed term."""

    def counts(self) -> Counts:
        """Cheap enough to call for every question."""

    def fields(self) -> list[str]:
        """The metadata fields in use."""

    def values(self, field: str, limit: int) -> list[tuple[str, int]]:
        """A field's commonest values, each with its number of passages."""

    def status(self) -> Status:
        """What became of every file."""

    def verify(self) -> Verification:
        """Check the stored text, the index and the source files. Reads all of them."""

    def refresh(self) -> None:
        """Catch up with other writers, and with the folder where the SOURCE is one."""

    def close(self) -> None: ...
