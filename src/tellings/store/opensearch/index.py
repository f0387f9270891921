"""Reading and writing rows in batches. Every item's result is checked; none is taken on trust."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import AnyStr, Literal, NamedTuple

from tellings.store.opensearch.connection import Connection, encode
from tellings.store.opensearch.faults import Fault, Json, failed_shards, refusal, timed_out
from tellings.store.opensearch.schema import Mark

BULK_BYTES = 5_000_000
PAGE = 1_000
SEARCHES = 10_000  # in one multi-search: several for each heading of the largest outline

# Term statistics come from all shards together, and ties between replicas fall the same way.
_RANKED = encode({"search_type": "dfs_query_then_fetch", "preference": "tellings"})
_UNRANKED = encode({"preference": "tellings"})
_CONFLICT = "version_conflict_engine_exception"


class IndexRow(NamedTuple):
    """A row as it was read."""

    name: str
    version: tuple[int, int]
    fields: Json


class Write(NamedTuple):
    """With a `version`, the write happens only if the row still has it."""

    action: Literal["create", "index", "delete"]
    name: str
    fields: Json | None = None
    version: tuple[int, int] | None = None


class Index:
    def __init__(self, connection: Connection, mark: Mark) -> None:
        self.connection, self.mark = connection, mark
        self._name = connection.address.index

    def write(self, writes: Iterable[Write]) -> set[str]:
        """The names of the rows that were left alone, because they existed or had changed."""
        path = self.bulk_path + "&filter_path=items.*._id,items.*.status,items.*.error"
        answers = [
            answer
            for batch in _batches(map(bulk_lines, writes))
            for answer in self._send(path, batch, b"".join, "items", _written)
        ]
        return {answer["_id"] for answer in answers if answer["status"] == 409}

    @property
    def bulk_path(self) -> str:
        return f"/{self.mark.alias}/_bulk?require_alias=true"

    def get(self, names: Iterable[str], *, text: bool = True) -> dict[str, IndexRow]:
        """Those of the rows that exist, as of the last write."""
        path = f"/{self._name}/_mget" + ("" if text else "?_source_excludes=text,layout")
        wanted = list(dict.fromkeys(names))
        return {
            answer["_id"]: _row(answer)
            for start in range(0, len(wanted), PAGE)
            for answer in self._send(path, wanted[start : start + PAGE], _ids, "docs", _got)
            if answer["found"]
        }

    def search(self, bodies: Sequence[Json], *, ranked: bool = False) -> list[Json]:
        """One multi-search, over the rows as of the last refresh."""
        header, seconds = _RANKED if ranked else _UNRANKED, self.connection.timeout
        limit = {"timeout": f"{max(round(seconds * 1000), 1)}ms"}
        lines = [b"%s\n%s\n" % (header, encode({**body, **limit})) for body in bodies]

        def whole(answer: Json) -> Json | Fault:
            if "error" in answer:
                return refusal(answer.get("status", 500), answer["error"])
            return timed_out(seconds) if answer["timed_out"] else failed_shards(answer) or answer

        path = f"/{self._name}/_msearch"
        return [
            answer
            for start in range(0, len(lines), SEARCHES)
            for answer in self._send(
                path, lines[start : start + SEARCHES], b"".join, "responses", whole
            )
        ]

    def scan(self, *conditions: Json, text: bool = False, page: int = PAGE) -> Iterator[IndexRow]:
        """The rows that meet every condition, lazily, in order of id."""
        body = {
            "query": {"bool": {"filter": conditions}},
            "sort": ["id", "part"],
            "size": page,
            "_source": True if text else {"excludes": ["text", "layout"]},
            "seq_no_primary_term": True,
            "track_total_hits": False,
        }
        while True:
            hits = self.search([body])[0]["hits"]["hits"]
            yield from map(_row, hits)
            if len(hits) < page:
                return
            body["search_after"] = hits[-1]["sort"]

    def refresh(self) -> None:
        """Make every write so far visible to searches."""

        def send(paths: Sequence[str]) -> list[Json | Fault]:
            answer = self.connection.attempt("POST", paths[0], None)
            if isinstance(answer, Fault) or not answer["_shards"]["failed"]:
                return [answer]  # Replicas that have no node yet count towards the total.
            return [failed_shards(answer) or answer]

        self.connection.each([f"/{self.mark.alias}/_refresh"], send)

    def _send(
        self,
        path: str,
        items: Sequence[AnyStr],
        join: Callable[[Sequence[AnyStr]], bytes],
        key: str,
        check: Callable[[Json], Json | Fault],
    ) -> list[Json]:
        def send(waiting: Sequence[AnyStr]) -> list[Json | Fault]:
            answer = self.connection.attempt("POST", path, join(waiting))
            if isinstance(answer, Fault):
                return [answer] * len(waiting)
            return [check(item) for item in answer.get(key, ())]

        return self.connection.each(items, send)


def bulk_lines(write: Write) -> bytes:
    target: dict[str, object] = {"_id": write.name}
    if write.version:
        target["if_seq_no"], target["if_primary_term"] = write.version
    head = encode({write.action: target}) + b"\n"
    return head if write.fields is None else head + encode(write.fields) + b"\n"


def _batches(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    size = 0
    for line in lines:
        if batch and size + len(line) > BULK_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(line)
        size += len(line)
    if batch:
        yield batch


def _ids(names: Sequence[str]) -> bytes:
    return encode({"ids": names})


def _written(item: Json) -> Json | Fault:
    result: Json = next(iter(item.values()))
    if "error" in result and result["error"].get("type") != _CONFLICT:
        return refusal(result["status"], result["error"])
    return result


def _got(item: Json) -> Json | Fault:
    """A failed item has no status. Unless the index has gone, its shard may come back."""
    if "error" not in item:
        return item
    gone = item["error"].get("type") == "index_not_found_exception"
    return refusal(404 if gone else 503, item["error"])


def _row(hit: Json) -> IndexRow:
    return IndexRow(hit["_id"], (hit["_seq_no"], hit["_primary_term"]), hit["_source"])
