"""Search for people: the best passages as quotes, with wire copies folded into one."""

from collections.abc import Sequence

from tellings.core.documents import Passage
from tellings.core.edits import NO_EDITS, Edits
from tellings.core.filters import NO_FILTERS, Filters
from tellings.core.results import Copy, Quote
from tellings.retrieval.queries import typed_query
from tellings.retrieval.quotes import quote_passage
from tellings.store.protocol import Query, Store
from tellings.text.copies import group_copies

_SPARE_HITS = 50
_COPIES_SOUGHT = 10_000  # how far past `limit` the ranking is followed to get beyond copies


def search(
    store: Store,
    query: str,
    *,
    limit: int = 10,
    phrase: bool = False,
    filters: Filters = NO_FILTERS,
    edits: Edits = NO_EDITS,
) -> tuple[Quote, ...]:
    """Pinned quotes come first, and count towards the limit."""
    built = typed_query(store, query, phrase=phrase)
    pinned = [pin.quote for pin in edits.pins]
    edited = [quote.text for quote in (*pinned, *edits.drops)]
    with store.snapshot():
        groups, scores = _best_groups(store, built, limit - len(pinned), filters, edited)
    quotes = [
        quote_passage(group[0], store.language, copies=_copies(group), score=scores[group[0].id])
        for group in groups
    ]
    return (*pinned, *quotes)


def _best_groups(
    store: Store, query: Query, wanted: int, filters: Filters, edited: Sequence[str]
) -> tuple[list[list[Passage]], dict[str, float]]:
    if wanted <= 0:
        return [], {}
    depth = 2 * wanted + len(edited) + _SPARE_HITS
    while True:
        (hits,) = store.search([query], depth, filters)
        scores = dict(hits)
        found = store.passages(list(scores))
        groups = _fold([found[id_] for id_ in scores if id_ in found], edited)[:wanted]
        exhausted = len(hits) < depth or depth > wanted + _COPIES_SOUGHT
        if exhausted or (len(groups) == wanted and _has_all_copies(groups[-1], hits)):
            return groups, scores
        depth *= 4


def _has_all_copies(group: Sequence[Passage], hits: Sequence[tuple[str, float]]) -> bool:
    """Whether the ranking runs on far enough past the last quote to hold all its copies."""
    last = max(rank for rank, (id_, _) in enumerate(hits) if id_ == group[-1].id)
    return hits[-1][1] < hits[last][1] and last + _SPARE_HITS // 2 < len(hits)


def _fold(passages: Sequence[Passage], edited: Sequence[str]) -> list[list[Passage]]:
    """Groups of copies, best first, less those that an editor has pinned or dropped."""
    groups = group_copies([*edited, *(passage.text for passage in passages)])
    start = len(edited)
    return [[passages[i - start] for i in group] for group in groups if group[0] >= start]


def _copies(group: Sequence[Passage]) -> list[Copy]:
    documents = {passage.document.id: passage.document for passage in group}
    return [Copy(document.source, id_) for id_, document in documents.items()][1:]
