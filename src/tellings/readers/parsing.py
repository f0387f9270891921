"""Reading one open file in this process. The heavy parsers are imported on first use."""

from collections.abc import Callable, Iterator
from functools import partial

from tellings.core import limits
from tellings.core.documents import Document, Problem
from tellings.readers.archives.members import Enclosed, Nesting
from tellings.readers.files import Stream, read_whole
from tellings.readers.options import ReadOptions, SkippedError, SourceFile
from tellings.readers.records.csv_records import read_rows
from tellings.readers.records.json_records import read_json, read_json_lines
from tellings.readers.structure.drafts import Draft, merged
from tellings.readers.structure.exports import compose_all
from tellings.readers.text.plain import read_plain

# Formats that hold pictures, and so may be large.
BINARY = frozenset({"pdf", "docx", "odt", "rtf", "pptx", "xlsx", "image"})


def parse(
    format: str,
    stream: Stream,
    file: SourceFile,
    options: ReadOptions,
    alive: Callable[[], None] = lambda: None,
    nesting: Nesting | None = None,
) -> Iterator[Document | Problem]:
    """The file's documents. A slow parser calls `alive` after each page."""
    nesting = nesting or Nesting()
    if format == "jsonl":
        return read_json_lines(stream, file, options)
    if format == "json":
        return read_json(stream, file, options)
    if format == "table":
        return read_rows(stream, file, options)
    if format == "car":
        from tellings.readers.records.car import read_car_documents

        return read_car_documents(stream, file)
    if format == "debates":
        from tellings.readers.parliament.debates import read_debates

        return read_debates(read_whole(stream, limits.TEXT_BYTES), file, options.language)
    if format in ("mail", "mbox"):
        from tellings.readers.mail.messages import Mail

        mail = Mail(options, partial(parse, options=options, alive=alive, nesting=nesting))
        return mail.message(stream, file) if format == "mail" else mail.mailbox(stream, file)
    enclosed = Enclosed(partial(_within, options, alive), nesting)
    if format == "zip":
        from tellings.readers.archives.zip_files import read_zip

        return read_zip(stream, file, options.language, enclosed)
    data = read_whole(stream, limits.BINARY_BYTES if format in BINARY else limits.TEXT_BYTES)
    documents = partial(_documents, file, options)
    if format == "pdf":
        from tellings.readers.pdf.document import read_pdf

        return read_pdf(data, file, options.language, alive, documents, enclosed)
    if format == "xlsx":
        from tellings.readers.office.spreadsheets import read_xlsx

        return read_xlsx(data, file, options, alive)
    return documents(_draft(format, data, options, alive, nesting))


def _within(
    options: ReadOptions,
    alive: Callable[[], None],
    format: str,
    stream: Stream,
    file: SourceFile,
    nesting: Nesting,
) -> Iterator[Document | Problem]:
    return parse(format, stream, file, options, alive, nesting)


def _documents(
    file: SourceFile, options: ReadOptions, draft: Draft
) -> Iterator[Document | Problem]:
    if draft.problems and not draft.text.strip():
        raise SkippedError(" ".join(["It holds no text that can be read.", *draft.problems]))
    draft.stated = merged(draft.stated, file.metadata)
    source = str(file.path)
    problems = (Problem(source, reason) for reason in draft.problems)
    return iter([*compose_all(draft, file.id, source, options.language), *problems])


def _draft(
    format: str, data: bytes, options: ReadOptions, alive: Callable[[], None], nesting: Nesting
) -> Draft:
    language = options.language
    if format == "image":
        from tellings.readers.images.pictures import read_picture

        return read_picture(data, language, alive)
    if format == "docx":
        from tellings.readers.office.word import read_docx

        return read_docx(data, language, nesting)
    if format == "odt":
        from tellings.readers.office.open_document import read_odt

        return read_odt(data, language)
    if format == "rtf":
        from tellings.readers.office.rich_text import read_rtf

        return read_rtf(data, language)
    if format == "pptx":
        from tellings.readers.office.slides import read_pptx

        return read_pptx(data, language)
    if format == "html":
        from tellings.readers.html.pages import read_web_page

        return read_web_page(data, language, options.encoding)
    if format == "subtitles":
        from tellings.readers.text.subtitles import read_subtitles

        return read_subtitles(data, language, options.encoding)
    if format == "markdown":
        from tellings.readers.text.markdown import read_markdown

        return read_markdown(data, language, options.encoding)
    return read_plain(data, language, options.encoding)
