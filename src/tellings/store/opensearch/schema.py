"""Making a library's index, and telling it from every index that Tellings did not make."""

import secrets
from dataclasses import dataclass

from tellings.core.errors import LibraryError, UsageError
from tellings.store.opensearch.connection import NOT_OPENSEARCH, Connection
from tellings.store.opensearch.faults import ClusterError, Json

# Raise this when the rows or the analyser change.
FORMAT = 1

_KEYWORD = {"type": "keyword"}
_TERM = {"type": "keyword", "doc_values": False}
_VALUE = {"type": "keyword", "index": False}
_NUMBER = {"type": "long"}
_STORED = {"type": "object", "enabled": False}

# Made from the text and its metadata, so they are indexed and not stored.
_DERIVED = {
    "passage": _VALUE,
    "terms": {"type": "text", "analyzer": "whitespace", "similarity": "tellings"},
    "words": {"type": "text", "analyzer": "whitespace", "norms": False},
    "length": {"type": "long", "index": False},
    "tags": _TERM,
    "fields": _VALUE | {"ignore_above": 8_000},
    "values": _VALUE | {"ignore_above": 8_000},
    "first_day": _NUMBER,
    "last_day": _NUMBER,
}
_KEPT = {
    "kind": _KEYWORD,
    "id": _KEYWORD,
    "part": _VALUE,
    "path": _TERM,
    "edition": _TERM,
    "passages": _NUMBER,
    "undated": {"type": "boolean"},
    "state": _TERM,
    **dict.fromkeys(("ordinal", "checksum", "layout", "text", "value"), _STORED),
}


@dataclass(frozen=True, slots=True)
class Mark:
    """What Tellings wrote on an index when it made it.

    Every write goes through `alias`, a random name that vanishes with the index. So no write can
    reach, or bring into being, another index of the same name.
    """

    language: str
    alias: str
    writable: bool  # false for a copy, whose mark names its original's alias
    shards: int


def read_mark(connection: Connection) -> Mark | None:
    """None where there is no such index."""
    address = connection.address
    try:
        found = connection.request("GET", f"/{address.index}")
    except ClusterError as error:
        if error.kind == "index_not_found_exception":
            return None
        raise connection.error(NOT_OPENSEARCH) if error.status == 404 else error from None
    if not all(isinstance(index, dict) and "mappings" in index for index in found.values()):
        raise connection.error(NOT_OPENSEARCH)
    indexes = list(found.values())
    mark = indexes[0]["mappings"].get("_meta", {}).get("tellings") if len(indexes) == 1 else None
    if not (isinstance(mark, dict) and {"format", "language", "alias"} <= mark.keys()):
        raise LibraryError(
            f"{address} is an index that Tellings did not create, so it was left alone. "
            "Give `tellings index` a name that is not in use."
        )
    if mark["format"] != FORMAT:
        raise LibraryError(
            f"{address} has format {mark['format']!r}, and this Tellings reads format {FORMAT}. "
            "Use the version that built it, or index the documents under a new name."
        )
    writable = mark["alias"] in indexes[0]["aliases"]
    shards = int(indexes[0]["settings"]["index"]["number_of_shards"])
    return Mark(mark["language"], mark["alias"], writable, shards)


def require_mark(connection: Connection) -> Mark:
    if mark := read_mark(connection):
        return mark
    raise LibraryError(
        f"{connection.address}: the cluster has no such index. "
        "Check the name, or build it with `tellings index URL PATH...`."
    )


def create_index(connection: Connection, language: str, shards: int, replicas: int | None) -> Mark:
    """If another process makes the index first, that one is used."""
    _require_version(connection)
    name = connection.address.index
    alias = f"{name}-writes-{secrets.token_hex(6)}"
    settings = {
        "number_of_shards": shards,
        "similarity": {"tellings": {"type": "BM25", "k1": 1.2, "b": 0.75}},
        "translog.durability": "request",
        **_replica_settings(replicas),
    }
    mappings = {
        "_meta": {"tellings": {"format": FORMAT, "language": language, "alias": alias}},
        "_source": {"excludes": list(_DERIVED)},
        "dynamic": "strict",
        "properties": _KEPT | _DERIVED,
    }
    body = {"settings": {"index": settings}, "mappings": mappings, "aliases": {alias: {}}}
    try:
        connection.request("PUT", f"/{name}", body)
    except ClusterError as error:
        if error.kind != "resource_already_exists_exception":
            raise
    return require_mark(connection)


def set_replicas(connection: Connection, mark: Mark, replicas: int) -> None:
    connection.request("PUT", f"/{mark.alias}/_settings", {"index": _replica_settings(replicas)})


def require_fit(
    connection: Connection, mark: Mark, language: str | None, shards: int | None
) -> None:
    """Refuse a run that the index, as it was made, cannot take."""
    address = connection.address
    if not mark.writable:
        raise LibraryError(
            f"{address} is a copy of a library, or has lost its alias {mark.alias}, so it can only "
            "be read. Restore it with its aliases, or index the documents under a new name."
        )
    if shards not in (None, mark.shards):
        raise UsageError(
            f"{address} was made with --shards {mark.shards}, which cannot change. "
            "Leave the option out, or index under a new name."
        )
    if language not in (None, mark.language):
        raise UsageError(
            f"{address} was made with --language {mark.language}, which cannot change. "
            "Leave the option out, or index under a new name."
        )


def _replica_settings(replicas: int | None) -> Json:
    if replicas is None:
        return {"auto_expand_replicas": "0-1"}
    return {"auto_expand_replicas": False, "number_of_replicas": replicas}


def _require_version(connection: Connection) -> None:
    """Version 2 scales BM25 otherwise, which would mislead the learned ranker."""
    version = connection.request("GET", "/").get("version", {})
    major = str(version.get("number")).partition(".")[0]
    if version.get("distribution") != "opensearch" or not major.isdecimal() or int(major) < 3:
        raise LibraryError(
            f"{connection.address}: the server is not OpenSearch 3 or later. Upgrade it, "
            "or name a folder as the library."
        )
