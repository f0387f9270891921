"""JSON records whose text is nested or in pieces, as WordPress and Telegram write them."""

import re
from typing import Any

from tellings.readers.metadata import field_name
from tellings.readers.records.fields import LIKELY_NAMES, TEXT_NAMES

_HOLDERS = ("rendered", "text", "html", "value", "$t", "#text", "plain", "raw", "content", "body")
_PARTS = ("children", "blocks", "paragraphs", "parts", "ops", "insert")
_WITHIN_LINE = frozenset(
    {
        *("plain", "bold", "italic", "underline", "link", "text_link", "mention", "mention_name"),
        *("hashtag", "code", "spoiler", "email", "phone", "custom_emoji", "span", "hyperlink"),
    }
)
_LEFT_OUT = frozenset({"strikethrough", "image", "video", "gallery", "advertisement", "ad"})
_STRUCK = ("strike", "strikethrough", "strike-through")
_LANGUAGE = re.compile(r"(?!id)[a-z]{2}(?:[-_][A-Z]{2})?")
_DEEPEST = 20


def text_of(value: Any, depth: int = 0) -> str | None:
    """The text in a string, in {"rendered": ...} and the like, or in a list of pieces."""
    if isinstance(value, str):
        return value
    if depth > _DEEPEST:
        return None
    if isinstance(value, dict):
        if _kind(value) in _LEFT_OUT or _is_struck(value):
            return ""
        held = (text_of(value[key], depth + 1) for key in (*_HOLDERS, *_PARTS) if key in value)
        found = next(filter(None, held), None)
        if found is None and len(value) == 1 and _LANGUAGE.fullmatch(key := next(iter(value))):
            return text_of(value[key], depth + 1)
        return found
    if not isinstance(value, list):
        return None
    pieces = [piece for item in value if (piece := text_of(item, depth + 1))]
    kinds = {_kind(item) if isinstance(item, dict) else None for item in value}
    # Pieces of one line bring their own spaces.
    spaced = kinds != {None} and any(piece[0] == " " or piece[-1] == " " for piece in pieces)
    mixed = None in kinds and len(kinds) > 1
    inline = mixed or not kinds.isdisjoint(_WITHIN_LINE) or (spaced and "paragraph" not in kinds)
    return ("" if inline else "\n\n").join(pieces) if pieces else None


def lifted(record: Any, wanted: frozenset[str]) -> Any:
    """The record with its text at the top, if that is in one wrapper such as {"tweet": {...}}."""
    if type(record) is not dict or not wanted.isdisjoint(map(field_name, record)):
        return record
    holders = [name for name, item in record.items() if has_text(item, wanted)]
    if len(holders) != 1:
        return record
    return {name: item for name, item in record.items() if name != holders[0]} | record[holders[0]]


def has_text(value: Any, wanted: frozenset[str]) -> bool:
    """A list under "content" or "comment" may as well be the records themselves."""
    return isinstance(value, dict) and any(
        field_name(name) in wanted
        and (isinstance(item, str) or (_is_text(field_name(name), item) and bool(text_of(item))))
        for name, item in value.items()
    )


def _is_text(name: str, item: Any) -> bool:
    if name in TEXT_NAMES - LIKELY_NAMES:
        return False
    items = item if isinstance(item, list) else [item]
    return not any(isinstance(one, dict) and {"id", "title", "date"} & one.keys() for one in items)


def _is_struck(piece: dict[str, Any]) -> bool:
    """Editors list a piece's marks, or set flags on it or on its attributes."""
    marks = piece.get("marks")
    for mark in marks if isinstance(marks, list) else ():
        if (_kind(mark) if isinstance(mark, dict) else mark) in _STRUCK:
            return True
    holders = (piece, piece.get("attributes"), piece.get("annotations"))
    return any(
        one.get(flag) is True for one in holders if isinstance(one, dict) for flag in _STRUCK
    )


def _kind(piece: dict[str, Any]) -> str:
    return str(piece.get("type") or piece.get("nodeType") or piece.get("_type") or "")
