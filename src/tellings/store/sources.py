"""From the name of a SOURCE or LIBRARY to its back end."""

import os
import re
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from tellings.core.documents import Problem
from tellings.core.errors import InputError, LibraryError, UsageError
from tellings.core.progress import SILENT, Progress
from tellings.store.copies import copies_of, copy_folder, remove_copy
from tellings.store.folders import open_folder
from tellings.store.local.database import FILE_NAME, damaged, is_library
from tellings.store.local.index import PREFIX
from tellings.store.local.store import LocalStore
from tellings.store.local.writer import open_writer
from tellings.store.pipeline import update
from tellings.store.protocol import Store
from tellings.store.roots import choose_roots, require_readable
from tellings.store.status import Status
from tellings.store.writing import NO_CHOICES, Choices, Setup

_HARMLESS = {".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}


def is_url(source: str | Path) -> bool:
    return isinstance(source, str) and re.match(r"https?://", source, re.IGNORECASE) is not None


def open_store(
    source: str | Path,
    *,
    options: Choices | None = None,
    progress: Progress = SILENT,
    follow: bool = True,
    allow_unread: bool = False,
) -> Store:
    """Open a library, or a plain folder or file, which is first read as far as it has changed.

    A folder or file that gives no document at all is refused, unless `allow_unread`.
    """
    choices = options or NO_CHOICES
    if is_url(source):
        from tellings.store.opensearch.sources import open_cluster

        return _as_built(open_cluster(str(source), progress=progress), choices)
    path = _absolute(source)
    if is_library(path):
        return _as_built(LocalStore(path, progress), choices)
    _refuse_remains(path)
    if follow or not is_library(copy_folder(path)):
        require_readable(path)
    store = open_folder(path, choices, progress, follow=follow)
    if not allow_unread and not store.counts().documents:
        with closing(store):
            reason = _why_empty(path, store.status().problems)
        with suppress(LibraryError):  # Another process may be using it.
            remove_copy(copy_folder(path), progress, wait=False)
        raise InputError(reason)
    return store


def index(
    library: str | Path,
    paths: Sequence[str | Path],
    *,
    options: Choices | None = None,
    shards: int | None = None,
    replicas: int | None = None,
    progress: Progress = SILENT,
) -> Status:
    """Build or update a library. With no paths, follow those that it was built from."""
    choices = options or NO_CHOICES
    if any(map(is_url, paths)):
        raise UsageError("A PATH cannot be a URL. The order is `tellings index LIBRARY PATH...`.")
    named = [_absolute(path) for path in paths]
    if is_url(library):
        from tellings.store.opensearch.sources import index_cluster

        return index_cluster(
            str(library),
            named,
            options=choices,
            shards=shards,
            replicas=replicas,
            progress=progress,
        )
    if shards is not None or replicas is not None:
        raise UsageError("--shards and --replicas are for an OpenSearch URL, not for a folder.")
    folder = _absolute(library)
    if not is_library(folder):
        _refuse_remains(folder)
        _require_unused(folder, library)
        choose_roots(Setup(), named, progress)  # Refuses a bad path before anything is made.
    with open_writer(folder, progress) as writer:
        update(writer, choose_roots(writer.setup(), named, progress), choices, progress)
    with closing(LocalStore(folder, progress)) as store:
        return store.status()


def forget(source: str | Path, *, progress: Progress = SILENT) -> bool:
    """Remove the cached copy of a folder or file, and say whether there was one."""
    if is_url(source) or is_library(path := _absolute(source)):
        raise UsageError(
            "That is a library, and `forget` removes only the cached copy of a plain folder or "
            "file. To be rid of a library, delete its folder or its OpenSearch index."
        )
    for copy in (removed := copies_of(path)):
        remove_copy(copy, progress)
    if not removed and not os.path.lexists(path):
        raise InputError(f"{source}: no such file or folder, and no cached copy. Check the path.")
    return bool(removed)


def _refuse_remains(folder: Path) -> None:
    """What is left of a library must not be taken for a folder of documents."""
    indexed = os.path.lexists(folder / "lock") and any(folder.glob(f"{PREFIX}*/meta.json"))
    if indexed and not is_library(folder):  # Another process may just have made it one.
        raise damaged(folder, f"{FILE_NAME} is missing")


def _why_empty(path: Path, problems: Sequence[Problem]) -> str:
    if not problems:
        return f"{path}: the folder holds no documents. Put some in it, or name another."
    first = f"{problems[0].source}: {problems[0].reason}"
    if problems[0].source == str(path):
        return first
    return f"{path}: no file in it could be read; `tellings status` lists them. {first}"


def _as_built(store: Store, choices: Choices) -> Store:
    if choices not in (NO_CHOICES, Choices(language=store.language)):
        store.close()
        raise UsageError(
            f"{store.key} is a library, and keeps the language, columns and encoding that it was "
            "built with. Give those options to `tellings index` to change them."
        )
    return store


def _absolute(name: str | Path) -> Path:
    if not str(name) or "\0" in str(name):
        raise UsageError(f"{str(name)!r} is not a path. Name a library, a folder or a file.")
    return Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111 (pathlib's may raise)


def _require_unused(folder: Path, name: str | Path) -> None:
    try:
        others = {path.name for path in folder.iterdir()} - _HARMLESS
    except FileNotFoundError:
        return
    except NotADirectoryError:
        others = {folder.name}
    except OSError as error:
        raise LibraryError(f"{name}: {error.strerror}. Name another folder.") from error
    if others and not is_library(folder):  # Another process may just have made it one.
        raise LibraryError(
            f"{name} is not a library, and holds something else, so it was left alone. "
            "The order is `tellings index LIBRARY PATH...`, with a new or empty folder as LIBRARY."
        )
