"""Walking the paths that a user gave, in a fixed order, without loops or clutter."""

import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tellings.core import limits
from tellings.core.documents import Problem
from tellings.core.errors import InputError
from tellings.readers.files import explain
from tellings.readers.options import SourceFile, UnreadableError
from tellings.readers.records.metadata_csv import NAMES, Catalogue, read_catalogue
from tellings.readers.structure.drafts import merged
from tellings.text.cleaning import clean

__all__ = ["SourceFile", "discover", "is_clutter", "saved_pages"]

_CLUTTER = frozenset(
    {
        "thumbs.db",
        "desktop.ini",
        "icon\r",
        "__macosx",
        "__pycache__",
        "node_modules",
        "$recycle.bin",
    }
)
_CLUTTER_ENDS = ("~", ".tmp", ".swp", ".part", ".crdownload")


def discover(
    paths: Iterable[Path | str], *, language: str = "en", encoding: str | None = None
) -> Iterator[SourceFile | Problem]:
    """Each file at or below the paths, once. Raises InputError if a given path cannot be reached.

    `language` and `encoding` decide how a metadata CSV's dates and text are read.
    """
    roots = [Path(path) for path in paths]
    for root in roots:
        try:
            root.stat()
        except OSError as error:
            raise InputError(f"{root}: {explain(error)}") from None
    walk = _Walk(language, encoding)
    for root in roots:
        # A metadata.csv may also lie beside what was given, as it does beside a folder "speeches".
        folder = _absolute(root).parent
        beside = [folder / name for name in NAMES if os.path.isfile(folder / name)]  # noqa: PTH113
        catalogues = [
            c for c in (walk.catalogue(p, ()) for p in beside) if isinstance(c, Catalogue)
        ]
        yield from walk.visit(root, () if root.is_dir() else (root.name,), catalogues)


class _Walk:
    def __init__(self, language: str, encoding: str | None) -> None:
        self._language, self._encoding = language, encoding
        self._seen: set[tuple[int, int] | str] = set()

    def visit(
        self, path: Path, parts: tuple[str, ...], catalogues: Sequence[Catalogue]
    ) -> Iterator[SourceFile | Problem]:
        try:
            if not _is_unicode(path.name):
                yield _problem(path, "Its name is not valid Unicode. Rename it.")
                return
            status = path.stat()
            identity = (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)
            if identity in self._seen:
                return
            self._seen.add(identity)
            if stat.S_ISDIR(status.st_mode):
                yield from self._folder(path, parts, catalogues)
            elif stat.S_ISREG(status.st_mode):
                rows = (catalogue.describe(_absolute(path)) for catalogue in catalogues)
                yield SourceFile(path, _name(parts), merged(*rows))
            else:
                yield _problem(path, "It is a pipe, socket or device. Save its content to a file.")
        except OSError as error:
            broken = os.path.islink(path) and not isinstance(error, PermissionError)  # noqa: PTH114
            reason = "It is a link that leads nowhere. Mend or remove it." if broken else None
            yield _problem(path, reason or explain(error))

    def catalogue(self, path: Path, neighbours: Sequence[str]) -> Catalogue | Problem | None:
        try:
            return read_catalogue(_absolute(path), neighbours, self._language, self._encoding)
        except UnreadableError as error:
            # Any other table is reported when it is read.
            return _problem(path, error.reason) if path.name.lower() in NAMES else None

    def _folder(
        self, folder: Path, parts: tuple[str, ...], catalogues: Sequence[Catalogue]
    ) -> Iterator[SourceFile | Problem]:
        if len(parts) > limits.NESTING:
            reason = f"It lies deeper than the limit of {limits.NESTING} folders. Move it up."
            yield _problem(folder, reason)
            return
        with os.scandir(folder) as scan:
            # Links come last, so that a file is known by its own name.
            entries = sorted(scan, key=lambda entry: (entry.is_symlink(), entry.name))
        names = [entry.name for entry in entries]
        pages = saved_pages(names)
        catalogues, rest = list(catalogues), []
        for name in names:
            if is_clutter(name, pages):
                continue
            path = folder / name
            is_table = name.lower().endswith((".csv", ".tsv")) and os.path.isfile(path)  # noqa: PTH113
            found = self.catalogue(path, names) if is_table else None
            if isinstance(found, Catalogue):
                catalogues.append(found)
                yield SourceFile(path, _name((*parts, name)), is_catalogue=True)
            elif found:
                yield found
            else:
                rest.append(name)
        for name in rest:
            yield from self.visit(folder / name, (*parts, name), catalogues)


def saved_pages(names: Iterable[str]) -> set[str]:
    return {name.rpartition(".")[0] for name in names if name.lower().endswith((".html", ".htm"))}


def is_clutter(name: str, pages: set[str]) -> bool:
    if name.startswith((".", "~$")) or name.endswith(_CLUTTER_ENDS) or name.lower() in _CLUTTER:
        return True
    return name.endswith("_files") and name.removesuffix("_files") in pages  # a saved page's parts


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (links must stay as the user sees them)


def _is_unicode(name: str) -> bool:
    """Judged by its bytes, since under an ASCII locale Python decodes no accent in a name."""
    encoded = os.fsencode(name)
    return encoded.decode(errors="replace").encode() == encoded


def _name(parts: tuple[str, ...]) -> str:
    return clean(os.fsencode("/".join(parts)).decode(errors="replace"))


def _problem(path: Path, reason: str) -> Problem:
    if _is_unicode(str(path)):
        return Problem(str(path), reason)
    return Problem(os.fsencode(path).decode("ascii", "backslashreplace"), reason)
