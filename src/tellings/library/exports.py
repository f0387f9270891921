"""Results as data and as files. Each format is imported when it is first asked for."""

import json
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tellings.core.errors import InputError, UsageError
from tellings.core.results import Check, Report
from tellings.reports.rendering import FORMATS, render

if TYPE_CHECKING:
    from tellings.library.api import Library

_ENDINGS = {"md": "markdown", "htm": "html", "jsonl": "json", "txt": "text"}


class Exports:
    """The `Exporter` behind every result's methods."""

    def as_dict(self, report: Report) -> dict[str, Any]:
        return dict(json.loads(render([report], "json")))

    def as_rows(self, report: Report) -> list[dict[str, Any]]:
        from tellings.library.rows import rows_of

        return rows_of(self.as_dict(report))

    def as_html(self, report: Report) -> str:
        from tellings.reports.notebook import as_html

        return as_html(report)

    def save(
        self, report: Report, path: Path, format: str | None, library: "Library | None", brief: bool
    ) -> None:
        if not (format := format or format_named_by(path)):
            raise UsageError(
                f"The ending of {path} names no format. Give `format`: {', '.join(FORMATS)}."
            )
        check_folder(path)
        draft = None
        if isinstance(report, Check) and Path(report.draft).is_absolute():
            spare_draft(draft := Path(report.draft), path)
        write_file(path, export([report], format, library, brief=brief, draft=draft))


def export(
    results: Sequence[Report], format: str, library: "Library | None", **style: Any
) -> bytes:
    """With their library, formats can show the words around each quote. `style` is `render`'s."""
    if library is None:
        return render(results, format, **style)
    if style.get("brief"):
        style.setdefault("status", library.status())
    fetch = library.store.documents
    return render(results, format, context=lambda q: fetch([q.document]).get(q.document), **style)


def format_named_by(path: Path) -> str | None:
    ending = path.suffix.lower()[1:]
    return ending if ending in FORMATS else _ENDINGS.get(ending)


def check_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: {path.parent} is not a folder. Make it first.")


def spare_draft(draft: Path, output: Path | None) -> None:
    if output and output.exists() and draft.exists() and output.samefile(draft):
        raise UsageError(f"{output} is the draft itself. Save the check under another name.")


def write_file(path: Path, data: bytes) -> None:
    """A file is replaced only once all of its new content is written."""
    if path.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder. Name a file.")
    if path.exists() and not path.is_file():  # a device or a pipe
        path.write_bytes(data)
        return
    target = path.resolve()
    partial = target.with_name(f".tellings-{os.urandom(6).hex()}.partial")
    try:
        partial.write_bytes(data)
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Free some room or choose another place."
        ) from error
    finally:
        partial.unlink(missing_ok=True)
