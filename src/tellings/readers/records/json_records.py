"""JSON Lines, and JSON files that hold an array of records."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from tellings.core import limits
from tellings.core.documents import Document, Problem
from tellings.readers.decoding import Decoder
from tellings.readers.files import Stream, read_whole
from tellings.readers.metadata import field_name
from tellings.readers.options import ReadOptions, SkippedError, SourceFile, UnreadableError
from tellings.readers.records.fields import (
    LIKELY_NAMES,
    TEXT_NAMES,
    Columns,
    Records,
    choose_columns,
)
from tellings.readers.records.json_values import (
    TOO_DEEP,
    Broken,
    Placed,
    cause,
    decode_lines,
    decode_values,
)
from tellings.readers.records.markup import without_markup
from tellings.readers.records.nested_text import has_text, lifted, text_of

_DEEPEST = 6  # wrappers round the records; a Telegram export has five
_NOT_RECORDS = "It is JSON, but holds no records with text. Name the field with --text-column."


def read_json_lines(
    stream: Stream, file: SourceFile, options: ReadOptions
) -> Iterator[Document | Problem]:
    decoder = Decoder(options.encoding)
    records, lines = Records(file, options, decoder), decoder.lines(stream)
    head = list(islice(lines, 20))
    first = next((line.strip() for line in head if line.strip()), "")
    if re.match(r"\{$|\[\s*(?:\{|$)", first):  # whole JSON under the name of JSON Lines
        text, size = [], 0
        for line in chain(head, lines):
            text.append(line)
            if (size := size + len(line)) > limits.TEXT_BYTES:
                raise UnreadableError("It is not JSON Lines. Put each record on one line.")
        return _read_text("".join(text), records, options)
    return _documents(decode_lines(chain(head, lines)), "Line", records, options)


def read_json(
    stream: Stream, file: SourceFile, options: ReadOptions
) -> Iterator[Document | Problem]:
    if re.match(rb'\{".*\}\r?\n\{"', stream.peek(1)):
        return read_json_lines(stream, file, options)
    data = read_whole(stream, limits.TEXT_BYTES, "Save it as JSON Lines, which has no limit.")
    decoder = Decoder(options.encoding)
    return _read_text(decoder.text(data), Records(file, options, decoder), options)


def _read_text(text: str, records: Records, options: ReadOptions) -> Iterator[Document | Problem]:
    try:
        values = decode_values(text)
    except json.JSONDecodeError as error:
        if re.match(r"\s*\{.*\}\s*\n\s*\{", text[:100_000]):
            return _documents(decode_lines(text.split("\n")), "Line", records, options)
        raise UnreadableError(
            f"It is not valid JSON ({cause(error)} at line {error.lineno}, column "
            f"{error.colno}). Correct it there."
        ) from None
    except RecursionError:
        raise UnreadableError(f"It {TOO_DEEP}. Export it as a flat list of records.") from None
    found = _records_in(values[0], options) if len(values) == 1 else values
    return _documents(enumerate(found, 1), "Record", records, options)


def _records_in(value: Any, options: ReadOptions, depth: int = 0) -> list[Any]:
    """The records of an array, of a lone record, or of a wrapper such as {"articles": [...]}."""
    if isinstance(value, list):
        if not any(_has_text(lifted(item, _wanted(options)), options) for item in value[:20]):
            # Such as a list of chats, each with its messages.
            holders = (item for item in value if isinstance(item, dict) and depth < _DEEPEST)
            prose = depth == 0 and any(_has_prose(item) for item in value[:20])
            found = (
                []
                if prose
                else [r for one in holders for r in _records_in(one, options, depth + 1)]
            )
            if found or depth:
                return found
        return [{"text": item} if isinstance(item, str) and " " in item else item for item in value]
    if _has_text(value, options):
        return _with_wrapped(value, options)
    if isinstance(value, dict) and depth < _DEEPEST:
        if len(value) > 1 and all(_has_text(item, options) for item in value.values()):
            return [{"id": key, **item} for key, item in value.items()]
        found = [r for item in value.values() for r in _records_in(item, options, depth + 1)]
        if found or depth:
            return found
    if depth:
        return []
    raise SkippedError(_NOT_RECORDS)


def _with_wrapped(record: dict[str, Any], options: ReadOptions) -> list[Any]:
    """A wrapper may have a "message" or "comment" of its own beside the records that it lists."""
    own = {field_name(name): item for name, item in record.items() if isinstance(item, str)}
    if options.text_column or has_text(record, LIKELY_NAMES):
        return [record]
    lists = (item for item in record.values() if isinstance(item, list))
    wrapped = [found for items in lists for found in _records_in(items, options, 1)]
    says_more = any(own[name].count(" ") > 1 for name in TEXT_NAMES.intersection(own))
    return [record, *wrapped] if says_more or not wrapped else wrapped


def _has_prose(value: Any) -> bool:
    texts = value.values() if isinstance(value, dict) else ()
    return any(isinstance(text, str) and text.count(" ") > 8 for text in texts)


def _wanted(options: ReadOptions) -> frozenset[str]:
    return frozenset({field_name(options.text_column)}) if options.text_column else TEXT_NAMES


def _has_text(value: Any, options: ReadOptions) -> bool:
    return has_text(value, _wanted(options))


def _documents(
    values: Iterator[Placed], unit: str, records: Records, options: ReadOptions
) -> Iterator[Document | Problem]:
    head, wanted = list(islice(values, 50)), _wanted(options)
    values = chain(head, values)
    if any(lifted(value, wanted) is not value for _, value in head):
        head = [(place, lifted(value, wanted)) for place, value in head]
        values = ((place, lifted(value, wanted)) for place, value in values)
    usual = _usual_columns([value for _, value in head], options)
    yield from records.dated(_each(values, unit, records, usual, options))


def _each(
    values: Iterator[Placed], unit: str, records: Records, usual: Columns, options: ReadOptions
) -> Iterator[Document | Problem]:
    for number, (place, value) in enumerate(values, 1):
        try:
            document = _document(records, number, value, usual, options)
        except UnreadableError as error:
            yield Problem(records.source, f"{unit} {place} {error.reason}")
        else:
            yield document or Problem(records.source, f"{unit} {place} has no text.")


def _usual_columns(values: list[Any], options: ReadOptions) -> Columns:
    objects = [value for value in values if isinstance(value, dict)]
    if not objects:
        if values and isinstance(values[0], Broken):
            raise UnreadableError(f"Its first line {values[0]}. Put one JSON object on each line.")
        raise SkippedError(_NOT_RECORDS)
    names = list(dict.fromkeys(name for record in objects for name in record))
    rows = [[record.get(name) for name in names] for record in objects]
    try:
        return choose_columns(names, options, rows)
    except UnreadableError as refusal:
        try:  # records from several exports may each have a name of their own for the text
            return choose_columns(list(objects[0]), options)
        except UnreadableError:
            raise refusal from None


def _document(
    records: Records, number: int, value: Any, usual: Columns, options: ReadOptions
) -> Document | None:
    if type(value) is not dict:
        fault = value if isinstance(value, Broken) else "is not a JSON object"
        raise UnreadableError(f"{fault}. Correct or remove it.")
    columns = usual
    if usual.text not in value or (usual.id and usual.id not in value):
        try:
            columns = choose_columns(list(value), options)
        except UnreadableError:
            if usual.text not in value:
                raise UnreadableError(f"has no field {usual.text!r}.") from None
    id, text = value.get(columns.id), value.pop(columns.text)
    value.pop(columns.id, None)
    nested, text = text, text_of(text)
    if text is None and isinstance(nested, dict | list) and nested:
        raise UnreadableError(
            f"has {columns.text!r} in a shape that is not known. Export it as plain text or HTML."
        )
    if text is None:
        return None
    if "from_id" in value:  # Telegram
        value.setdefault("author", value.get("forwarded_from") or value.get("from"))
    fields = list(_flat(value, "", 1)) if value else None
    return records.document(number, id if isinstance(id, str) else "", text, fields)


def _flat(record: dict[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    """Nested objects as fields named parent_child. Those of `metadata` keep their names."""
    if depth > limits.NESTING:
        raise UnreadableError(f"{TOO_DEEP}. Flatten it.")
    for name, value in record.items():
        if isinstance(value, dict) and not value.keys().isdisjoint(("rendered", "$t")):
            yield prefix + name, without_markup(text_of(value) or "")
        elif isinstance(value, dict):
            inner = "" if name in ("meta", "metadata") else f"{name}_"
            yield from _flat(value, prefix + inner, depth + 1)
        elif isinstance(value, list):
            yield prefix + name, ", ".join(item for item in value if isinstance(item, str))
        elif value is not None:
            yield prefix + name, value if isinstance(value, str) else str(value).lower()
