"""Opening, building and forgetting libraries."""

import os
from collections.abc import Iterable

from tellings.core.progress import SILENT, Progress
from tellings.library.api import Library
from tellings.library.memory import Records, open_records
from tellings.store import sources
from tellings.store.status import Status
from tellings.store.writing import Choices

Location = str | os.PathLike[str]


def open(
    source: Location | Records,
    *,
    language: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    encoding: str | None = None,
    progress: Progress = SILENT,
) -> Library:
    """Open a library, an OpenSearch URL, or a plain folder or file, which is indexed as needed.

    Or give the documents themselves, as records with a "text". They are kept until it is closed.
    """
    options = Choices(
        language=language, text_column=text_column, id_column=id_column, encoding=encoding
    )
    if not isinstance(source, str | os.PathLike):
        return open_records(source, options, progress)
    store = sources.open_store(os.fspath(source), options=options, progress=progress)
    return Library(store, progress)


def index(
    library: Location,
    paths: Iterable[Location],
    *,
    language: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    encoding: str | None = None,
    progress: Progress = SILENT,
) -> Status:
    """Build or update a named library from files and folders."""
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    options = Choices(
        language=language, text_column=text_column, id_column=id_column, encoding=encoding
    )
    return sources.index(
        os.fspath(library), [os.fspath(path) for path in given], options=options, progress=progress
    )


def forget(source: Location) -> None:
    """Remove the cached copy of a plain folder or file."""
    sources.forget(os.fspath(source))
