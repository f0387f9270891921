"""Opening, building and forgetting libraries."""

import os
from collections.abc import Iterable

from tellings.core.progress import SILENT, Progress
from tellings.library.answerer import Answerer
from tellings.library.api import Library
from tellings.store import sources
from tellings.store.status import Status
from tellings.store.writing import Choices

Location = str | os.PathLike[str]


def open_answerer(
    source: str,
    language: str | None,
    text_column: str | None,
    id_column: str | None,
    progress: Progress,
) -> Answerer:
    options = Choices(language=language, text_column=text_column, id_column=id_column)
    return Answerer(sources.open_store(source, options=options, progress=progress), progress)


def open(
    source: Location,
    *,
    language: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    progress: Progress = SILENT,
) -> Library:
    """Open a library, an OpenSearch URL, or a plain folder or file, which is indexed as needed."""
    return Library(open_answerer(os.fspath(source), language, text_column, id_column, progress))


def index(
    library: Location,
    paths: Iterable[Location],
    *,
    language: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    progress: Progress = SILENT,
) -> Status:
    """Build or update a named library from files and folders."""
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    options = Choices(language=language, text_column=text_column, id_column=id_column)
    return sources.index(
        os.fspath(library), [os.fspath(path) for path in given], options=options, progress=progress
    )


def forget(source: Location) -> None:
    """Remove the cached copy of a plain folder or file."""
    sources.forget(os.fspath(source))
