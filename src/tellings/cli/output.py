"""Results to standard output, or whole to a file."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tellings.cli.terminal import CLEAR_LINE, say
from tellings.core.errors import InputError, UsageError
from tellings.reports.rendering import render

if TYPE_CHECKING:
    from tellings.core.results import Report
    from tellings.library.answerer import Answerer


def check_destination(output: Path | None, *, binary: bool = False) -> None:
    if output is None and binary and sys.stdout.isatty():
        raise UsageError("This format cannot be shown in a terminal. Add -o FILE.")
    if output is not None and not output.parent.is_dir():
        raise InputError(f"Cannot write {output}: {output.parent} is not a folder. Make it first.")


def emit(
    results: Sequence["Report"], format: str, output: Path | None, answerer: "Answerer"
) -> None:
    """Notes go to standard error too, unless the user is about to read them in the report."""
    live = output is None and sys.stdout.isatty()
    data = render(
        results,
        format,
        width=shutil.get_terminal_size().columns if live else None,
        colour=live and not os.environ.get("NO_COLOR"),
        context=answerer.document_of,
    )
    if not (live and format == "text"):
        say_notes(results)
    write(data, output)


def say_notes(results: Sequence["Report"]) -> None:
    for note in dict.fromkeys(note for result in results for note in result.notes):
        say(note)


def write(data: str | bytes, output: Path | None) -> None:
    """A file is replaced only once all of its new content is written."""
    data = data.encode("utf-8", "backslashreplace") if isinstance(data, str) else data
    if sys.stderr.isatty():
        sys.stderr.write(CLEAR_LINE)
        sys.stderr.flush()
    if output is None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    if output.exists() and not output.is_file():  # a device or a pipe
        output.write_bytes(data)
        return
    target = output.resolve()
    partial = target.with_name(f".tellings-{os.getpid()}.partial")
    try:
        partial.write_bytes(data)
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise InputError(
            f"Cannot write {output}: {error.strerror}. Free some room or choose another place."
        ) from error
    finally:
        partial.unlink(missing_ok=True)
