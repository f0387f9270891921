"""Metadata CSVs: tables beside the documents, with a row for each file."""

import unicodedata
from collections.abc import Collection
from itertools import chain, islice
from pathlib import Path, PurePosixPath

from tellings.core import limits
from tellings.core.documents import Metadata
from tellings.readers.decoding import Decoder
from tellings.readers.files import opened
from tellings.readers.metadata import field_name, standard
from tellings.readers.options import UnreadableError
from tellings.readers.records.csv_tables import read_table
from tellings.readers.records.fields import TEXT_NAMES
from tellings.readers.written_dates import DayOrder

_FILE_COLUMNS = (
    *("file", "filename", "file_name", "fileid", "file_id", "path", "filepath", "file_path"),
    *("bestand", "bestandsnaam", "datei", "dateiname", "fichier", "archivo"),
)
_OTHER_COLUMNS = ("document", "name", "id", "doc_id")
NAMES = ("metadata.csv", "metadata.tsv")


class Catalogue:
    """Rows by file name, with or without folders and extension, in any case."""

    def __init__(self, folder: Path, rows: dict[str, Metadata]) -> None:
        self._folder, self._rows = folder, rows

    def describe(self, path: Path) -> Metadata:
        below = _key(path.relative_to(self._folder).as_posix())
        name = PurePosixPath(below)
        keys = (below, below.removesuffix(name.suffix), name.name, name.stem)
        return next((self._rows[key] for key in keys if key in self._rows), {})


def read_catalogue(
    path: Path, neighbours: Collection[str], language: str, encoding: str | None = None
) -> Catalogue | None:
    """The table as a catalogue, or None if it is a table of documents.

    A catalogue has a column of file names and none of text. Unless it is called metadata.csv, it
    must also name one of its `neighbours`.
    """
    declared = path.name.lower() in NAMES
    with opened(path) as stream:
        lines = Decoder(encoding).lines(stream)
        header, rows, _ = read_table(lines, {*_FILE_COLUMNS, *_OTHER_COLUMNS, *TEXT_NAMES})
        names = list(map(field_name, header))
        wanted = _FILE_COLUMNS + _OTHER_COLUMNS * declared
        column = next((names.index(name) for name in wanted if name in names), None)
        texts = TEXT_NAMES - {"comment", "abstract"}
        if column is None or not texts.isdisjoint(names):
            return None
        head = list(islice(rows, 1_000))
        listed = (_key(row.cells[column]) for row in head if column < len(row.cells))
        keys = {key.partition("/")[0] for key in listed}
        known = {form for name in map(_key, neighbours) for form in (name, name.rpartition(".")[0])}
        if not declared and keys.isdisjoint(known - {""}):
            return None
        found: dict[str, Metadata] = {}
        size, order = 0, DayOrder()
        for _, cells, _ in chain(head, rows):
            if (size := size + sum(map(len, cells)) + len(cells)) > limits.TEXT_BYTES:
                raise UnreadableError(
                    f"It is larger than the limit of {limits.megabytes(limits.TEXT_BYTES)}. "
                    "Give each folder a metadata CSV of its own."
                )
            if column < len(cells):
                fields = (f for n, f in enumerate(zip(header, cells, strict=False)) if n != column)
                found[_key(cells[column])] = standard(fields, "metadata file", language, order)
        dated = {key: order.settled(row, "metadata file") for key, row in found.items()}
        return Catalogue(path.parent, dated)


def _key(name: str) -> str:
    name = name.strip().replace("\\", "/").removeprefix("./")
    return unicodedata.normalize("NFC", name).casefold()
