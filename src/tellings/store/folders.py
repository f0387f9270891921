"""A plain folder or file as a SOURCE: a library in the user's cache that follows it."""

import hashlib
import os
import re
import shutil
from pathlib import Path

from tellings.core.errors import InputError
from tellings.core.paths import cache_folder
from tellings.core.progress import Progress
from tellings.store.local import database
from tellings.store.local.lock import BusyLibrary, write_lock
from tellings.store.local.store import LocalStore
from tellings.store.local.writer import open_writer
from tellings.store.pipeline import update
from tellings.store.planning import make_plan
from tellings.store.roots import revise
from tellings.store.writing import NO_CHOICES, Choices


def copy_folder(source: Path) -> Path:
    """Where the cached copy of an absolute path is kept."""
    label = re.sub(r"[^A-Za-z0-9]+", "-", source.name)[:40]
    digest = hashlib.sha256(os.fsencode(source)).hexdigest()[:16]
    return cache_folder().resolve() / "folders" / f"{label}-{digest}"


def _identity(folder: Path) -> int | None:
    return (folder / database.FILE_NAME).stat().st_ino if database.is_library(folder) else None


class FolderStore(LocalStore):
    def __init__(self, source: Path, progress: Progress) -> None:
        self._source = source
        super().__init__(copy_folder(source), progress)
        self._identity = _identity(self._folder)

    @property
    def key(self) -> str:
        return str(self._source)

    def refresh(self) -> None:
        self.follow(NO_CHOICES)

    def follow(self, choices: Choices) -> None:
        """Read what has changed. The writer's lock is taken only if something has."""
        roots = [self._source]
        if not self._source.exists():
            raise InputError(f"{self._source}: it no longer exists. Put it back, or name another.")
        with self._lock:
            if self._identity != _identity(self._folder):  # It was forgotten while open.
                database.create(self._folder, private=True)
                self._reopen()
                self._identity = _identity(self._folder)
            before, known = self.records()
            setup = revise(before, roots, choices)
            if setup != before or make_plan(setup, roots, known):
                try:
                    with open_writer(self._folder, self._progress) as writer:
                        update(writer, roots, choices, self._progress)
                except BusyLibrary:
                    if setup != before:
                        raise
                    self._progress.notice("It has not finished, so recent changes may be missed.")
            super().refresh()


def open_folder(source: Path, choices: Choices, progress: Progress, *, follow: bool) -> FolderStore:
    """With `follow` false, a copy that exists is opened as it stands."""
    try:
        return _open(source, choices, progress, follow=follow)
    except database.DamagedLibrary:
        progress.notice(f"The cached copy of {source} is damaged. Reading it again.")
        remove_copy(source, progress)
        return _open(source, choices, progress, follow=True)


def _open(source: Path, choices: Choices, progress: Progress, *, follow: bool) -> FolderStore:
    folder = copy_folder(source)
    if not database.is_library(folder):
        database.create(folder, private=True)
        follow = True
    store = FolderStore(source, progress)
    try:
        if follow:
            store.follow(choices)
    except BaseException:
        store.close()
        raise
    return store


def remove_copy(source: Path, progress: Progress) -> bool:
    """Whether there was one."""
    folder = copy_folder(source)
    if not folder.exists():
        return False
    with database.explained(folder):
        with write_lock(folder, progress):
            # The log goes first: left behind, it would be replayed into the next copy.
            for path in sorted(folder.glob(f"{database.FILE_NAME}*"), reverse=True):
                path.unlink()
        shutil.rmtree(folder)
    return True
