"""Results to standard output, or whole to a file."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tellings.cli.terminal import clear_progress, say
from tellings.core.errors import UsageError
from tellings.core.results import Report
from tellings.library.api import Library
from tellings.library.exports import check_folder, export, write_file


def check_destination(output: Path | None, *, binary: bool = False) -> None:
    if output is None and binary and sys.stdout.isatty():
        raise UsageError("This format cannot be shown in a terminal. Add -o FILE.")
    if output is not None:
        check_folder(output)


def emit(
    results: Sequence[Report], format: str, output: Path | None, library: Library, **style: Any
) -> None:
    """Notes go to standard error too, unless the user is about to read them in the report.

    `style` is `render`'s.
    """
    live = output is None and sys.stdout.isatty()
    data = export(
        results,
        format,
        library,
        width=shutil.get_terminal_size().columns if live else None,
        colour=live and not os.environ.get("NO_COLOR"),
        **style,
    )
    if not (live and format == "text"):
        say_notes(results)
    write(data, output)


def say_notes(results: Sequence[Report]) -> None:
    for note in dict.fromkeys(note for result in results for note in result.notes):
        say(note)


def write(data: str | bytes, output: Path | None) -> None:
    data = data.encode("utf-8", "backslashreplace") if isinstance(data, str) else data
    clear_progress()
    if output is None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    else:
        write_file(output, data)
