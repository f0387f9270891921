"""Results as JSON, whose keys are the result types' field names."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from tellings.core.results import Report

_RECORD = frozenset(field.name for field in fields(Report))
# Legal in JSON, but a terminal obeys some and a line reader splits at others.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def to_json(results: Sequence[Report]) -> str:
    """One line for each result."""
    lines = (json.dumps(as_data(result), ensure_ascii=False) + "\n" for result in results)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", "".join(lines))


def as_data(value: object) -> Any:
    """A result, or any part of one, as dictionaries, lists and scalars."""
    if value is None or isinstance(value, str | int):
        return value
    if is_dataclass(value):
        names = sorted((field.name for field in fields(value)), key=_RECORD.__contains__)
        return {name: as_data(getattr(value, name)) for name in names}
    if isinstance(value, Mapping):
        return {key: as_data(value[key]) for key in sorted(value)}
    if isinstance(value, tuple | list):
        return [as_data(item) for item in value]
    return float(value)  # type: ignore[arg-type]  # a score, perhaps one of NumPy's
