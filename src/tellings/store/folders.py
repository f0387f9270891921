"""A plain folder or file as a SOURCE: a library in the user's cache that follows it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from tellings.core.errors import InputError
from tellings.core.progress import Progress
from tellings.store import copies
from tellings.store.local import database
from tellings.store.local.lock import BusyLibrary
from tellings.store.local.store import LocalStore
from tellings.store.local.view import View
from tellings.store.local.writer import open_writer
from tellings.store.pipeline import carry_out
from tellings.store.planning import make_plan
from tellings.store.roots import revise
from tellings.store.status import Verification
from tellings.store.writing import NO_CHOICES, Choices

T = TypeVar("T")


def _identity(folder: Path) -> int | None:
    path = folder / database.FILE_NAME
    return path.stat().st_ino if path.exists() else None


class FolderStore(LocalStore):
    """Wherever it meets damage, it reads the files again and goes on."""

    def __init__(self, source: Path, progress: Progress) -> None:
        self._key, self._source = str(source), copies.as_on_disk(source)
        self._following = False
        super().__init__(copies.copy_folder(source), progress)
        self._identity = _identity(self._folder)

    @property
    def key(self) -> str:
        return self._key

    def refresh(self) -> None:
        self.follow(NO_CHOICES)

    def follow(self, choices: Choices) -> None:
        """Read what has changed. The writer's lock is taken only if something has."""
        try:
            self._follow(choices)
        except database.DamagedLibrary:
            self._remake(choices)

    def verify(self) -> Verification:
        found = super().verify()
        if found.damage:
            self._remake(NO_CHOICES)
        return replace(found, damage=())

    def _read(self, question: Callable[[View], T]) -> T:
        with suppress(database.DamagedLibrary):
            return super()._read(question)
        with self._lock:  # Not in an `except` block, whose traceback would hold the files open.
            if not self._following:
                self._remake(NO_CHOICES)
        return super()._read(question)

    def _remake(self, choices: Choices) -> None:
        with self._lock:
            self._require_source()
            frozen = self._thaw()
            self.close()
            self._identity = None
            _discard(self._source, self._progress)
            self._follow(choices)
            if frozen:
                self._thread.view = super()._read(View.frozen)

    def _follow(self, choices: Choices) -> None:
        self._require_source()
        with self._lock:
            self._following = True
            try:
                if self._identity is None or self._identity != _identity(self._folder):
                    self._reopen()  # It was forgotten, or made again, while open.
                self._update(choices)
                super().refresh()
            finally:
                self._following = False

    def _reopen(self) -> None:
        self.close()
        if not database.is_library(self._folder):
            database.create(self._folder, private=True)
        with database.explained(self._folder):
            self._view = View(self._folder, self._progress)
        self._identity = _identity(self._folder)

    def _update(self, choices: Choices) -> None:
        roots, version = [self._source], self._read(View.data_version)
        before, known = self.records()
        remembered = before if before.roots else copies.spare_options(self._folder) or before
        setup = revise(remembered, roots, choices)
        if (plan := make_plan(setup, roots, known)) or setup != before:
            try:
                with open_writer(self._folder, self._progress) as writer:
                    if self._read(View.data_version) != version:  # Another writer came first.
                        before, known = writer.setup(), writer.files()
                        setup = revise(before if before.roots else remembered, roots, choices)
                        plan = make_plan(setup, roots, known)
                    carry_out(writer, setup, plan, known, self._progress)
            except BusyLibrary:
                if setup != before:
                    raise
                self._progress.notice("It has not finished, so recent changes may be missed.")
        copies.keep_options(self._folder, setup)

    def _require_source(self) -> None:
        if not self._source.exists():
            raise InputError(f"{self._source}: it no longer exists. Put it back, or name another.")


def open_folder(source: Path, choices: Choices, progress: Progress, *, follow: bool) -> FolderStore:
    """With `follow` false, a copy that exists is opened as it stands."""
    try:
        return _open(source, choices, progress, follow=follow)
    except database.DamagedLibrary:
        _discard(source, progress)
        return _open(source, choices, progress, follow=True)


def _open(source: Path, choices: Choices, progress: Progress, *, follow: bool) -> FolderStore:
    folder = copies.copy_folder(source)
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


def _discard(source: Path, progress: Progress) -> None:
    copy = copies.copy_folder(source)
    lost = "" if copies.spare_options(copy) else " Give any options such as --language once more."
    progress.notice(f"The cached copy of {source} is damaged. Reading it again.{lost}")
    copies.discard_rows(copy, progress)
