"""Plain text, and the front matter that text and Markdown files may begin with."""

import re
import tomllib
from dataclasses import replace
from typing import Any

from tellings.readers.decoding import Decoder
from tellings.readers.mail.bodies import quoted_draft
from tellings.readers.metadata import standard
from tellings.readers.structure.depositions import without_line_numbers
from tellings.readers.structure.drafts import Draft
from tellings.readers.structure.threads import may_be_thread
from tellings.readers.structure.unwrapping import unwrap
from tellings.text.cleaning import clean

_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*\n(?P<fields>(?:.*\n){1,200}?)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
)
_FIELD_NAME = re.compile(r"\w[\w.:-]*(?: [\w-]+){0,2}")
_LONGEST = 20_000  # characters of front matter, which YAML's aliases can multiply


def read_plain(data: bytes, language: str, encoding: str | None = None) -> Draft:
    decoder = Decoder(encoding)
    fields, text = split_front_matter(clean(decoder.text(data)))
    stated = standard(fields.items(), "front matter", language)
    if "\n>" in text and may_be_thread(text):
        return replace(quoted_draft(text, language), stated=stated, implied=decoder.metadata)
    return Draft(unwrap(without_line_numbers(text), language), stated, decoder.metadata)


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """The top-level fields of YAML or TOML front matter, and the text after it."""
    block = _FRONT_MATTER.match(text)
    fields = _parsed(block["fields"], block[1]) if block and block.end() < _LONGEST else None
    if not block or not isinstance(fields, dict) or not all(map(_FIELD_NAME.fullmatch, fields)):
        return {}, text  # perhaps prose between two rules
    return {name: _value(value) for name, value in fields.items()}, text[block.end() :]


def _parsed(fields: str, fence: str) -> Any:
    import yaml  # type: ignore[import-untyped]

    try:
        # The base loader leaves every value a string, so that "No" and 1.10 stay as written.
        return tomllib.loads(fields) if fence == "+++" else yaml.load(fields, yaml.BaseLoader)
    except (tomllib.TOMLDecodeError, yaml.YAMLError, RecursionError):
        return None


def _value(value: Any) -> str:
    items = value if isinstance(value, list) else [value]
    named = (item.get("name", "") if isinstance(item, dict) else item for item in items)
    return ", ".join(str(item) for item in named if not isinstance(item, dict | list))
