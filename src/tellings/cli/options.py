"""The options that commands share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import Any

import click

from tellings.cli.terminal import TerminalProgress
from tellings.core.errors import UsageError
from tellings.core.filters import make_filters
from tellings.core.progress import Progress
from tellings.library.api import Library
from tellings.library.exports import format_named_by
from tellings.reports.rendering import FORMATS

Callback = Callable[..., None]
Decorator = Callable[[Callback], Callback]


def combined(*decorators: Decorator) -> Decorator:
    def decorate(callback: Callback) -> Callback:
        for decorator in reversed(decorators):
            callback = decorator(callback)
        return callback

    return decorate


# Each is a field of store.writing.Choices.
_READING = ("language", "text_column", "id_column", "encoding")
reading_options = combined(
    click.option("--language", metavar="CODE", help="The documents' language, such as nl."),
    click.option("--text-column", metavar="NAME", help="The column of a table that has the text."),
    click.option("--id-column", metavar="NAME", help="The column of a table that has the id."),
    click.option("--encoding", metavar="NAME", help="Of text that is not Unicode: windows-1250."),
)


@dataclass(frozen=True, slots=True)
class Source:
    """The SOURCE argument, and how to read it where it is a plain folder or file."""

    location: str
    reading: Mapping[str, str | None] = field(default_factory=dict)

    def open(self, progress: Progress | None = None, **how: bool) -> Library:
        """`how` is `open_store`'s."""
        from tellings.store.sources import open_store
        from tellings.store.writing import Choices

        progress = progress or TerminalProgress()
        options = Choices(**self.reading)
        return Library(
            open_store(self.location, options=options, progress=progress, **how), progress
        )


def source_argument(callback: Callback) -> Callback:
    """Adds SOURCE and the reading options, and passes them as `source`."""

    @wraps(callback)
    def gather(source: str, **rest: Any) -> None:
        reading = {name: rest.pop(name) for name in _READING}
        callback(source=Source(source, reading), **rest)

    return combined(click.argument("source"), reading_options)(gather)


def filter_options(callback: Callback) -> Callback:
    """Adds --where, --since and --until, as `Library` takes them, checked before any work."""

    @wraps(callback)
    def gather(where: Sequence[str], since: str | None, until: str | None, **rest: Any) -> None:
        conditions = make_filters(map(_condition, where), since, until).where
        callback(where=conditions, since=since, until=until, **rest)

    return combined(
        click.option(
            "--where",
            metavar="FIELD=VALUE",
            multiple=True,
            help="Only passages with this metadata. A field given twice matches either value.",
        ),
        click.option("--since", metavar="DATE", help="From this day, month or year: 2031-03-14."),
        click.option("--until", metavar="DATE", help="Up to and including this one."),
    )(gather)


def _condition(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        raise UsageError(f"--where cannot be {text!r}. Give FIELD=VALUE, such as party=Labour.")
    return name, value


output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file, not to standard output.",
)

text_or_json_option = click.option(
    "--format", type=click.Choice(["text", "json"]), default="text", show_default=True
)
run_id_option = click.option(
    "--run-id", metavar="NAME", default="tellings", show_default=True, help="The run's name."
)
weights_option = click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The weights file to write.",
)

PATH = click.Path(path_type=Path)


def report_options(*extra_formats: str) -> Decorator:
    """Adds --format and -o, and passes `format` and `output`, checked before any work is done."""

    def decorate(callback: Callback) -> Callback:
        @wraps(callback)
        def settle(format: str | None, output: Path | None, **rest: Any) -> None:
            from tellings.cli.output import check_destination

            format = format or (format_named_by(output) if output else None) or "text"
            check_destination(output, binary=format == "docx")
            callback(format=format, output=output, **rest)

        choices = click.Choice([*FORMATS, *extra_formats])
        text = "Default: text, or what the ending of -o names."
        return combined(click.option("--format", type=choices, help=text), output_option)(settle)

    return decorate
