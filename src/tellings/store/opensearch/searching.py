"""Queries and filters in OpenSearch's terms. A user's words are never parsed as syntax."""

from collections.abc import Iterable, Sequence
from functools import partial

from tellings.core.filters import Filters
from tellings.store.analysis import analyse, wording
from tellings.store.lookup import taken_ids
from tellings.store.matching import day_number, wanted_tags
from tellings.store.opensearch.faults import Json
from tellings.store.opensearch.index import Index
from tellings.store.opensearch.rows import document_name
from tellings.store.protocol import Hit, Phrase, Query

WINDOW = 10_000  # the most hits that OpenSearch gives at once
_SCALE = 2.2  # k1 + 1, a factor that tantivy's BM25 has and Lucene's leaves out
_DECIMALS = 4


def conditions(filters: Filters) -> list[Json]:
    found: list[Json] = [{"terms": {"tags": tags}} for tags in wanted_tags(filters)]
    if filters.since:
        found.append(_days("last_day", gte=day_number(filters.since)))
    if filters.until:
        found.append(_days("first_day", lte=day_number(filters.until)))
    return found


def search(index: Index, queries: Sequence[Query], limit: int, filters: Filters) -> list[list[Hit]]:
    """One multi-search, unless the limit is past the window. Equal scores go in order of id."""
    found: list[dict[tuple[str, str], float]] = [{} for _ in queries]  # by passage and document
    size = min(limit, WINDOW)
    bodies = {
        number: _body(built, filters, size)
        for number, query in enumerate(queries)
        if limit > 0 and (built := _build(query, index.mark.language))
    }
    while bodies:
        answers = index.search(list(bodies.values()), ranked=True)
        unfinished = {}
        for (number, body), answer in zip(bodies.items(), answers, strict=True):
            hits = [hit["sort"] for hit in answer["hits"]["hits"]]
            for score, passage, document in hits:
                found[number].setdefault((passage, document), round(score, _DECIMALS))
            if len(hits) == size and len(found[number]) < limit:
                unfinished[number] = body | {"search_after": hits[-1]}
        bodies = unfinished
    lone = (passage for scores in found for passage, document in scores if passage == document)
    taken = taken_ids(lone, partial(passage_counts, index))
    rankings = (
        [Hit(f"{p}#1" if p == d and p in taken else p, score) for (p, d), score in scores.items()]
        for scores in found
    )
    return [sorted(hits, key=lambda hit: (-hit.score, hit.passage))[:limit] for hits in rankings]


def passage_counts(index: Index, ids: Iterable[str]) -> dict[str, int]:
    """Of those of the documents that exist, by id."""
    found = index.get(map(document_name, ids), text=False).values()
    return {row.fields["id"]: row.fields["passages"] for row in found}


def count_passages(index: Index, terms: Sequence[str]) -> list[int]:
    bodies = [{"query": {"term": {"terms": t}}, "size": 0, "track_total_hits": True} for t in terms]
    return [answer["hits"]["total"]["value"] for answer in index.search(bodies)]


def _days(field: str, **bound: int) -> Json:
    """No passage has an empty tag. Asking for one keeps a shard that has none of these days from
    dropping the whole query, and with it that shard's part of the term statistics.
    """
    return {"bool": {"should": [{"range": {field: bound}}, {"term": {"tags": ""}}]}}


def _body(query: Json, filters: Filters, size: int) -> dict[str, object]:
    return {
        "query": {"bool": {"must": query, "filter": conditions(filters)}},
        # The sort values are the hit, so no row need be fetched.
        "sort": ["_score", "passage", "id"],
        "size": size,
        "stored_fields": "_none_",
        "track_total_hits": False,
    }


def _build(query: Query, language: str) -> Json | None:
    """None where nothing can match."""
    if isinstance(query, Phrase):
        return _phrase(query.text, language)
    clauses = [
        {"term": {"terms": {"value": term, "boost": float(weight) * _SCALE}}}
        for term, weight in sorted(query.weights.items())
        if weight > 0
    ]
    return {"bool": {"should": clauses}} if clauses else None


def _phrase(text: str, language: str) -> Json | None:
    """The exact words decide the hits, and their stems the order."""
    words, terms = wording(text).strip(), " ".join(analyse(text, language))
    if not words:
        return None
    stems = {"match_phrase": {"terms": {"query": terms, "boost": _SCALE}}}
    must = stems if terms else {"match_all": {}}
    return {"bool": {"must": must, "filter": {"match_phrase": {"words": words}}}}
