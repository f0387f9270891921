"""Reading from a library in a cluster."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import groupby, islice

from tellings.core.documents import Document, Passage
from tellings.core.errors import LibraryError
from tellings.core.filters import NO_FILTERS, Filters
from tellings.core.progress import Progress
from tellings.store.analysis import analyse, composed
from tellings.store.lookup import find_passages, with_free_ids
from tellings.store.opensearch import audit, rows, searching
from tellings.store.opensearch.cache import ClusterCache
from tellings.store.opensearch.connection import Connection
from tellings.store.opensearch.faults import Json
from tellings.store.opensearch.index import Index
from tellings.store.opensearch.schema import require_mark
from tellings.store.opensearch.writer import read_records
from tellings.store.protocol import Counts, Hit, Query
from tellings.store.status import Status, Verification
from tellings.store.status_reports import clashes, make_status, make_verification

_SCAN_STEP = 200
_MOST_BUCKETS = 50_000
_FREQUENCIES_KEPT = 500_000

_TOTALS = {
    "documents": {
        "filter": rows.of_kind("document"),
        "aggs": {
            "passages": {"sum": {"field": "passages"}},
            "undated": {"filter": {"term": {"undated": True}}},
        },
    },
    "terms": {"sum": {"field": "length"}},
    "unread": {"filter": {"terms": {"state": ["skipped", "failed", "partial"]}}},
}


class ClusterStore:
    """The `Store` of a library in a cluster. Statistics are kept until a writer next commits."""

    def __init__(self, connection: Connection, progress: Progress) -> None:
        self._connection, self._progress = connection, progress
        self._revision: object = None
        self.refresh()

    @property
    def key(self) -> str:
        return str(self._connection.address)

    @property
    def language(self) -> str:
        return self._index.mark.language

    def refresh(self) -> None:
        index = Index(self._connection, require_mark(self._connection))
        revision = (index.mark, index.get([rows.REVISION]))
        if revision != self._revision:
            self._index, self._revision, self.cache = index, revision, ClusterCache(index)
            self._counts: Counts | None = None
            self._frequencies: dict[str, int] = {}

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """A cluster holds no state still, so this only brings the statistics up to date."""
        self.refresh()
        yield

    def analyse(self, text: str) -> list[str]:
        return analyse(text, self.language)

    def search(
        self, queries: Sequence[Query], limit: int, filters: Filters = NO_FILTERS
    ) -> list[list[Hit]]:
        return searching.search(self._index, queries, limit, filters)

    def passages(self, ids: Sequence[str]) -> dict[str, Passage]:
        return find_passages(self.documents, ids)

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        found = [row.fields for row in self._index.get(map(rows.document_name, ids)).values()]
        for fields in found:
            if not rows.is_intact(fields):  # It would be a misquote.
                raise LibraryError(
                    f"{self.key} is damaged: the document {fields['id']!r} is altered. "
                    "Index the documents under a new name."
                )
        documents = {fields["id"]: rows.decode(fields) for fields in found}
        return with_free_ids(documents, partial(searching.passage_counts, self._index))

    def scan(self, filters: Filters = NO_FILTERS) -> Iterator[Document]:
        conditions = searching.conditions(filters) or [rows.of_kind("document")]
        found = self._index.scan(*conditions)
        ids = (id_ for id_, _ in groupby(row.fields["id"] for row in found))
        while step := list(islice(ids, _SCAN_STEP)):
            yield from self.documents(step).values()

    def frequencies(self, terms: Sequence[str]) -> list[int]:
        known = self._frequencies
        new = [term for term in dict.fromkeys(terms) if term not in known]
        known.update(zip(new, searching.count_passages(self._index, new), strict=True))
        if len(known) > _FREQUENCIES_KEPT:
            self._frequencies = {}
        return [known[term] for term in terms]

    def counts(self) -> Counts:
        self._counts = counts = self._counts or self._count()
        return counts

    def fields(self) -> list[str]:
        buckets = self._buckets(_MOST_BUCKETS, field="fields")
        return sorted(bucket["key"] for bucket in buckets)

    def values(self, field: str, limit: int) -> list[tuple[str, int]]:
        prefix = rows.value_prefix(composed(field).lower())
        buckets = self._buckets(limit, field="values", include=f"{prefix}.*") if limit > 0 else []
        return [(bucket["key"].removeprefix(prefix), bucket["doc_count"]) for bucket in buckets]

    def status(self) -> Status:
        counts, records = self._count(), read_records(self._index).values()
        problems = clashes(audit.find_clashes(self._index))
        return make_status(counts.documents, counts.passages, self.language, records, problems)

    def verify(self) -> Verification:
        records = read_records(self._index)
        damage = list(audit.find_damage(self._index, records, self._progress))
        return make_verification(self._count().documents, records.values(), damage, self._progress)

    def close(self) -> None:
        self._connection.close()

    def _aggregate(self, aggregations: Json) -> Json:
        body = {"size": 0, "track_total_hits": False, "aggs": aggregations}
        found: Json = self._index.search([body])[0]["aggregations"]
        return found

    def _buckets(self, limit: int, **terms: str) -> Sequence[Json]:
        """The commonest first, then in order. Every shard is asked deeply, to get counts right."""
        sizes = {"size": min(limit, _MOST_BUCKETS), "shard_size": _MOST_BUCKETS}
        found: Sequence[Json] = self._aggregate({"top": {"terms": terms | sizes}})["top"]["buckets"]
        return found

    def _count(self) -> Counts:
        totals = self._aggregate(_TOTALS)
        documents = totals["documents"]
        return Counts(
            documents=documents["doc_count"],
            passages=round(documents["passages"]["value"]),
            terms=round(totals["terms"]["value"]),
            undated=documents["undated"]["doc_count"],
            unread=totals["unread"]["doc_count"],
        )
