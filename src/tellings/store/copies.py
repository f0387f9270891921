"""Where the cached copy of a plain folder or file lies, what it remembers, and removing it."""

import hashlib
import os
import re
import shutil
import unicodedata
import zlib
from contextlib import closing, suppress
from pathlib import Path

from tellings.core.errors import LibraryError
from tellings.core.paths import cache_folder
from tellings.core.progress import Progress
from tellings.store.local import database
from tellings.store.local.lock import write_lock
from tellings.store.local.settings import read_settings
from tellings.store.writing import Setup

# The user's options are all that a copy cannot learn from the files, so they are kept twice.
_OPTIONS = "options"


def as_on_disk(path: Path) -> Path:
    """A path as its folders spell it. macOS takes a name in any case and with accents composed."""
    found = Path(path.anchor)
    for part in path.parts[1:]:
        with suppress(OSError):
            if part not in (names := os.listdir(found)):  # noqa: PTH208 (far quicker)
                alike = (name for name in names if _folded(name) == _folded(part))
                part = next((n for n in alike if (found / n).samefile(found / part)), part)
        found /= part
    return found


def copy_folder(source: Path) -> Path:
    """Where the cached copy of an absolute path is kept."""
    source = as_on_disk(source)
    label = re.sub(r"[^A-Za-z0-9]+", "-", source.name)[:40]
    digest = hashlib.sha256(os.fsencode(source)).hexdigest()[:16]
    return cache_folder().resolve() / "folders" / f"{label}-{digest}"


def keep_options(copy: Path, setup: Setup) -> None:
    if spare_options(copy) != setup:
        text = setup.to_json().encode()
        with suppress(OSError):  # A full disk must not stop a question.
            (copy / _OPTIONS).write_bytes(b"%d %s" % (zlib.crc32(text), text))


def spare_options(copy: Path) -> Setup | None:
    with suppress(OSError):
        checksum, _, text = (copy / _OPTIONS).read_bytes().partition(b" ")
        if text and checksum == b"%d" % zlib.crc32(text):
            return Setup.from_json(text.decode())
    return None


def discard_rows(copy: Path, progress: Progress, *, wait: bool = True) -> None:
    """The caller must have closed its connections: Windows deletes no file that is open."""
    with database.explained(copy), write_lock(copy, progress, wait=wait):
        # The log goes first: left behind, it would be replayed into the next copy.
        for path in sorted(copy.glob(f"{database.FILE_NAME}*"), reverse=True):
            try:
                path.unlink()
            except PermissionError as error:
                raise LibraryError(
                    f"{path} cannot be deleted. Stop any other Tellings that has it open, such as "
                    "`tellings serve`, and try again."
                ) from error


def remove_copy(copy: Path, progress: Progress, *, wait: bool = True) -> None:
    discard_rows(copy, progress, wait=wait)
    with database.explained(copy):
        shutil.rmtree(copy)


def copies_of(source: Path) -> list[Path]:
    """With those under other spellings, such as that of a folder which has since been deleted."""
    own = copy_folder(source)
    return [copy for copy in own.parent.glob("*/") if copy == own or _follows(copy, source)]


def _follows(copy: Path, source: Path) -> bool:
    setup = spare_options(copy)
    with suppress(LibraryError), database.explained(copy):
        if setup is None:
            with closing(database.connect(copy)) as connection:
                setup, _ = read_settings(connection)
        alike = (Path(root) for root in setup.roots if _folded(root) == _folded(str(source)))
        return any(not root.exists() or root.samefile(source) for root in alike)
    return False


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()
