"""A question's options are its `Library` method's keyword arguments, marked with `Option`.

The commands make their flags from these, and the page the fields of its questions.
"""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True, slots=True)
class OnPage:
    """The page may send the option, as this `type`. Never offer it one that names a file or URL.

    `most` bounds a count, and `default` replaces the method's own.
    """

    type: Any
    most: int | None = None
    default: int | None = None


@dataclass(frozen=True, slots=True)
class Option:
    """`type` is that of one value, or the choices. Without `flags`, top_n is --top-n."""

    help: str
    metavar: str | None = None
    type: Any = str
    flags: tuple[str, ...] = ()
    page: OnPage | None = None


class Declared(NamedTuple):
    name: str
    default: Any
    option: Option


def options_of(method: Callable[..., object]) -> Iterator[Declared]:
    for name, parameter in inspect.signature(method).parameters.items():
        for mark in getattr(parameter.annotation, "__metadata__", ()):
            if isinstance(mark, Option):
                yield Declared(name, parameter.default, mark)
