"""Which fields a page of a Y3 submission has, and of which types."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

Record = dict[str, Any]
# The name of a rule, and how it was broken.
Fault = tuple[str, str]


class Y3Field(NamedTuple):
    kind: type
    needed: bool = True


_FIELDS: dict[str, dict[str, Y3Field]] = {
    "page": {
        "squid": Y3Field(str),
        "title": Y3Field(str),
        "run_id": Y3Field(str),
        "paragraphs": Y3Field(list),
        "query_facets": Y3Field(list, needed=False),
        "paragraph_origins": Y3Field(list, needed=False),
    },
    "paragraphs": {"para_id": Y3Field(str), "para_body": Y3Field(list, needed=False)},
    "para_body": {"text": Y3Field(str)},
    "query_facets": {"heading": Y3Field(str), "heading_id": Y3Field(str)},
    "paragraph_origins": {
        "para_id": Y3Field(str),
        "section_path": Y3Field(str),
        "rank_score": Y3Field(object),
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
