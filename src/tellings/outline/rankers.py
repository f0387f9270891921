"""The three rankers of Shahshahani, Kamps and Marx (2019), section 3.1, on section-path queries."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from tellings.core.documents import Heading
from tellings.core.filters import Filters
from tellings.models.runtime import Models
from tellings.outline.settings import OutlineSettings
from tellings.store.analysis import indexed_text
from tellings.store.protocol import Hit, Store, Terms

DEPTH = 100


def section_path(heading: Heading) -> str:
    """The query for a heading: the title, the headings above it, and itself."""
    return " ".join(heading.path)


def search_scopes(
    store: Store, queries: Sequence[Mapping[str, float]], limit: int, scopes: Sequence[Filters]
) -> list[list[Hit]]:
    """Each query's best `limit` passages within every scope, merged. One call a scope."""
    asked = [i for i, query in enumerate(queries) if query]
    merged: list[dict[str, Hit]] = [{} for _ in queries]
    for scope in scopes if asked else ():
        answers = store.search([Terms(queries[i]) for i in asked], limit, scope)
        for i, hits in zip(asked, answers, strict=True):
            merged[i].update((hit.passage, hit) for hit in hits)
    return [sorted(found.values(), key=lambda hit: -hit.score) for found in merged]


def bm25(
    store: Store, texts: Sequence[str], limit: int, scopes: Sequence[Filters]
) -> list[list[Hit]]:
    return search_scopes(store, [Counter(store.analyse(text)) for text in texts], limit, scopes)


def rm3(
    store: Store,
    texts: Sequence[str],
    limit: int,
    scopes: Sequence[Filters],
    settings: OutlineSettings,
) -> list[list[Hit]]:
    """Each query is expanded from its BM25 ranking in the widest scope, and scored by likelihood.

    A store searches by BM25 only, so that chooses which passages the language model scores.
    """
    queries = [Counter(store.analyse(text)) for text in texts]
    first = search_scopes(store, queries, settings.feedback_passages, scopes[:1])
    bags = _bags(store, first)
    terms = sorted({term for bag in (*bags.values(), *queries) for term in bag})
    size = max(store.counts().terms, 1)
    # A store counts the passages that hold a term, which in texts so short is near its frequency.
    collection = {t: n / size for t, n in zip(terms, store.frequencies(terms), strict=True)}
    mu, expanded = settings.dirichlet_mu, []
    for query, hits in zip(queries, first, strict=True):
        feedback = [bags[hit.passage] for hit in hits if hit.passage in bags]
        model = relevance_model(query, feedback, collection, mu)
        expanded.append(interpolate(query, model, settings.feedback_terms, settings.query_weight))

    second = search_scopes(store, expanded, limit, scopes)
    bags = _bags(store, second)
    rankings = []
    for mixed, hits in zip(expanded, second, strict=True):
        scored = (Hit(p, dirichlet(mixed, bags[p], collection, mu)) for p, _ in hits if p in bags)
        rankings.append(sorted(scored, key=lambda hit: -hit.score))
    return rankings


def _bags(store: Store, rankings: Sequence[Sequence[Hit]]) -> dict[str, Counter[str]]:
    passages = store.passages(sorted({hit.passage for hits in rankings for hit in hits}))
    return {key: Counter(store.analyse(indexed_text(p))) for key, p in passages.items()}


def dirichlet(
    query: Mapping[str, float], passage: Counter[str], collection: Mapping[str, float], mu: float
) -> float:
    """Σ_w P(w|q) log(P(w|d) / P(w|C)), where P(w|d) = (tf + μ P(w|C)) / (|d| + μ).

    Dividing by P(w|C) changes no ranking, and makes two headings' scores comparable.
    """
    length = passage.total() + mu
    return sum(
        weight * math.log((passage[term] / collection[term] + mu) / length)
        for term, weight in query.items()
        if collection[term] > 0
    )


def relevance_model(
    query: Counter[str],
    feedback: Sequence[Counter[str]],
    collection: Mapping[str, float],
    mu: float,
) -> dict[str, float]:
    """RM1: P(w|R) = Σ_d P(w|d) P(d|q), with P(w|d) smoothed as in `dirichlet`."""
    lengths = [bag.total() + mu for bag in feedback]
    likelihoods = [dirichlet(query, bag, collection, mu) for bag in feedback]
    best = max(likelihoods, default=0.0)
    odds = [math.exp(likelihood - best) for likelihood in likelihoods]
    weights = [odd / sum(odds) / length for odd, length in zip(odds, lengths, strict=True)]
    smoothing = mu * sum(weights)
    model: dict[str, float] = {}
    for bag, weight in zip(feedback, weights, strict=True):
        for term, n in bag.items():
            model[term] = model.get(term, smoothing * collection[term]) + weight * n
    return model


def interpolate(
    query: Counter[str], model: Mapping[str, float], terms: int, query_weight: float
) -> dict[str, float]:
    """RM3: λ P(w|q) + (1 − λ) P(w|R), over the query and the model's likeliest terms."""
    kept = sorted(model, key=lambda term: (-model[term], term))[:terms]
    mass = sum(model[term] for term in kept)
    mixed = {term: query_weight * n / query.total() for term, n in query.items()}
    for term in kept:
        mixed[term] = mixed.get(term, 0.0) + (1 - query_weight) * model[term] / mass
    return {term: weight for term, weight in mixed.items() if weight > 0}


def rerank(
    store: Store,
    models: Models,
    texts: Sequence[str],
    rankings: Sequence[Sequence[Hit]],
    depth: int,
) -> list[list[Hit]]:
    """The top `depth` of each ranking, scored by the cross-encoder as a probability.

    The rest follow in their old order, as does any passage that the store does not hold.
    """
    passages = store.passages(sorted({hit.passage for hits in rankings for hit in hits[:depth]}))
    tops = [[hit.passage for hit in hits[:depth] if hit.passage in passages] for hits in rankings]
    pairs = [(text, passages[p].text) for text, top in zip(texts, tops, strict=True) for p in top]
    logits = iter(models.rerank(pairs).tolist() if pairs else ())
    reranked = []
    for top, hits in zip(tops, rankings, strict=True):
        scores = {passage: 1 / (1 + math.exp(-next(logits))) for passage in top}
        floor = min(scores.values(), default=1.0)
        rest = [hit.passage for hit in hits if hit.passage not in scores]
        scores |= {passage: floor / (2 + i) for i, passage in enumerate(rest)}
        reranked.append(sorted(map(Hit._make, scores.items()), key=lambda hit: -hit.score))
    return reranked
