"""What the commands that ask a question have in common."""

from collections.abc import Callable
from typing import Any

import click

from tellings.chat.endpoint import endpoint_of
from tellings.cli.options import Decorator, Source, combined, filter_options, report_options
from tellings.cli.output import emit
from tellings.library.options import Declared, options_of
from tellings.reports.rendering import check_format


def flag(declared: Declared) -> Decorator:
    """The command's form of an option. Its default follows from the method's."""
    name, default, option = declared
    kind: Any = click.IntRange(min=1) if option.type is int else option.type
    shape: dict[str, Any] = {"type": click.Choice(kind) if isinstance(kind, tuple) else kind}
    if default is False:
        shape = {"is_flag": True}
    elif default == ():
        shape["multiple"] = True
    elif default is not None:
        shape |= {"default": default, "show_default": True}
    flags = option.flags or (f"--{name.replace('_', '-')}",)
    return click.option(*flags, name, metavar=option.metavar, help=option.help, **shape)


def flag_of(method: Callable[..., object], name: str) -> Decorator:
    """One of a question's options, for another command that takes it too."""
    return next(flag(declared) for declared in options_of(method) if declared.name == name)


def question_options(method: Callable[..., object], *extra_formats: str) -> Decorator:
    """Adds a `Library` method's own options, the filters, --format and -o."""
    return combined(*map(flag, options_of(method)), filter_options, report_options(*extra_formats))


def was_given(name: str) -> bool:
    source = click.get_current_context().get_parameter_source(name)
    return source is not click.core.ParameterSource.DEFAULT


def answer(method: Callable[..., Any], source: Source, **given: Any) -> None:
    """Open the source, pass the command's arguments to the method, and show its result."""
    format, output = given.pop("format"), given.pop("output")
    check_format(format, brief=(brief := given.pop("brief", False)))
    if "judge" in given:  # Refused before a folder is indexed.
        endpoint_of(given["judge"], given["judge_model"], given["judge_context"])
    with source.open() as library:
        emit([method(library, **given)], format, output, library, brief=brief)
