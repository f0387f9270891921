"""Ranking passages for every heading of an outline, with the ranker that the settings name."""

from collections.abc import Sequence

from tellings.core.documents import Heading
from tellings.core.filters import Filters
from tellings.models.runtime import Models
from tellings.outline.assignment import Rankings, distinct_headings
from tellings.outline.groups import Grouping
from tellings.outline.rankers import DEPTH, bm25, rerank, rm3, section_path
from tellings.outline.settings import OutlineSettings
from tellings.store.protocol import Hit, Store


def rank_headings(
    store: Store,
    models: Models,
    root: Heading,
    settings: OutlineSettings,
    filters: Filters,
    grouping: Grouping | None,
) -> Rankings:
    """Each group of `grouping` is searched by itself, so every ranking holds the best of each."""
    if settings.ranker == "learned":
        from tellings.outline.learned.ranker import learned

        return learned(store, models, root, settings, filters, grouping)
    scopes = grouping.scopes(filters) if grouping else [filters]
    headings = distinct_headings(root)
    texts = [section_path(heading) for heading in headings]
    limit = max(DEPTH // len(scopes), 5 * settings.per_heading)
    limit = min(limit, max(DEPTH, 2 * settings.per_heading))
    if settings.ranker == "rm3":
        found = rm3(store, texts, limit, scopes, settings)
    elif settings.ranker == "rerank":
        found = _reranked(store, models, texts, limit, scopes, settings)
    else:
        found = bm25(store, texts, limit, scopes)
    rankings = {heading.id: hits for heading, hits in zip(headings, found, strict=True)}
    return _naming_their_heading(store, headings, rankings) if settings.selective else rankings


def _reranked(
    store: Store,
    models: Models,
    texts: Sequence[str],
    limit: int,
    scopes: Sequence[Filters],
    settings: OutlineSettings,
) -> list[list[Hit]]:
    """Each scope's share of the depth is scored again. People are shown nothing below it."""
    merged: list[dict[str, float]] = [{} for _ in texts]
    for number, scope in enumerate(scopes):
        share = max(settings.rerank_depth // len(scopes), settings.per_heading)
        depth = min(share, settings.rerank_depth) if number else settings.rerank_depth
        found = bm25(store, texts, depth if settings.selective else max(limit, depth), [scope])
        for scores, hits in zip(merged, rerank(store, models, texts, found, depth), strict=True):
            scores.update((p, max(s, scores.get(p, 0))) for p, s in hits)
    return [sorted(map(Hit._make, scores.items()), key=lambda hit: -hit.score) for scores in merged]


def _naming_their_heading(
    store: Store, headings: Sequence[Heading], rankings: Rankings
) -> Rankings:
    """Without the passages that match a section's path only by the words above the heading."""
    passages = store.passages(sorted({p for ranking in rankings.values() for p, _ in ranking}))
    words = {key: set(store.analyse(passage.text)) for key, passage in passages.items()}
    kept = {}
    for heading in headings:
        own = set(store.analyse(heading.path[-1]))
        own = own - set(store.analyse(" ".join(heading.path[:-1]))) or own
        kept[heading.id] = [
            hit for hit in rankings[heading.id] if not own.isdisjoint(words.get(hit.passage, ()))
        ]
    return kept
