"""The options that commands share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tellings.cli.terminal import TerminalProgress
from tellings.core.errors import UsageError
from tellings.core.filters import make_filters
from tellings.reports.rendering import FORMATS

if TYPE_CHECKING:
    from tellings.library.answerer import Answerer

Callback = Callable[..., None]
Decorator = Callable[[Callback], Callback]


def _all(*decorators: Decorator) -> Decorator:
    def decorate(callback: Callback) -> Callback:
        for decorator in reversed(decorators):
            callback = decorator(callback)
        return callback

    return decorate


reading_options = _all(
    click.option("--language", metavar="CODE", help="The documents' language, such as nl."),
    click.option("--text-column", metavar="NAME", help="The column of a table that has the text."),
    click.option("--id-column", metavar="NAME", help="The column of a table that has the id."),
)


@dataclass(frozen=True, slots=True)
class Source:
    """The SOURCE argument, and how to read it where it is a plain folder or file."""

    location: str
    language: str | None
    text_column: str | None
    id_column: str | None

    @contextmanager
    def open(self) -> Iterator["Answerer"]:
        from tellings.library.opening import open_answerer

        answerer = open_answerer(
            self.location, self.language, self.text_column, self.id_column, TerminalProgress()
        )
        with closing(answerer.store):
            yield answerer


def source_argument(callback: Callback) -> Callback:
    """Adds SOURCE and the reading options, and passes them as `source`."""

    @wraps(callback)
    def gather(source: str, language: str, text_column: str, id_column: str, **rest: Any) -> None:
        callback(source=Source(source, language, text_column, id_column), **rest)

    return _all(click.argument("source"), reading_options)(gather)


def filter_options(callback: Callback) -> Callback:
    """Adds --where, --since and --until, and passes them as `filters`."""

    @wraps(callback)
    def gather(where: Sequence[str], since: str | None, until: str | None, **rest: Any) -> None:
        callback(filters=make_filters(map(_condition, where), since, until), **rest)

    return _all(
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
    field, equals, value = text.partition("=")
    if not equals or not field.strip():
        raise UsageError(f"--where cannot be {text!r}. Give FIELD=VALUE, such as party=Labour.")
    return field, value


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
SUFFIXES = {".md": "markdown", ".htm": "html", ".jsonl": "json"}


def report_options(*extra_formats: str) -> Decorator:
    """Adds --format and -o, and passes `format` and `output`, checked before any work is done."""

    def decorate(callback: Callback) -> Callback:
        @wraps(callback)
        def settle(format: str | None, output: Path | None, **rest: Any) -> None:
            from tellings.cli.output import check_destination

            suffix = output.suffix.lower() if output else ""
            named = SUFFIXES.get(suffix, suffix[1:])
            format = format or (named if named in FORMATS else "text")
            check_destination(output, binary=format == "docx")
            callback(format=format, output=output, **rest)

        choices = click.Choice([*FORMATS, *extra_formats])
        text = "Default: text, or what the ending of -o names."
        return _all(click.option("--format", type=choices, help=text), output_option)(settle)

    return decorate
