"""The paths that a library is built from, and the options remembered with them."""

import os
from collections.abc import Sequence
from pathlib import Path

from tellings.core.errors import InputError, UsageError
from tellings.core.progress import Progress
from tellings.store.local.database import is_library
from tellings.store.writing import Choices, Setup


def require_readable(path: Path, *, allow_empty: bool = False) -> None:
    try:
        if path.is_dir():
            if next(path.iterdir(), None) is None and not allow_empty:
                raise InputError(f"{path}: the folder is empty. Put some documents in it.")
        elif path.is_file():
            path.open("rb").close()
        else:
            path.stat()
            raise InputError(f"{path}: it is a pipe or a device. Save its content as a file.")
    except (FileNotFoundError, NotADirectoryError) as error:
        raise InputError(f"{path}: no such file or folder. Check the path.") from error
    except OSError as error:
        raise InputError(
            f"{path}: it cannot be read ({error.strerror}). Check its permissions."
        ) from error


def choose_roots(setup: Setup, named: Sequence[Path], progress: Progress) -> list[Path]:
    """The paths that a run covers: those named, or else all that are remembered.

    A remembered path that has gone may be an unplugged disk, so it is dropped only when named.
    """
    remembered = {Path(root) for root in setup.roots}
    if not named and not remembered:
        raise UsageError(
            "There is nothing to index. The order is `tellings index LIBRARY PATH...`."
        )
    gone = {root for root in remembered if not os.path.lexists(root)}
    for path in named:
        if is_library(path):
            raise UsageError(f"{path} is a library. The order is `tellings index LIBRARY PATH...`.")
        if path not in gone:
            require_readable(path, allow_empty=path in remembered)
    given = set(named)
    covered = {root for root in gone if not given.isdisjoint((root, *root.parents))}
    if kept := sorted(gone - covered):
        others = f" The same goes for {len(kept) - 1:,} more." if kept[1:] else ""
        progress.notice(
            f"{kept[0]} is gone, and its documents are kept. To drop them, name it or a folder "
            f"above it as a PATH.{others}"
        )
    return sorted(given | covered or remembered - gone)


def revise(setup: Setup, roots: Sequence[Path], choices: Choices) -> Setup:
    """The setup after a run over `roots`. A root that no longer exists is forgotten."""
    columns, given = dict(setup.roots), (choices.text_column, choices.id_column, choices.encoding)
    for root in roots:
        old = (*columns.pop(str(root), (None, None)), None)
        text, id_, encoding = (
            before if chosen is None else chosen or None
            for before, chosen in zip(old, given, strict=False)
        )
        if root.exists():
            columns[str(root)] = (text, id_, encoding) if encoding else (text, id_)
    return Setup(choices.language or setup.language, columns)
