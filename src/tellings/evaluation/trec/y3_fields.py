"""Which fields a page of a Y3 submission has, and of which types."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

Record = dict[str, Any]
# The name of a rule, and how it was broken.
Fault = tuple[str, str]


class Field(NamedTuple):
    kind: type
    needed: bool = True


_FIELDS: dict[str, dict[str, Field]] = {
    "page": {
        "squid": Field(str),
        "title": Field(str),
        "run_id": Field(str),
        "paragraphs": Field(list),
        "query_facets": Field(list, needed=False),
        "paragraph_origins": Field(list, needed=False),
    },
    "paragraphs": {"para_id": Field(str), "para_body": Field(list, needed=False)},
    "para_body": {"text": Field(str)},
    "query_facets": {"heading": Field(str), "heading_id": Field(str)},
    "paragraph_origins": {
        "para_id": Field(str),
        "section_path": Field(str),
        "rank_score": Field(object),
    },
}


def shape_faults(record: object, kind: str = "page") -> Iterator[Fault]:
    where = "The page" if kind == "page" else f"An entry of {kind}"
    if not isinstance(record, dict):
        yield "fields", f"{where} is not a JSON object."
        return
    for name, field in _FIELDS[kind].items():
        value = record.get(name)
        if value is None:
            if field.needed:
                yield "fields", f"{where} lacks {name}."
        elif not isinstance(value, field.kind):
            yield "fields", f"{name} must be a {'list' if field.kind is list else 'string'}."
        elif field.kind is list:
            for entry in record[name]:
                yield from shape_faults(entry, name)
    if kind == "page":
        for name in sorted(record.keys() - _FIELDS[kind].keys()):
            yield "fields", f"The track's scoring fails on the unknown field {shown(name)}."


def shown(text: str) -> str:
    """A value from the file, short and safe to print."""
    return json.dumps(text if len(text) <= 120 else text[:120] + "...")
