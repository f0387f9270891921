"""Ranking passages for every heading of an outline, with the ranker that the settings name."""

from collections.abc import Sequence

from tellings.documents import Heading
from tellings.filters import Filters
from tellings.models.runtime import Models
from tellings.outline.assignment import Rankings, distinct_headings
from tellings.outline.rankers import DEPTH, bm25, rerank, rm3, section_path
from tellings.outline.settings import OutlineSettings
from tellings.store.protocol import Store


def rank_headings(
    store: Store,
    models: Models,
    root: Heading,
    settings: OutlineSettings,
    scopes: Sequence[Filters],
) -> Rankings:
    """`scopes` holds the question's filters, then any narrower ones that need their own hits."""
    headings = distinct_headings(root)
    texts = [section_path(heading) for heading in headings]
    limit = max(DEPTH // len(scopes), 5 * settings.per_heading)
    limit = min(limit, max(DEPTH, 2 * settings.per_heading))
    if settings.ranker == "rm3":
        found = rm3(store, texts, limit, scopes, settings)
    elif settings.ranker == "rerank":
        found = bm25(store, texts, max(limit, settings.rerank_depth), scopes)
        found = rerank(store, models, texts, found, settings.rerank_depth)
    else:
        found = bm25(store, texts, limit, scopes)
    rankings = {heading.id: hits for heading, hits in zip(headings, found, strict=True)}
    return _naming_their_heading(store, headings, rankings) if settings.selective else rankings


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
