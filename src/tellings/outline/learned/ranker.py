"""P(passage under heading) = P(it belongs in the outline) × P(this heading | it belongs)."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit, softmax

from tellings.core.documents import Heading
from tellings.core.filters import Filters
from tellings.models.runtime import Models
from tellings.outline.assignment import Rankings, distinct_headings
from tellings.outline.groups import Grouping
from tellings.outline.learned.candidates import CandidatePool, first_belief, gather_pool
from tellings.outline.learned.lexical import support_features, word_features
from tellings.outline.learned.pairs import company_features, pair_features
from tellings.outline.learned.semantic import meaning_features
from tellings.outline.learned.shortlist import (
    choose_rows,
    encode_shortlist,
    lexical_scores,
)
from tellings.outline.learned.usefulness import Ranked, read_for_headings, usefulness
from tellings.outline.learned.weights import (
    Weights,
    load_weights,
    shipped_usefulness,
    shipped_weights,
)
from tellings.outline.settings import OutlineSettings
from tellings.store.protocol import Hit, Store

# A larger outline is ranked in parts, which keeps time and memory linear in its size.
MAX_HEADINGS = 60
# What a passage that was never encoded can score at most.
_UNREAD = 1e-3
# In a report a passage and its reprint count as one, so neither is evidence for the other.
_COPY_COSINE = 0.8


def learned(
    store: Store,
    models: Models,
    root: Heading,
    settings: OutlineSettings,
    filters: Filters,
    grouping: Grouping | None,
) -> Rankings:
    weights = load_weights(settings.weights) if settings.weights else shipped_weights()
    models.uses("outline", weights.version)
    scopes = grouping.scopes(filters) if grouping else [filters]
    rankings: Rankings = {}
    for part in parts_of(root):
        pool = gather_pool(store, part, scopes, settings.per_heading)
        if not pool.passages:
            continue
        values = np.array(grouping.values_of(pool.passages) if grouping else [])
        groups = [np.flatnonzero(values == value) for value in sorted(set(values)) if grouping]
        if settings.selective:
            ranked = rank_for_reading(models, weights, pool, groups)
            read = read_for_headings(models, ranked, settings.per_heading, groups)
            scores = usefulness(weights.useful or shipped_usefulness(), pool, read)
        else:
            scores = score_pool(models, weights, pool, groups)
        depth = max(400, 2 * settings.per_heading) + 8 * len(groups)
        for heading, column in zip(pool.headings, scores.T, strict=True):
            best = [row for row in np.argsort(-column, kind="stable")[:depth] if column[row] > 0]
            hits = [Hit(pool.passages[row].id, float(column[row])) for row in best]
            rankings.setdefault(heading.id, hits)
    return {heading.id: rankings.get(heading.id, []) for heading in root.walk()}


def score_pool(
    models: Models, weights: Weights, pool: CandidatePool, groups: Sequence[np.ndarray] = ()
) -> np.ndarray:
    """Passages by headings, for a full ranking."""
    belief, ranked = _rank(models, weights, pool, groups, copy_cosine=2)
    rows = ranked.shortlist.rows
    scores = np.asarray(_UNREAD * lexical_scores(pool, belief))
    scores[rows] = np.maximum(scores[rows], ranked.chances)
    return scores


def rank_for_reading(
    models: Models, weights: Weights, pool: CandidatePool, groups: Sequence[np.ndarray] = ()
) -> Ranked:
    return _rank(models, weights, pool, groups, _COPY_COSINE)[1]


def _rank(
    models: Models,
    weights: Weights,
    pool: CandidatePool,
    groups: Sequence[np.ndarray],
    copy_cosine: float,
) -> tuple[np.ndarray, Ranked]:
    """The whole pool's chances of belonging, by words alone, and the ranked shortlist."""
    features, belief = believe_by_words(weights, pool)
    rows = choose_rows(pool, belief, groups)
    shortlist = encode_shortlist(models, pool, rows)
    features = np.hstack([features[rows], meaning_features(shortlist, belief[rows])])
    belongs = expit(weights.meaning(features))

    features = pair_features(pool, shortlist, belongs, weights.prior)
    company = company_features(pool, shortlist, belongs, weights.heading(features), copy_cosine)
    logits = weights.heading_again(np.concatenate([features, company], axis=-1))
    return belief, Ranked(pool, shortlist, belongs, belongs[:, None] * softmax(logits, axis=1))


def believe_by_words(weights: Weights, pool: CandidatePool) -> tuple[np.ndarray, np.ndarray]:
    """Each passage's lexical features, and from them its chance of belonging in the outline."""
    fixed, belief = word_features(pool), first_belief(pool)
    for network in (weights.words, weights.words_again):
        features = np.hstack([fixed, support_features(pool, belief)])
        belief = expit(network(features))
    return features, belief


def parts_of(root: Heading) -> list[Heading]:
    """The outline in runs of at most `MAX_HEADINGS`, each with the headings above it."""
    headings = distinct_headings(root)
    size = -(-len(headings) // -(-len(headings) // MAX_HEADINGS))

    def pruned(heading: Heading, wanted: set[str]) -> Heading:
        children = (pruned(child, wanted) for child in heading.children)
        return replace(heading, children=tuple(c for c in children if c.children or c.id in wanted))

    runs = (headings[start : start + size] for start in range(0, len(headings), size))
    return [pruned(root, {heading.id for heading in run}) for run in runs]
