"""Models' outputs, kept in the index so that every machine gains from every other's work."""

from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress

from tellings.core import limits
from tellings.core.errors import LibraryError
from tellings.store.document_rows import checksum
from tellings.store.opensearch import rows
from tellings.store.opensearch.faults import Fault, Json
from tellings.store.opensearch.index import PAGE, Index, Write, bulk_lines

_MOST_DROPPED = 10_000  # at once: a cluster gives no more hits than this, by default


class ClusterCache:
    """A fault costs only time: what cannot be read is worked out again.

    The outputs are counted at the first write and after each `PAGE` more, and the oldest make room.
    """

    def __init__(self, index: Index) -> None:
        self._index, self._writable = index, index.mark.writable
        self._until_count = 0

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        names = {_name(key): key for key in keys}
        try:
            found = self._index.get(names)
        except LibraryError:
            return {}
        intact = (row for row in found.values() if _is_intact(row.name, row.fields))
        return {names[row.name]: b64decode(row.fields["value"]) for row in intact}

    def put(self, values: Mapping[bytes, bytes]) -> None:
        """Tried once, since a question should not wait on a busy cluster for this."""
        if not (values and self._writable):
            return
        body = b"".join(bulk_lines(_write(_name(key), value)) for key, value in values.items())
        path = f"{self._index.bulk_path}&filter_path=errors"
        answer = self._index.connection.attempt("POST", path, body)
        if isinstance(answer, Fault):
            self._writable = answer.passing  # not so with credentials that may only read
            return
        self._until_count -= len(values)
        if self._until_count <= 0:
            self._until_count = PAGE
            with suppress(LibraryError):
                self._drop_oldest()

    def _drop_oldest(self) -> None:
        """Each shard numbers its own writes. Rows are spread evenly, so the shards keep in step."""
        outputs = {"query": rows.of_kind("cache")}
        (counted,) = self._index.search([{**outputs, "size": 0, "track_total_hits": True}])
        surplus = min(counted["hits"]["total"]["value"] - limits.CLUSTER_OUTPUTS, _MOST_DROPPED)
        if surplus > 0:
            oldest = {**outputs, "size": surplus, "sort": ["_seq_no"], "_source": False}
            hits = self._index.search([oldest])[0]["hits"]["hits"]
            self._index.write(Write("delete", hit["_id"]) for hit in hits)


def _write(name: str, value: bytes) -> Write:
    text = b64encode(value).decode()
    return Write("index", name, {"kind": "cache", "value": text, "checksum": checksum(name + text)})


def _is_intact(name: str, fields: Json) -> bool:
    """What version 0.1 cached has no checksum."""
    return "checksum" not in fields or bool(fields["checksum"] == checksum(name + fields["value"]))


def _name(key: bytes) -> str:
    return f"c{key.hex()}"
