"""Any result as flat records, made from its JSON."""

from collections.abc import Iterator, Mapping
from typing import Any

Record = dict[str, Any]
_HOW_IT_WAS_MADE = ("settings", "models", "notes")


def rows_of(result: Record) -> list[Record]:
    """A record for each quote, and one for each section, line or the like that has none.

    `part` is the list that holds the quote. What encloses it is named by its path: "accounts" is
    the account's number, from 1, and "accounts.claim" its claim.
    """
    content = {key: value for key, value in result.items() if key not in _HOW_IT_WAS_MADE}
    return list(_rows(content, "", {}))


def _rows(value: Any, path: str, above: Record) -> Iterator[Record]:
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            # A quote, whether in a side or an account, needs no number: the records are in order.
            yield from _rows(item, path, above if _is_quote(item) else above | {path: number})
    elif _is_quote(value):
        yield above | {"part": path} | _quote_cells(value)
    else:
        # Where a section has groups, its own passages only repeat theirs.
        repeated = "passages" if value.get("groups") else None
        named = {f"{path}.{k}".lstrip("."): v for k, v in value.items() if k != repeated}
        inner = {key: item for key, item in named.items() if _holds_objects(item)}
        own = {key: _cell(item) for key, item in named.items() if key not in inner and item != []}
        below = [row for key, item in inner.items() for row in _rows(item, key, above | own)]
        yield from below or ([above | own | {"part": path}] if path else [])


def _is_quote(value: Any) -> bool:
    return isinstance(value, Mapping) and "passage" in value


def _holds_objects(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_holds_objects, value))
    return isinstance(value, Mapping)


def _quote_cells(quote: Record) -> Record:
    cells = quote | {"copies": _cell([copy["document"] for copy in quote["copies"]])}
    metadata = cells.pop("metadata")
    return cells | {f"metadata.{field}": value for field, value in metadata.items()}


def _cell(value: Any) -> Any:
    return "; ".join(map(str, value)) if isinstance(value, list) else value
