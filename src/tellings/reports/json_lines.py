"""Results as JSON, whose keys are the result types' field names."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from tellings.core.results import Quote, Report
from tellings.reports.citations import link
from tellings.reports.own_words import NO_WORDS, OwnWords

_RECORD = frozenset(field.name for field in fields(Report))
# Legal in JSON, but a terminal obeys some and a line reader splits at others.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def to_json(results: Sequence[Report], own_words: OwnWords = NO_WORDS) -> str:
    """One line for each result. A quote gains its `url`, and a result the user's `own_words`."""
    added = {} if own_words == NO_WORDS else {"own_words": as_data(own_words, links=True)}
    records = (as_data(result, links=True) | added for result in results)
    lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", "".join(lines))


def as_data(value: object, *, links: bool = False) -> Any:
    """A result, or any part of one, as dictionaries, lists and scalars."""
    if value is None or isinstance(value, str | int):
        return value
    if is_dataclass(value):
        names = sorted((field.name for field in fields(value)), key=_RECORD.__contains__)
        data = {name: as_data(getattr(value, name), links=links) for name in names}
        if links and isinstance(value, Quote) and (url := link(value)):
            data["url"] = url
        return data
    if isinstance(value, Mapping):
        return {key: as_data(value[key], links=links) for key in sorted(value)}
    if isinstance(value, tuple | list):
        return [as_data(item, links=links) for item in value]
    return float(value)  # type: ignore[arg-type]  # a score, perhaps one of NumPy's
