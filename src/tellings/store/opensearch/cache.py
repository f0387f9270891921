"""Models' outputs, kept in the index so that every machine gains from every other's work."""

from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence

from tellings.core.errors import LibraryError
from tellings.store.opensearch.faults import Fault
from tellings.store.opensearch.index import Index, Write, bulk_lines


class ClusterCache:
    """A fault costs only time: what cannot be read is worked out again."""

    def __init__(self, index: Index) -> None:
        self._index, self._writable = index, index.mark.writable

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        names = {_name(key): key for key in keys}
        try:
            found = self._index.get(names)
        except LibraryError:
            return {}
        return {names[name]: b64decode(row.fields["value"]) for name, row in found.items()}

    def put(self, values: Mapping[bytes, bytes]) -> None:
        """Tried once, since a question should not wait on a busy cluster for this."""
        if not (values and self._writable):
            return
        body = b"".join(
            bulk_lines(
                Write("create", _name(key), {"kind": "cache", "value": b64encode(v).decode()})
            )
            for key, v in values.items()
        )
        path = f"{self._index.bulk_path}&filter_path=errors"
        answer = self._index.connection.attempt("POST", path, body)
        if isinstance(answer, Fault) and not answer.passing:
            self._writable = False  # as with credentials that may only read


def _name(key: bytes) -> str:
    return f"c{key.hex()}"
