"""Documents, their passages, and outlines: the values that readers make and stores keep."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

# Field names are lower case. Those with a meaning: title, date (ISO 8601, perhaps only a year or
# a month), date_origin, outlet, author, speaker, party, and ocr ("true").
Metadata = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Span:
    """Where a passage lies in its document, with any metadata of its own, such as a speaker."""

    start: int
    end: int
    metadata: Metadata = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Document:
    """One stored text. `page_starts` holds the offset of each page, where it has pages."""

    id: str
    source: str
    text: str
    spans: tuple[Span, ...]
    metadata: Metadata = field(default_factory=dict)
    page_starts: tuple[int, ...] = ()

    def passage_id(self, index: int) -> str:
        return self.id if len(self.spans) == 1 else f"{self.id}#{index + 1}"

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.page_starts, offset) or None

    def passage(self, index: int) -> "Passage":
        return Passage(self, index)


@dataclass(frozen=True, slots=True)
class Passage:
    """The unit of search: one paragraph of a document."""

    document: Document
    index: int

    @property
    def id(self) -> str:
        return self.document.passage_id(self.index)

    @property
    def span(self) -> Span:
        return self.document.spans[self.index]

    @property
    def text(self) -> str:
        return self.document.text[self.span.start : self.span.end]

    @property
    def metadata(self) -> Metadata:
        """The document's, under the span's own. An empty value there takes the field away."""
        own = self.span.metadata
        both = {**self.document.metadata, **own}
        return (
            {name: value for name, value in both.items() if value} if "" in own.values() else both
        )


@dataclass(frozen=True, slots=True)
class Problem:
    """A file, or a record in one, that was not read."""

    source: str
    reason: str


@dataclass(frozen=True, slots=True)
class Heading:
    """A node of an outline. The root is the title, and `path` runs from the title to the node."""

    id: str
    path: tuple[str, ...]
    children: tuple["Heading", ...] = ()

    def walk(self) -> Iterator["Heading"]:
        """This heading and all below it, in reading order."""
        yield self
        for child in self.children:
            yield from child.walk()
