"""Records, whether rows of a table or JSON objects: which field is the text, and which the id."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tellings.core import limits
from tellings.core.documents import Document, Problem, Span
from tellings.readers.decoding import Decoder
from tellings.readers.metadata import field_name, standard
from tellings.readers.options import ReadOptions, SourceFile, UnreadableError
from tellings.readers.records.markup import without_markup
from tellings.readers.structure.drafts import Draft, compose, merged
from tellings.readers.structure.unwrapping import unwrap
from tellings.readers.written_dates import DayOrder
from tellings.text.cleaning import clean, squeezed

# A name in an earlier group wins. Two names from one group are ambiguous.
_TEXT_NAMES = (
    ("text",),
    (
        *("body", "content", "contents", "full_text", "fulltext", "article_text", "body_text"),
        *("maintext", "selftext", "tekst", "texte", "texto", "inhoud", "inhalt"),
        *("articlebody", "article_body", "bodytext", "body_html", "content_html"),
    ),
    (
        *("article", "story", "passage", "paragraph", "speech", "transcript", "message"),
        *("sentence", "quote", "statement", "comment", "abstract", "paragraphs"),
    ),
)
_ID_NAMES = ("id", "_id", "doc_id", "docid", "document_id", "docno", "article_id", "para_id")
TEXT_NAMES = frozenset(name for group in _TEXT_NAMES for name in group)
LIKELY_NAMES = TEXT_NAMES.difference(_TEXT_NAMES[-1])
_PROSE_WORDS = 8
_HELD_CHARACTERS = 50_000_000  # of records that wait in memory for their column's day order


class Columns(NamedTuple):
    text: str
    id: str | None


def choose_columns(
    names: Sequence[str], options: ReadOptions, rows: Sequence[Sequence[object]] = ()
) -> Columns:
    """The text and id columns. Without a usual name, the one column of prose in `rows` is taken."""
    by_field = {field_name(name): name for name in reversed(names)}
    if options.id_column:
        id: str | None = _named(options.id_column, names, "--id-column")
    else:
        id = next((by_field[name] for name in _ID_NAMES if name in by_field), None)
    if options.text_column:
        return Columns(_named(options.text_column, names, "--text-column"), id)
    found: list[str] = []
    for group in _TEXT_NAMES:
        found = found or [name for name in names if field_name(name) in group]
    found = found or [name for n, name in enumerate(names) if _is_prose(rows, n)]
    if len(found) == 1:
        return Columns(found[0], id)
    cause = f"The text could be in {_listed(found, ' or ')}" if found else "No column holds text"
    raise UnreadableError(
        f"{cause}. The columns are {_listed(names)}. Name one with --text-column."
    )


class Records:
    """Makes the documents of one file of records."""

    def __init__(
        self, file: SourceFile, options: ReadOptions, decoder: Decoder | None = None
    ) -> None:
        self._decoder, self._order = decoder or Decoder(), DayOrder()
        self.source = str(file.path)
        self._prefix, self._shared, self._language = file.id, file.metadata, options.language

    def document(
        self, number: int, id: str, text: str, fields: Iterable[tuple[str, str]] | None
    ) -> Document | None:
        """The file's `number`th record, or None if its text is blank."""
        id = clean(id).strip() or f"{self._prefix}:{number}"
        text = clean(without_markup(text))
        end = len(text.rstrip())
        if not end:
            return None
        metadata = standard(fields, "column", self._language, self._order) if fields else {}
        if "title" in metadata:
            metadata["title"] = squeezed(without_markup(metadata["title"]))
        if self._shared or self._decoder.metadata:
            metadata = merged(self._decoder.metadata, self._shared, metadata)
        if "\n" not in text and end <= limits.PASSAGE_CHARACTERS:
            span = Span(len(text) - len(text.lstrip()), end)
            return Document(id, self.source, text, (span,), metadata)
        draft = Draft(unwrap(text, self._language), metadata, has_top=False)
        return compose(draft, id, self.source, self._language)

    def dated(self, items: Iterator[Document | Problem]) -> Iterator[Document | Problem]:
        """The items, with 02/04/2031 read in the order that the rows round it prove."""
        held, size = list[Document | Problem](), 0
        for item in items:
            if held or (type(item) is Document and "date_written" in item.metadata):
                held.append(item)
                size += 1_000 + (len(item.text) if isinstance(item, Document) else 0)
                if size > _HELD_CHARACTERS:
                    yield from map(self._settled, held)
                    held, size = [], 0
            else:
                yield item
        yield from map(self._settled, held)

    def _settled(self, item: Document | Problem) -> Document | Problem:
        if isinstance(item, Problem):
            return item
        return replace(item, metadata=self._order.settled(item.metadata, "column"))


def _named(wanted: str, names: Sequence[str], option: str) -> str:
    for name in sorted(names, key=lambda name: name != wanted):
        if field_name(name) == field_name(wanted):
            return name
    raise UnreadableError(
        f"There is no column {wanted!r}. The columns are {_listed(names)}. Name one with {option}."
    )


def _is_prose(rows: Sequence[Sequence[object]], column: int) -> bool:
    cells = [row[column] for row in rows if column < len(row) and row[column]]
    words = sum(cell[:2000].count(" ") + 1 for cell in cells if isinstance(cell, str))
    return bool(cells) and words >= _PROSE_WORDS * len(cells)


def _listed(names: Sequence[str], between: str = ", ") -> str:
    shown = between.join(repr(name[:40]) for name in names[:30])
    return shown + (f" and {len(names) - 30:,} more" if len(names) > 30 else "")
