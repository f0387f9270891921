"""Queries and filters as tantivy's own objects, built from terms and never parsed from text."""

from collections.abc import Callable, Mapping

import tantivy
from tantivy import FieldType, Occur

from tellings.core.filters import Filters
from tellings.store.analysis import positioned_terms
from tellings.store.local.index import SCHEMA
from tellings.store.matching import day_number, wanted_tags
from tellings.store.protocol import Phrase, Query

# What to multiply a score by, so that it follows the true frequencies of the terms behind it.
Correction = Callable[[list[str]], float]


def build(query: Query, filters: Filters, language: str, correction: Correction) -> tantivy.Query:
    """The filters add nothing to a score."""
    if isinstance(query, Phrase):
        built = _phrase(query.text, language, correction)
    else:
        built = _any_of({term: w * correction([term]) for term, w in query.weights.items()})
    free = [tantivy.Query.const_score_query(c, 0.0) for c in _conditions(filters)]
    return _all_of([built, *free]) if free else built


def admitted(filters: Filters) -> tantivy.Query:
    return _all_of(_conditions(filters))


def _all_of(queries: list[tantivy.Query]) -> tantivy.Query:
    return tantivy.Query.boolean_query([(Occur.Must, query) for query in queries])


def _phrase(text: str, language: str, correction: Correction) -> tantivy.Query:
    """Candidates only: the index has stems, and no stop words."""
    terms = positioned_terms(text, language)
    if not terms:
        return tantivy.Query.all_query()
    weight = correction([term for _, term in terms])
    if len(terms) == 1:
        return term_query(terms[0][1], weight)
    return _weighted(tantivy.Query.phrase_query(SCHEMA, "text", list(terms)), weight)


def term_query(term: str, weight: float = 1) -> tantivy.Query:
    return _weighted(tantivy.Query.term_query(SCHEMA, "text", term, index_option="freq"), weight)


def _weighted(query: tantivy.Query, weight: float) -> tantivy.Query:
    return query if weight == 1 else tantivy.Query.boost_query(query, weight)


def _any_of(weights: Mapping[str, float]) -> tantivy.Query:
    queries = [term_query(term, weight) for term, weight in sorted(weights.items()) if weight > 0]
    return tantivy.Query.boolean_query([(Occur.Should, query) for query in queries])


def _conditions(filters: Filters) -> list[tantivy.Query]:
    conditions = [tantivy.Query.term_set_query(SCHEMA, "tags", t) for t in wanted_tags(filters)]
    if filters.since:
        conditions.append(_days("last_day", day_number(filters.since), 99_999_999))
    if filters.until:
        conditions.append(_days("first_day", 0, day_number(filters.until)))
    return conditions


def _days(field: str, least: int, most: int) -> tantivy.Query:
    return tantivy.Query.range_query(SCHEMA, field, FieldType.Unsigned, least, most)
