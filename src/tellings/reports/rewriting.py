"""Changing every value of one type within a result or a view."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

Whole = TypeVar("Whole")
Piece = TypeVar("Piece")


def rewrite(whole: Whole, kind: type[Piece], change: Callable[[Piece], Piece]) -> Whole:
    """A copy with `change` made to each `kind`, however deep in dataclasses and tuples."""

    def visit(value: Any) -> Any:
        if isinstance(value, kind):
            return change(value)
        if type(value) in (tuple, list):
            return tuple(map(visit, value))
        if is_dataclass(value) and not isinstance(value, type):
            return replace(value, **{f.name: visit(getattr(value, f.name)) for f in fields(value)})
        return value

    return cast(Whole, visit(whole))


def every(whole: object, kind: type[Piece]) -> list[Piece]:
    """Each distinct `kind` within, in order."""
    found: dict[Piece, Piece] = {}
    rewrite(whole, kind, lambda piece: found.setdefault(piece, piece))
    return list(found)
