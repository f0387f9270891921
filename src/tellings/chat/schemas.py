"""JSON schemas with no place for free text, in the subset that OpenAI's strict mode takes."""

from collections.abc import Iterable
from typing import Any

Schema = dict[str, Any]


def record(**properties: Schema) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def list_of(items: Schema, most: int) -> Schema:
    return {"type": "array", "items": items, "maxItems": most}


def number(highest: int) -> Schema:
    return {"type": "integer", "minimum": 1, "maximum": highest}


def label(choices: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(choices)}
