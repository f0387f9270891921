"""XLSX, by openpyxl. A sheet with a column of text is read as a CSV file would be."""

import csv
import datetime
import io
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import openpyxl  # type: ignore[import-untyped]
from openpyxl.cell.rich_text import CellRichText  # type: ignore[import-untyped]

from tellings.core import limits
from tellings.core.documents import Document, Problem
from tellings.readers.files import check_expansion, decompressed
from tellings.readers.office.blocks import STRUCK, paragraph, unread_parts
from tellings.readers.office.packages import Package
from tellings.readers.options import ReadOptions, SkippedError, SourceFile, UnreadableError
from tellings.readers.records.csv_records import read_rows
from tellings.readers.structure.drafts import compose, draft_of, merged
from tellings.text.cleaning import raised, squeezed

Item = Document | Problem
_COMMENTS = re.compile(r"xl/comments[\w/]*\.xml")
_CURRENCY = re.compile(r"\[\$([^\]-]+)[^\]]*\]|\[[^\]]*\]|([£$€¥])")


def read_xlsx(
    data: bytes, file: SourceFile, options: ReadOptions, alive: Callable[[], None]
) -> Iterator[Item]:
    package = Package(data, "XLSX")
    check_expansion(sum(entry.file_size for entry in package.entries.values()), len(data))
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles that it would not save again
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, rich_text=True, keep_links=False
            )
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            tables = {sheet.title: _rows(sheet, options.language, alive) for sheet in shown}
    except (OSError, KeyError, ValueError, TypeError, IndexError, SyntaxError):
        raise UnreadableError(package.damaged) from None
    tables = {squeezed(title): rows for title, rows in tables.items() if any(map(any, rows))}
    for title, rows in tables.items():
        if len(tables) == 1:
            yield from _sheet(rows, file, options)
            continue
        about = merged(file.metadata, {"sheet": title})
        try:
            for item in _sheet(rows, SourceFile(file.path, f"{file.name}/{title}", about), options):
                named = isinstance(item, Problem) and f"Sheet {title}: {item.reason}"
                yield Problem(item.source, named) if named else item
        except UnreadableError as error:
            yield Problem(str(file.path), f"Sheet {title}: {error.reason}")
    notes = (package.xml(name) for name in package.entries if _COMMENTS.fullmatch(name))
    comments = sum(len(part.findall("*/{*}comment")) for part in notes)
    hidden = len(book.worksheets) - len(shown)
    unread = unread_parts(Counter({"hidden sheet": hidden, "comment": comments}))
    if not tables and not unread:
        raise SkippedError("It holds no text.")
    yield from (Problem(str(file.path), reason) for reason in unread)


def _sheet(rows: list[list[str]], file: SourceFile, options: ReadOptions) -> Iterator[Item]:
    width, text = max(map(len, rows)), io.StringIO()
    if width > limits.COLUMNS:
        raise UnreadableError(f"It has more than the limit of {limits.COLUMNS:,} columns.")
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
        row and row + [""] * (width - len(row)) for row in rows
    )
    with decompressed(io.BytesIO(text.getvalue().encode("utf-8-sig", "replace"))) as stream:
        records = read_rows(stream, file, options)
        try:
            first = next(records, None)
        except UnreadableError:
            if options.text_column or options.id_column:
                raise
            # No one column holds the text, as in a list of payments, so each row is a passage.
            lines = (" | ".join(squeezed(cell) for cell in row if cell) for row in rows)
            draft = replace(draft_of((line, False) for line in lines), has_top=False)
            draft.stated = file.metadata
            yield compose(draft, file.id, str(file.path), options.language)
            return
        yield from [first] if first else []
        yield from records


def _rows(sheet: Any, language: str, alive: Callable[[], None]) -> list[list[str]]:
    sheet.reset_dimensions()  # many programs state them wrongly
    rows, size = [], 0
    for number, cells in enumerate(sheet.iter_rows()):
        row = [_shown(cell, language) for cell in cells]
        while row and not row[-1]:
            row.pop()
        rows.append(row)
        if (size := size + sum(map(len, row)) + len(row) + 1) > limits.TEXT_BYTES:
            limit = limits.megabytes(limits.TEXT_BYTES)
            raise UnreadableError(f"A sheet is larger than the limit of {limit}. Save it as CSV.")
        if number % 10_000 == 0:
            alive()
    return rows


def _shown(cell: Any, language: str) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, CellRichText):
        return paragraph((_run(run, cell.font) for run in value), language).strip()
    if cell.font.strike:
        return ""
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return re.sub("_x000D_", "", str(value)).strip()  # how Excel stores a carriage return
    form = cell.number_format
    if "%" in re.sub(r'"[^"]*"|\\.', "", form):
        return f"{value * 100:.12g}%"
    sign = next((found for signs in _CURRENCY.findall(form) if (found := "".join(signs))), "")
    grouping = "," * ("#,#" in form)
    digits = "d" if isinstance(value, int) else ".15g"
    return f"{'-' * (value < 0)}{sign}{abs(value):{grouping}{digits}}"


def _run(run: Any, usual: Any) -> str:
    font, text = (usual, run) if isinstance(run, str) else (run.font, run.text or "")
    return STRUCK if font.strike else raised(text) if font.vertAlign == "superscript" else text
