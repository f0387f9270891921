"""Running queries on the tantivy index, and naming the hits from SQLite."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import tantivy

from tellings.core.filters import Filters
from tellings.store.analysis import analyse, wording
from tellings.store.document_rows import to_document
from tellings.store.local.index import PASSAGE_BITS
from tellings.store.local.queries import admitted, build, term_query
from tellings.store.protocol import Hit, Phrase, Query

_INDEX_MASK = (1 << PASSAGE_BITS) - 1
_DECIMALS = 4
_SPARE_HITS = 20
_HITS_AT_ONCE = 250_000
_LONGEST_PAGE = 10_000  # A tie among more passages than this is cut in the index's order.
_NUMBERED = "FROM json_each(?) CROSS JOIN documents ON number = value"

_Page = list[tuple[float, int]]  # scores and keys, best first
_Names = dict[int, tuple[str, int]]  # each document's id and passage count, by its number


class Searching:
    """One moment's view of the index. Hits whose documents have since gone are passed over."""

    def __init__(
        self, searcher: tantivy.Searcher, connection: sqlite3.Connection, language: str
    ) -> None:
        self.searcher, self._db, self._language = searcher, connection, language

    def search(self, queries: Sequence[Query], limit: int, filters: Filters) -> list[list[Hit]]:
        """Each query's best passages. Equal scores go in order of id."""
        if limit <= 0:
            return [[] for _ in queries]
        size, rankings = limit + _SPARE_HITS, []
        step = max(_HITS_AT_ONCE // size, 1)
        for start in range(0, len(queries), step):
            some = queries[start : start + step]
            ranked = [self._pages(build(q, filters, self._language), size) for q in some]
            with ThreadPoolExecutor(os.cpu_count()) as pool:  # Tantivy releases the GIL.
                firsts = list(pool.map(next, ranked))
            names = self._names(firsts)
            for query, first, rest in zip(some, firsts, ranked, strict=True):
                rankings.append(self._best(query, chain([first], rest), limit, names))
        return rankings

    def numbers(self, filters: Filters) -> list[int]:
        """The documents that the filters admit."""
        query = admitted(filters)
        return _numbers(self._pages(query, self.searcher.num_docs + 1))

    def total_terms(self) -> int:
        """Tantivy tells its mean passage length only when it explains a score."""
        if not self.searcher.num_docs:
            return 0
        for (text,) in self._db.execute("SELECT text FROM documents ORDER BY number"):
            for query in map(term_query, analyse(text, self._language)):
                for _, address in self.searcher.search(query, 1, count=False).hits:
                    explanation = json.loads(query.explain(self.searcher, address).to_json())
                    return round(next(_mean_lengths(explanation)) * self.searcher.num_docs)
        return 0

    def _pages(self, query: tantivy.Query, size: int) -> Iterator[_Page]:
        """Ever larger stretches of the ranking, until it ends. Only the first can be empty."""
        seen: set[int] = set()
        while True:
            size = min(size, self.searcher.num_docs + 1)
            hits = self.searcher.search(query, size, count=False).hits
            keys = self.searcher.fast_field_values("key", [address for _, address in hits])
            page = [
                (round(score, _DECIMALS), key)
                for (score, _), key in zip(hits, keys, strict=True)
                if key not in seen and isinstance(key, int)
            ]
            more = len(hits) == size
            del hits, keys  # Thousands of these generators wait at once.
            for start in range(0, len(page) if seen else len(page) or 1, _LONGEST_PAGE):
                yield page[start : start + _LONGEST_PAGE]
            if not more:
                return
            seen.update(key for _, key in page)
            size *= 4

    def _best(self, query: Query, pages: Iterable[_Page], limit: int, names: _Names) -> list[Hit]:
        """Reads on until no later hit can tie with the last one kept."""
        found: dict[str, float] = {}
        for turn, page in enumerate(pages):
            kept = self._holding(page, query) if isinstance(query, Phrase) else page
            names = self._names([kept]) if turn else names
            for score, key in kept:
                id_, passages = names.get(key >> PASSAGE_BITS, ("", 0))
                if passages:
                    id_ = id_ if passages == 1 else f"{id_}#{(key & _INDEX_MASK) + 1}"
                    found.setdefault(id_, score)
            if len(found) >= limit:
                cut = list(found.values())[limit - 1]
                if page[-1][0] < cut or len(found) >= limit + _LONGEST_PAGE:
                    break
        ranked = sorted([(-score, id_) for id_, score in found.items()])
        return [Hit(id_, -score) for score, id_ in ranked[:limit]]

    def _names(self, pages: Iterable[_Page]) -> _Names:
        query = f"SELECT number, documents.id, passages {_NUMBERED}"
        rows = self._db.execute(query, [json.dumps(_numbers(pages))])
        return {number: (id_, passages) for number, id_, passages in rows}

    def _holding(self, page: _Page, phrase: Phrase) -> _Page:
        query = f"SELECT number, layout, text {_NUMBERED}"
        rows = self._db.execute(query, [json.dumps(_numbers([page]))])
        documents = {number: to_document("", b"", layout, text) for number, layout, text in rows}
        words = wording(phrase.text)
        return [
            (score, key)
            for score, key in page
            if (document := documents.get(key >> PASSAGE_BITS))
            and words in wording(document.passage(key & _INDEX_MASK).text)
        ]


def _numbers(pages: Iterable[_Page]) -> list[int]:
    return sorted({key >> PASSAGE_BITS for page in pages for _, key in page})


def _mean_lengths(explanation: Mapping[str, object]) -> Iterator[float]:
    value, details = explanation["value"], explanation.get("details")
    if str(explanation["description"]).startswith("avgdl") and isinstance(value, int | float):
        yield value
    for detail in details if isinstance(details, list) else []:
        yield from _mean_lengths(detail)
