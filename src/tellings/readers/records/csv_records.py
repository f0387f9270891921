"""CSV and TSV: a document for each row."""

from collections.abc import Iterator
from itertools import chain, islice

from tellings.core.documents import Document, Problem
from tellings.readers.decoding import Decoder
from tellings.readers.files import Stream
from tellings.readers.metadata import field_name
from tellings.readers.options import ReadOptions, SkippedError, SourceFile, UnreadableError
from tellings.readers.records.csv_tables import CsvTable, read_table
from tellings.readers.records.fields import TEXT_NAMES, Columns, Records, choose_columns


def read_rows(
    stream: Stream, file: SourceFile, options: ReadOptions
) -> Iterator[Document | Problem]:
    expected = {field_name(options.text_column)} if options.text_column else TEXT_NAMES
    decoder, tabs = Decoder(options.encoding), ".tsv" in file.name.lower()
    header, rows, delimiter = read_table(decoder.lines(stream), expected, tabs=tabs)
    head = list(islice(rows, 50))
    if not head:
        raise SkippedError("The table has no rows below its header.")
    columns = choose_columns(header, options, [row.cells for row in head])
    if len(columns.text.split()) > 6 and not options.text_column:
        raise UnreadableError("The table has no header. Add a first row that names the columns.")
    records = Records(file, options, decoder)
    table = CsvTable(header, chain(head, rows), delimiter)
    yield from records.dated(_documents(table, columns, records))


def _documents(table: CsvTable, columns: Columns, records: Records) -> Iterator[Document | Problem]:
    header, rows, delimiter = table
    text_at = header.index(columns.text)
    id_at = None if columns.id is None else header.index(columns.id)
    others = [(n, name) for n, name in enumerate(header) if name and n not in (text_at, id_at)]
    number = 0
    for line, cells, unclosed in rows:
        if (
            cells[0].strip().lstrip("\ufeff") == header[0]
            and [c.strip() for c in cells[1:]] == header[1:]
        ):
            continue  # exports pasted one below the other
        number += 1
        if unclosed:
            cause = "has a quotation mark that is never closed, or not doubled. Correct it."
        elif any(cell.strip() for cell in cells[len(header) :]):
            cause = (
                f"has {len(cells)} cells under {len(header)} columns. "
                f"Put quotation marks round a cell that holds {delimiter!r}."
            )
        else:
            cells += [""] * (len(header) - len(cells))
            id = "" if id_at is None else cells[id_at]
            fields = [(name, cells[n]) for n, name in others]
            try:
                if document := records.document(number, id, cells[text_at], fields):
                    yield document
                    continue
                cause = f"has no text in the column {columns.text!r}."
            except UnreadableError as error:
                cause = f"was not read. {error.reason}"
        yield Problem(records.source, f"Line {line} {cause}")
