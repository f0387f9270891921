"""A PDF file: its text, the notes typed on it, and the files attached to it."""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate
from typing import IO, Any

import pypdfium2
import pypdfium2.raw as pdfium

from tellings.core import limits
from tellings.core.documents import Document, Metadata, Problem, Span
from tellings.readers.archives.members import Enclosed, Member
from tellings.readers.metadata import properties
from tellings.readers.options import SkippedError, SourceFile, UnreadableError
from tellings.readers.pdf.annotations import Annotation, wide_text
from tellings.readers.pdf.flow import draft_of_pages, named_pages
from tellings.readers.pdf.layout import Page, rows_of
from tellings.readers.pdf.pages import PageReader
from tellings.readers.structure.drafts import Draft, merged
from tellings.readers.structure.passages import bounded
from tellings.text.cleaning import squeezed

Item = Document | Problem
_DAMAGED = "The PDF is damaged or cut short. Get a complete copy."
_XFA = "It is an XFA form, whose answers only Adobe Reader shows. Print it to PDF from there."


@dataclass(slots=True)
class _Contents:
    pages: list[Page] = field(default_factory=list)  # those with words
    scanned: set[int] = field(default_factory=set)
    unread: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))  # by their fix
    damaged: list[int] = field(default_factory=list)
    notes: list[Annotation] = field(default_factory=list)
    attachments: list[Any] = field(default_factory=list)


def read_pdf(
    data: bytes,
    file: SourceFile,
    language: str,
    alive: Callable[[], None],
    documents: Callable[[Draft], Iterator[Item]],
    enclosed: Enclosed,
) -> Iterator[Item]:
    """`documents` makes the file's own documents from its draft."""
    with _opened(data) as pdf:
        contents = _contents(pdf, language, alive)
        count = pdf.count_attachments()
        listed = (pdfium.FPDFDoc_GetAttachment(pdf.raw, n) for n in range(count))
        members = [_member(pdf, raw) for raw in (*filter(None, listed), *contents.attachments)]
        try:
            yield from documents(_draft(pdf, contents, language, alive))
        except SkippedError as error:
            if not (members or contents.notes):
                raise
            if contents.unread or contents.pages or pdf.get_formtype():
                yield Problem(str(file.path), error.reason)
        if contents.notes:
            yield _notes(contents.notes, file, language)
        yield from enclosed.attachments(members, file)


def _opened(data: bytes) -> Any:
    # PDFium opens many a truncated file and shows the pages that are left.
    end = data.rfind(b"%%EOF")
    if end < 0 or b" obj" in data[end:]:
        raise UnreadableError(_DAMAGED)
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise UnreadableError("The PDF is encrypted. Save a copy without a password.") from None
        raise UnreadableError(_DAMAGED) from None


def _contents(pdf: Any, language: str, alive: Callable[[], None]) -> _Contents:
    pdf.init_forms()
    if len(pdf) > limits.PAGES:
        raise UnreadableError(f"It has more than the limit of {limits.PAGES:,} pages. Split it.")
    contents, total = _Contents(), 0
    for number in range(1, len(pdf) + 1):
        try:
            page = pdf[number - 1]
            reader = PageReader(page, number, language, alive)
            words = reader.read()
        except pypdfium2.PdfiumError:
            contents.damaged.append(number)
            continue
        page.close()
        if (total := total + len(words)) > limits.PDF_WORDS:
            raise UnreadableError(
                f"It has more than the limit of {limits.PDF_WORDS:,} words. Split it."
            )
        if words:
            contents.pages.append(Page(number, reader.height, rows_of(words)))
            contents.scanned |= {number} if reader.scanned else set()
        if reader.unread:
            contents.unread[reader.unread].append(number)
        contents.notes += reader.annotations.notes
        contents.attachments += reader.annotations.attachments
        alive()
    return contents


def _draft(pdf: Any, contents: _Contents, language: str, alive: Callable[[], None]) -> Draft:
    if not contents.pages and contents.damaged:
        raise UnreadableError(_DAMAGED)
    if not contents.pages and contents.unread:
        fix = next(iter(contents.unread))
        raise SkippedError(f"It is a scanned PDF with no readable text. {fix}")
    draft = draft_of_pages(contents.pages, len(pdf), language, alive)
    problems = [
        f"{named_pages(numbers)} scanned and {'were' if numbers[1:] else 'was'} not read. {fix}"
        for fix, numbers in contents.unread.items()
    ]
    if contents.damaged:
        problems.append(f"{named_pages(contents.damaged)} damaged. Get a complete copy.")
    if pdf.get_formtype() == pdfium.FORMTYPE_XFA_FULL:
        problems.append(_XFA)
    info = partial(wide_text, pdfium.FPDF_GetMetaText, pdf.raw)
    return replace(
        draft,
        implied=properties(info(b"Title"), info(b"Author"), _day(info(b"CreationDate"))),
        ocr_pages=frozenset(contents.scanned),
        problems=(*problems, *draft.problems),
    )


def _day(date: str) -> str | None:
    found = re.match(r"(?:D:)?(\d{8})", date)
    return found[1] if found else None


def _notes(notes: list[Annotation], file: SourceFile, language: str) -> Document:
    """A document of their own, since they are seldom the words of the PDF's author."""
    texts = [squeezed(note.text) for note in notes]
    starts = [0, *accumulate(len(text) + 2 for text in texts)]
    text = "\n\n".join(texts)
    spans: list[Span] = []
    page_starts: list[int] = []
    for note, start, end in zip(notes, starts, starts[1:], strict=False):
        page_starts += [start] * (note.page - len(page_starts))
        own = properties(None, note.author, _day(note.date))
        spans += bounded(text, Span(start, end - 2, own), language)
    shared = {k: v for k, v in file.metadata.items() if not k.startswith(("author", "speaker"))}
    about: Metadata = {"annotation": "true", "attached_to": file.name}
    id, source = f"{file.id}/annotations", str(file.path)
    return Document(id, source, text, tuple(spans), merged(shared, about), tuple(page_starts))


def _member(pdf: Any, raw: Any) -> Member:
    def content() -> IO[bytes]:
        try:
            return io.BytesIO(pypdfium2.PdfAttachment(raw, pdf).get_data())
        except pypdfium2.PdfiumError:
            raise SkippedError("The file is empty, or is only linked to.") from None

    return Member(wide_text(pdfium.FPDFAttachment_GetName, raw), content)
