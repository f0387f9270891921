"""Running queries on the tantivy index, and naming the hits from SQLite."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

import tantivy
from tantivy import FieldType, Occur

from tellings.filters import Filters
from tellings.store.analysis import analyse, positioned_terms, wording
from tellings.store.local.index import PASSAGE_BITS, SCHEMA
from tellings.store.local.rows import to_document
from tellings.store.matching import day_number, wanted_tags
from tellings.store.protocol import Hit, Phrase, Query

_INDEX_MASK = (1 << PASSAGE_BITS) - 1
_DECIMALS = 4
_SPARE_HITS = 10
_TIES_WEIGHED = 10_000  # A tie among more passages than this is cut in the index's order.
_NUMBERED = "FROM json_each(?) CROSS JOIN documents ON number = value"

_Scored = list[tuple[float, int]]  # scores and keys, best first


class Searching:
    """One moment's view of the index. Hits whose documents have since gone are passed over."""

    def __init__(
        self, searcher: tantivy.Searcher, connection: sqlite3.Connection, language: str
    ) -> None:
        self.searcher, self._db, self._language = searcher, connection, language

    def search(self, query: Query, limit: int, filters: Filters) -> list[Hit]:
        """The best passages. Equal scores go in order of id."""
        phrase = wording(query.text) if isinstance(query, Phrase) else None
        if limit <= 0 or (phrase is not None and not phrase.strip()):
            return []
        built = self._phrase(query.text) if isinstance(query, Phrase) else _any_of(query.weights)
        if conditions := _conditions(filters):
            free = [(Occur.Must, tantivy.Query.const_score_query(c, 0.0)) for c in conditions]
            built = tantivy.Query.boolean_query([(Occur.Must, built), *free])
        found: dict[str, float] = {}
        for scored in self._pages(built, limit + _SPARE_HITS):
            for id_, score in self._named(self._holding(scored, phrase) if phrase else scored):
                found.setdefault(id_, score)
            if len(found) >= limit:
                cut = sorted(found.values(), reverse=True)[limit - 1]
                if scored[-1][0] < cut or len(found) >= limit + _TIES_WEIGHED:
                    break
        ranked = sorted(found.items(), key=lambda hit: (-hit[1], hit[0]))
        return list(map(Hit._make, ranked[:limit]))

    def keys(self, filters: Filters) -> list[int]:
        """The numbers of the documents that the filters admit."""
        query = tantivy.Query.boolean_query([(Occur.Must, c) for c in _conditions(filters)])
        scored = chain.from_iterable(self._pages(query, 10_000))
        return sorted({key >> PASSAGE_BITS for _, key in scored})

    def total_terms(self) -> int:
        """Tantivy tells its mean passage length only when it explains a score."""
        for (text,) in self._db.execute("SELECT text FROM documents ORDER BY number"):
            for term in analyse(text, self._language):
                query = _term(term)
                for _, address in self.searcher.search(query, 1, count=False).hits:
                    explanation = json.loads(query.explain(self.searcher, address).to_json())
                    return round(next(_mean_lengths(explanation)) * self.searcher.num_docs)
            if not self.searcher.num_docs:
                break
        return 0

    def _phrase(self, text: str) -> tantivy.Query:
        """Candidates only: the index has stems, and no stop words."""
        terms = positioned_terms(text, self._language)
        if len(terms) > 1:
            return tantivy.Query.phrase_query(SCHEMA, "text", list(terms))
        return _term(terms[0][1]) if terms else tantivy.Query.all_query()

    def _pages(self, query: tantivy.Query, size: int) -> Iterator[_Scored]:
        """Ever larger stretches of the ranking, until it ends."""
        seen: set[int] = set()
        while True:
            size = min(size, self.searcher.num_docs + 1)
            hits = self.searcher.search(query, size, count=False).hits
            keys = self.searcher.fast_field_values("key", [address for _, address in hits])
            scored = [
                (round(score, _DECIMALS), key)
                for (score, _), key in zip(hits, keys, strict=True)
                if key not in seen and isinstance(key, int)
            ]
            for start in range(0, len(scored), _TIES_WEIGHED):
                yield scored[start : start + _TIES_WEIGHED]
            if len(hits) < size:
                return
            seen.update(key for _, key in scored)
            size *= 4

    def _named(self, scored: _Scored) -> Iterator[tuple[str, float]]:
        rows = self._db.execute(
            f"SELECT number, documents.id, passages {_NUMBERED}", _numbers(scored)
        )
        names = {row[0]: row for row in rows}
        for score, key in scored:
            if row := names.get(key >> PASSAGE_BITS):
                yield row[1] if row[2] == 1 else f"{row[1]}#{(key & _INDEX_MASK) + 1}", score

    def _holding(self, scored: _Scored, phrase: str) -> _Scored:
        rows = self._db.execute(f"SELECT number, layout, text {_NUMBERED}", _numbers(scored))
        documents = {number: to_document("", b"", layout, text) for number, layout, text in rows}
        return [
            (score, key)
            for score, key in scored
            if (document := documents.get(key >> PASSAGE_BITS))
            and phrase in wording(document.passage(key & _INDEX_MASK).text)
        ]


def _numbers(scored: _Scored) -> Sequence[str]:
    return [json.dumps(list({key >> PASSAGE_BITS for _, key in scored}))]


def _term(term: str) -> tantivy.Query:
    return tantivy.Query.term_query(SCHEMA, "text", term, index_option="freq")


def _any_of(weights: Mapping[str, float]) -> tantivy.Query:
    clauses = [
        (
            Occur.Should,
            _term(term) if weight == 1 else tantivy.Query.boost_query(_term(term), weight),
        )
        for term, weight in sorted(weights.items())
        if weight > 0
    ]
    return tantivy.Query.boolean_query(clauses)


def _conditions(filters: Filters) -> list[tantivy.Query]:
    conditions = [tantivy.Query.term_set_query(SCHEMA, "tags", t) for t in wanted_tags(filters)]
    if filters.since:
        conditions.append(_days("last_day", day_number(filters.since), 99_999_999))
    if filters.until:
        conditions.append(_days("first_day", 0, day_number(filters.until)))
    return conditions


def _days(field: str, least: int, most: int) -> tantivy.Query:
    return tantivy.Query.range_query(SCHEMA, field, FieldType.Unsigned, least, most)


def _mean_lengths(explanation: Mapping[str, object]) -> Iterator[float]:
    value, details = explanation["value"], explanation.get("details")
    if str(explanation["description"]).startswith("avgdl") and isinstance(value, int | float):
        yield value
    for detail in details if isinstance(details, list) else []:
        yield from _mean_lengths(detail)
