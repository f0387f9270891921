"""The commands that look after a library: index, status, verify and forget."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from tellings.cli.options import (
    Source,
    output_option,
    reading_options,
    source_argument,
    text_or_json_option,
)
from tellings.cli.output import check_destination, write
from tellings.cli.terminal import TerminalProgress, say
from tellings.core.errors import InputError
from tellings.reports.characters import one_line
from tellings.reports.citations import counted
from tellings.store.status import Status, Verification

_PROBLEMS_SHOWN = 10  # by `index`; `status` shows them all


@click.command()
@click.argument("library")
@click.argument("paths", metavar="PATH...", nargs=-1)
@reading_options
@click.option("--shards", type=click.IntRange(1), help="For a new OpenSearch index.")
@click.option("--replicas", type=click.IntRange(0), help="For an OpenSearch index.")
@text_or_json_option
@output_option
def index(
    library: str,
    paths: Sequence[str],
    shards: int | None,
    replicas: int | None,
    format: str,
    output: Path | None,
    **reading: str | None,
) -> None:
    """Build or update a named library: a folder, or an OpenSearch URL.

    Only added and changed files are read, and files deleted under a PATH are dropped. With no
    PATH, the library follows all that it was built from. The options are remembered.

    \b
    Example:
      tellings index my-library articles/ speeches.csv
    """
    from tellings.store import sources
    from tellings.store.writing import Choices

    check_destination(output)
    found = sources.index(
        library,
        paths,
        options=Choices(**reading),
        shards=shards,
        replicas=replicas,
        progress=TerminalProgress(),
    )
    for problem in found.problems[:_PROBLEMS_SHOWN]:
        say(one_line(f"{problem.source}: {problem.reason}"))
    if len(found.problems) > _PROBLEMS_SHOWN:
        say(f"`tellings status` lists all {len(found.problems):,} problems.")
    _print(asdict(found) if format == "json" else [_summary(found)], output)
    if not found.documents and found.problems:
        raise InputError("No document could be read. Mend the files above, and try again.")


@click.command()
@source_argument
@click.option("--all", "every_file", is_flag=True, help="List the files that were read, too.")
@text_or_json_option
@output_option
def status(source: Source, every_file: bool, format: str, output: Path | None) -> None:
    """Tell what was read, skipped or failed, and why.

    \b
    Example:
      tellings status articles/
    """
    check_destination(output)
    with source.open(allow_unread=True) as library:
        found = library.status()
    _print(asdict(found) if format == "json" else _status_lines(found, every_file), output)


@click.command()
@click.argument("source")
@text_or_json_option
@output_option
def verify(source: str, format: str, output: Path | None) -> None:
    """Check the store and index, and the stored text against its files.

    A damaged index is rebuilt. Exits with 1 if the store is damaged, or if a file has changed or
    vanished since it was read.

    \b
    Example:
      tellings verify my-library
    """
    check_destination(output)
    with Source(source).open(follow=False, allow_unread=True) as library:
        found = library.verify()
    _print({"ok": found.ok, **asdict(found)} if format == "json" else _verdict(found), output)
    if not found.ok:
        raise SystemExit(1)


@click.command()
@click.argument("source")
def forget(source: str) -> None:
    """Remove a folder's cached copy. Its documents and saved reports stay.

    \b
    Example:
      tellings forget articles/
    """
    from tellings.store import sources

    removed = sources.forget(source, progress=TerminalProgress())
    _print([f"{'Removed the' if removed else 'There is no'} cached copy of {source}."], None)


def _print(result: dict[str, object] | list[str], output: Path | None) -> None:
    lines = [json.dumps(result)] if isinstance(result, dict) else map(one_line, result)
    write("".join(f"{line}\n" for line in lines), output)


def _summary(found: Status) -> str:
    states = Counter(file.state for file in found.files)
    unread = [f"{states[s]:,} {s}" for s in ("skipped", "failed", "partial") if states[s]]
    files = ", ".join([f"{counted(states['read'], 'file')} read", *unread])
    return f"{counted(found.documents, 'document')}, {counted(found.passages, 'passage')}; {files}."


def _status_lines(found: Status, every_file: bool) -> list[str]:
    lines = [_summary(found)]
    if every_file:
        read = (file for file in found.files if file.state == "read")
        for file in read:
            facts = ", ".join(filter(None, [counted(file.documents, "document"), file.encoding]))
            lines.append(f"read: {file.source} ({facts})")
    if encodings := Counter(file.encoding for file in found.files if file.encoding):
        used = ", ".join(f"{counted(n, 'file')} as {name}" for name, n in encodings.most_common())
        lines.append(f"Not UTF-8: read {used}. If accents look wrong, give --encoding.")
    states = {(file.source, file.reason): file.state for file in found.files}
    for problem in found.problems:
        state = states.get((problem.source, problem.reason), "left out")
        lines.append(f"{state}: {problem.source}: {problem.reason}")
    if any(file.state == "failed" for file in found.files):
        lines.append("To have a failed file tried again, `touch` it, or run `tellings index`.")
    return lines


def _verdict(found: Verification) -> list[str]:
    lines = [f"damaged: {fault}" for fault in found.damage]
    lines += [f"changed: {path}" for path in found.changed]
    lines += [f"vanished: {path}" for path in found.vanished]
    checked = f"Checked {counted(found.documents, 'document')} and {counted(found.files, 'file')}."
    if found.damage:
        advice = "Index the documents into a new library, or `tellings forget` the folder."
    elif lines:
        advice = (
            "The library is sound, but quotes from these files may no longer stand in them. "
            "A plain folder catches up on its next use, and a library with `tellings index`."
        )
    else:
        advice = "The store and the index are sound, and every file is as it was read."
    return [*lines, f"{checked} {advice}"]
