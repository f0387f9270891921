"""Reading one open file in this process. The heavy parsers are imported on first use."""

from collections.abc import Callable, Iterator
from functools import partial

from tellings.core import limits
from tellings.core.documents import Document, Problem
from tellings.readers.files import Stream, read_whole
from tellings.readers.options import ReadOptions, SourceFile
from tellings.readers.records.csv_records import read_rows
from tellings.readers.records.json_records import read_json, read_json_lines
from tellings.readers.structure.drafts import Draft, merged
from tellings.readers.structure.exports import compose_all
from tellings.readers.text.plain import read_plain


def parse(
    format: str,
    stream: Stream,
    file: SourceFile,
    options: ReadOptions,
    alive: Callable[[], None] = lambda: None,
) -> Iterator[Document | Problem]:
    """The file's documents. A slow parser calls `alive` after each page."""
    if format == "jsonl":
        return read_json_lines(stream, file, options)
    if format == "json":
        return read_json(stream, file, options)
    if format == "table":
        return read_rows(stream, file, options)
    if format == "car":
        from tellings.readers.records.car import read_car_documents

        return read_car_documents(stream, file)
    if format in ("mail", "mbox"):
        from tellings.readers.mail.messages import Mail

        mail = Mail(options, partial(parse, options=options, alive=alive))
        return mail.message(stream, file) if format == "mail" else mail.mailbox(stream, file)
    limit = limits.BINARY_BYTES if format in ("pdf", "docx") else limits.TEXT_BYTES
    draft = _draft(format, read_whole(stream, limit), options, alive)
    draft.stated = merged(draft.stated, file.metadata)
    source = str(file.path)
    problems = (Problem(source, reason) for reason in draft.problems)
    return iter([*compose_all(draft, file.id, source, options.language), *problems])


def _draft(format: str, data: bytes, options: ReadOptions, alive: Callable[[], None]) -> Draft:
    language = options.language
    if format == "pdf":
        from tellings.readers.pdf.document import read_pdf

        return read_pdf(data, language, alive)
    if format == "docx":
        from tellings.readers.office.word import read_docx

        return read_docx(data, language)
    if format == "html":
        from tellings.readers.html.pages import read_web_page

        return read_web_page(data, language, options.encoding)
    if format == "markdown":
        from tellings.readers.text.markdown import read_markdown

        return read_markdown(data, language, options.encoding)
    return read_plain(data, language, options.encoding)
