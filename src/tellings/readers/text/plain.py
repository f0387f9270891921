"""Plain text, and the front matter that text and Markdown files may begin with."""

import re

from tellings.readers.encodings import decode
from tellings.readers.metadata import standard
from tellings.readers.structure.drafts import Draft
from tellings.readers.structure.unwrapping import unwrap
from tellings.text.cleaning import clean

_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*\n(?P<fields>(?:.*\n){1,200}?)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
)
_FIELD = re.compile(r"(?P<name>\w[\w -]{0,40}?) *[:=](?:\s+|$|(?=[\"']))(?P<value>.*)")


def read_plain(data: bytes, language: str) -> Draft:
    fields, text = split_front_matter(clean(decode(data)))
    return Draft(unwrap(text, language), standard(fields.items(), "front matter", language))


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """The top-level fields of YAML or TOML front matter, as written, and the text after it."""
    block = _FRONT_MATTER.match(text)
    if not block:
        return {}, text
    values: dict[str, list[str]] = {}
    current: list[str] | None = None
    for line in block["fields"].split("\n"):
        if field := _FIELD.fullmatch(line.rstrip()):
            current = values[field["name"]] = [field["value"]]
        elif current is not None and line.startswith((" ", "\t", "- ")):
            current.append(line.strip())
        elif line.strip() and not line.startswith(("#", "[")):
            return {}, text  # prose between two rules
    return {name: _value(lines) for name, lines in values.items()}, text[block.end() :]


def _value(lines: list[str]) -> str:
    first, *rest = lines
    if not first and all(line.startswith("- ") for line in rest):
        return ", ".join(_unquoted(line[2:]) for line in rest)
    whole = " ".join(rest if first in ("|", ">", "|-", ">-") else lines).strip()
    if whole.startswith("[") and whole.endswith("]"):
        return ", ".join(map(_unquoted, whole[1:-1].split(",")))
    return _unquoted(whole)


def _unquoted(value: str) -> str:
    value = value.strip()
    if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
        return value[1:-1].replace('\\"' if value[0] == '"' else "''", value[0])
    return value
