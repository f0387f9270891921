"""Running queries on the tantivy index, and naming the hits from SQLite."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from operator import itemgetter

import tantivy

from tellings.core.filters import Filters
from tellings.store.analysis import wording
from tellings.store.local.checked_rows import LISTED, count_passages, read_names, select_rows
from tellings.store.local.database import Damage
from tellings.store.local.index import PASSAGE_BITS
from tellings.store.local.queries import admitted, build
from tellings.store.local.settings import Totals
from tellings.store.local.term_statistics import TermStatistics
from tellings.store.lookup import taken_ids
from tellings.store.protocol import Hit, Phrase, Query

_INDEX_MASK = (1 << PASSAGE_BITS) - 1
_STEPS = 10_000  # Scores keep four decimals.
_SPARE_HITS = 20
_HITS_AT_ONCE = 250_000
_LONGEST_PAGE = 10_000  # A tie among more passages than this is cut in the index's order.

_Page = list[tuple[float, int]]  # scores and keys, best first
_Names = dict[int, str]  # passage ids by key
_hit = partial(tuple.__new__, Hit)  # A third of the time of Hit._make


class Searching:
    """One moment's view of the index. Hits whose documents have since gone are passed over."""

    def __init__(
        self,
        searcher: tantivy.Searcher,
        connection: sqlite3.Connection,
        language: str,
        totals: Totals,
        *,
        current: bool,
    ) -> None:
        self.searcher, self._db, self._language = searcher, connection, language
        self._totals, self.current = totals, current
        self.statistics = TermStatistics(searcher, totals)
        self.named: set[str] = set()  # the documents that hits were in, which must be there

    def search(self, queries: Sequence[Query], limit: int, filters: Filters) -> list[list[Hit]]:
        """Each query's best passages. Equal scores go in order of id."""
        if limit <= 0:
            return [[] for _ in queries]
        size, rankings = limit + _SPARE_HITS, []
        step = max(_HITS_AT_ONCE // size, 1)
        for start in range(0, len(queries), step):
            some = queries[start : start + step]
            built = (build(q, filters, self._language, self.statistics.correction) for q in some)
            ranked = [self._pages(query, size) for query in built]
            with ThreadPoolExecutor(os.cpu_count()) as pool:  # Tantivy releases the GIL.
                firsts = list(pool.map(next, ranked))
            names = self._names(firsts)
            for query, first, rest in zip(some, firsts, ranked, strict=True):
                rankings.append(self._best(query, chain([first], rest), limit, names))
        return rankings

    def ids(self, filters: Filters) -> list[str]:
        """The documents that the filters admit, in order."""
        pages = self._pages(admitted(filters), self.searcher.num_docs + 1)
        documents = self._documents(key for page in pages for _, key in page)
        return sorted(id_ for id_, _ in documents.values())

    def total_terms(self) -> int:
        rows = select_rows(self._db, "documents", "ORDER BY 1")
        texts = (row.checked(self._totals).text for row in rows)
        return self.statistics.total_terms(texts, self._language)

    def _pages(self, query: tantivy.Query, size: int) -> Iterator[_Page]:
        """Ever larger stretches of the ranking, until it ends. Only the first can be empty."""
        seen: set[int] = set()
        while True:
            size = min(size, self.searcher.num_docs + 1)
            hits = self.searcher.search(query, size, count=False).hits
            keys = self.searcher.fast_field_values("key", [address for _, address in hits])
            page = [
                (round(score * _STEPS) / _STEPS, key)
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
            found |= {names[key]: score for score, key in kept if key in names}
            if len(found) >= limit:
                cut = list(found.values())[limit - 1]
                if page[-1][0] < cut or len(found) >= limit + _LONGEST_PAGE:
                    break
        ranked = sorted(sorted(found.items(), key=itemgetter(0)), key=itemgetter(1), reverse=True)
        return list(map(_hit, ranked[:limit]))

    def _names(self, pages: Iterable[_Page]) -> _Names:
        keys = {key for page in pages for _, key in page}
        documents = self._documents(keys)
        lone = (id_ for id_, passages in documents.values() if passages == 1)
        taken = taken_ids(lone, partial(count_passages, self._db, self._totals))
        names = {}
        for key in keys:
            if document := documents.get(key >> PASSAGE_BITS):
                id_, passages = document
                numbered = passages > 1 or id_ in taken
                names[key] = f"{id_}#{(key & _INDEX_MASK) + 1}" if numbered else id_
        return names

    def _documents(self, keys: Iterable[int]) -> dict[int, tuple[str, int]]:
        numbers = _numbers(keys)
        names = read_names(self._db, self._totals, f"WHERE number IN {LISTED}", json.dumps(numbers))
        self._require(numbers, names)
        self.named.update(id_ for id_, _ in names.values())
        return names

    def _require(self, numbers: Iterable[int], found: Iterable[int]) -> None:
        """Where it is known which documents have gone, any other that is missing was lost."""
        known = self.current and self._totals.removed == self._totals.discounted
        if known and set(numbers).difference(found, self._totals.discounted_documents):
            raise Damage("a document that its search index names is lost")

    def _holding(self, page: _Page, phrase: Phrase) -> _Page:
        numbers, clause = _numbers(key for _, key in page), f"WHERE stored.number IN {LISTED}"
        rows = select_rows(self._db, "documents", clause, json.dumps(numbers))
        documents = {row.number: row.checked(self._totals).document() for row in rows}
        self._require(numbers, documents)
        words = wording(phrase.text)
        return [
            (score, key)
            for score, key in page
            if (document := documents.get(key >> PASSAGE_BITS))
            and words in wording(document.passage(key & _INDEX_MASK).text)
        ]


def _numbers(keys: Iterable[int]) -> list[int]:
    return sorted({key >> PASSAGE_BITS for key in keys})
