"""Mixtures and selections as JSON lines."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tellings.core.errors import InputError
from tellings.evaluation.mixtures.mixture import Mixture, Puzzle
from tellings.readers.files import lines_of, opened
from tellings.scenario.option_names import MAX_CANDIDATES


@dataclass(frozen=True, slots=True)
class JsonLine:
    path: Path
    number: int
    fields: dict[str, Any]

    def refuse(self, field: str, wanted: str) -> InputError:
        fault = "is not" if field in self.fields else "is missing. It must be"
        return InputError(
            f'{self.path}, line {self.number}: "{field}" {fault} {wanted}. Mend or remove the line.'
        )

    def id(self) -> str | int:
        value = self.fields.get("id")
        if not isinstance(value, str | int):
            raise self.refuse("id", "a string or a whole number")
        return value

    def number_up_to(self, field: str, most: int, default: int | None = None) -> int:
        value = self.fields.get(field, default)
        if type(value) is not int or not 0 <= value <= most:
            raise self.refuse(field, f"a whole number from 0 to {most}")
        return value

    def indices(self, field: str, value: object, size: int) -> tuple[int, ...]:
        if not (
            isinstance(value, list)
            and all(type(index) is int and 0 <= index < size for index in value)
            and len(set(value)) == len(value)
        ):
            raise self.refuse(field, f"a list of different candidate indices below {size}")
        return tuple(value)

    def puzzle(self, *, counted: bool) -> Puzzle:
        query, candidates = self.fields.get("query"), self.fields.get("candidates")
        if not isinstance(query, str) or not query.strip():
            raise self.refuse("query", "a sentence")
        if not isinstance(candidates, list) or not all(isinstance(c, str) for c in candidates):
            raise self.refuse("candidates", "a list of sentences")
        if len(candidates) > MAX_CANDIDATES:
            raise self.refuse("candidates", f"within the limit of {MAX_CANDIDATES} sentences")
        count = self.number_up_to("count", len(candidates)) if counted else None
        return Puzzle(self.id(), query, tuple(candidates), count)

    def mixture(self) -> Mixture:
        puzzle = self.puzzle(counted=False)
        size = len(puzzle.candidates)
        target = self.indices("target", self.fields.get("target"), size)
        if not target:
            raise self.refuse("target", "a list of at least one candidate index")
        others = self.fields.get("others", [])
        if not isinstance(others, list):
            raise self.refuse("others", "a list of lists of candidate indices")
        return Mixture(
            puzzle.id,
            puzzle.query,
            puzzle.candidates,
            target,
            self.number_up_to("query_position", len(target), 0),
            bool(self.fields.get("ordered", True)),
            tuple(self.indices("others", other, size) for other in others),
        )


def json_lines(path: Path) -> Iterator[JsonLine]:
    with opened(path) as stream:
        for number, text in enumerate(lines_of(stream), 1):
            if not text.strip():
                continue
            try:
                fields = json.loads(text)
            except (ValueError, RecursionError):
                fields = None
            if not isinstance(fields, dict):
                raise InputError(
                    f"{path}, line {number}, is not a JSON object. Put one whole object on a line."
                )
            yield JsonLine(path, number, fields)


def _distinct(path: Path) -> Iterator[JsonLine]:
    first: dict[str | int, int] = {}
    for line in json_lines(path):
        if first.setdefault(line.id(), line.number) != line.number:
            raise line.refuse("id", f"new: line {first[line.id()]} has it too")
        yield line
    if not first:
        raise InputError(f"{path} has only blank lines. Check that it was written in full.")


def read_puzzles(path: Path, *, counted: bool) -> list[Puzzle]:
    """Reads none of the answers, and `count` only where it is asked for."""
    return [line.puzzle(counted=counted) for line in _distinct(path)]


def read_mixtures(path: Path) -> list[Mixture]:
    return [line.mixture() for line in _distinct(path)]


def read_selections(path: Path) -> dict[str | int, tuple[int, ...]]:
    return {
        line.id(): line.indices("selected", line.fields.get("selected"), MAX_CANDIDATES)
        for line in _distinct(path)
    }


def format_mixtures(mixtures: Iterable[Mixture]) -> str:
    return "".join(json.dumps(asdict(m) | {"count": len(m.target)}) + "\n" for m in mixtures)
