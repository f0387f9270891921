"""Features that tell which heading a passage belongs under, each relative to the other headings."""

import numpy as np

from tellings.models.arrays import softmax, unit
from tellings.outline.learned.candidates import CandidatePool
from tellings.outline.learned.priors import centred, heading_inputs
from tellings.outline.learned.shortlist import EncodedShortlist
from tellings.outline.learned.years import year_features

_OPENING_TERMS = 12


def pair_features(
    pool: CandidatePool, shortlist: EncodedShortlist, belief: np.ndarray, prior: np.ndarray
) -> np.ndarray:
    """Passages by headings by features."""
    bags, wording = pool.bags.only(shortlist.rows), pool.wording
    weights = (belief + 1e-6) / (belief + 1e-6).sum()
    vectors, apart = shortlist.passages, centred(shortlist.passages, belief)
    expected = heading_inputs(pool, shortlist) @ prior
    local = bags.reweighted(belief)
    matches = [
        np.log1p(bags.bm25(wording.own) / bags.rarest),
        bags.coverage(wording.own),
        np.log1p(local.bm25(wording.own)),
        np.log1p(local.opening(_OPENING_TERMS).bm25(wording.own)),
        vectors @ shortlist.headings.T,
        vectors @ shortlist.paths.T,
        vectors @ shortlist.below_title.T,
        apart @ unit(shortlist.paths - shortlist.paths.mean(axis=0)).T,
        apart @ expected.T,
    ]
    columns = []
    for match in matches:
        lift = match - weights @ match
        believed = lift - (1 - belief[:, None]) * lift.std()
        columns += [match, lift, lift - best_rival(lift), lift - believed.max(axis=0)]

    child_of = np.eye(len(wording.parents))[wording.parents]
    child_of[0] = 0
    for match in (matches[2], matches[7], matches[8]):
        lift = match - weights @ match
        columns += [lift[:, wording.parents] * (np.array(wording.parents) > 0)]
        columns += [_best_child(lift, wording.parents)]

    texts = [pool.passages[row].text for row in shortlist.rows]
    fit, lateness = year_features(texts, [heading.path for heading in pool.headings], belief)
    place = bags.phrase(wording.name)
    position = np.linspace(-1, 1, len(child_of))
    is_title = np.arange(len(child_of)) == 0
    siblings = child_of @ child_of.T
    among_siblings = (np.tril(siblings, -1) - np.triu(siblings, 1)).sum(axis=1)
    among_siblings /= np.maximum(siblings.sum(axis=1), 1)
    phrases = np.column_stack([bags.phrase(terms) >= 0 for terms in wording.heading])
    columns += [
        phrases * np.log([max(len(terms), 1) for terms in wording.heading]),
        bags.coverage(wording.above),
        fit,
        np.outer(lateness, position * ~is_title),
        np.outer(lateness, among_siblings),
        np.outer(place == 0, is_title),
        np.outer(np.where(place >= 0, 1 / (1 + np.abs(place)), 0), is_title),
        np.outer(place >= 0, is_title),
        belief[:, None],
        is_title,
        position,
        child_of.any(axis=0) * ~is_title,
        np.array(wording.parents) > 0,
        np.log1p([len(terms) for terms in wording.own]),
        np.log1p(bags.queries(wording.own).sum(axis=0) / bags.rarest),
        np.linalg.norm(expected, axis=1),
        shortlist.headings @ shortlist.headings[0],
        np.log((belief.sum() + 1) / len(child_of)),
    ]
    return _stacked(columns)


def company_features(
    pool: CandidatePool,
    shortlist: EncodedShortlist,
    belief: np.ndarray,
    logits: np.ndarray,
    copy_cosine: float = 2,
) -> np.ndarray:
    """A second look, given a first guess: like passages go together, and every heading has some.

    Passages nearer to each other than `copy_cosine` do not vouch for each other.
    """
    shares = softmax(logits)
    placed = shares * belief[:, None]
    apart = centred(shortlist.passages, belief)
    in_meaning = apart @ apart.T
    np.fill_diagonal(in_meaning, 0)
    in_words = pool.bags.only(shortlist.rows).reweighted(belief).likeness(np.arange(len(belief)))
    others = placed.sum(axis=0) - placed
    columns = [np.log(shares + 1e-4), shares, np.log(others + 0.1)]
    columns += [placed - best_rival(placed.T).T, placed / (placed.sum(axis=0) + 1e-3)]
    distinct = shortlist.passages @ shortlist.passages.T < copy_cosine
    for likeness in (in_meaning * distinct, 4 * in_words * distinct):
        close = likeness.clip(0) ** 2
        pull = likeness @ placed / (others + 0.5)
        voted = close @ placed / ((close @ belief)[:, None] + 0.05)
        columns += [pull, pull - best_rival(pull), voted, np.log1p(close @ placed)]
        columns += [_beside(voted)]
    return _stacked([*columns, _beside(shares)])


def best_rival(scores: np.ndarray) -> np.ndarray:
    """For each entry, the greatest of the others in its row."""
    if scores.shape[1] < 2:
        return scores
    second, first = np.partition(scores, -2, axis=1)[:, -2:].T
    return np.asarray(np.where(scores == first[:, None], second[:, None], first[:, None]))


def _best_child(scores: np.ndarray, parents: list[int]) -> np.ndarray:
    best = np.zeros_like(scores)
    for child, parent in enumerate(parents):
        if parent:
            best[:, parent] = np.maximum(best[:, parent], scores[:, child])
    return best


def _beside(scores: np.ndarray) -> np.ndarray:
    """The sum for the headings just before and after each."""
    padded = np.pad(scores, ((0, 0), (1, 1)))
    return np.asarray(padded[:, :-2] + padded[:, 2:])


def _stacked(columns: list[np.ndarray]) -> np.ndarray:
    return np.asarray(np.stack(np.broadcast_arrays(*columns), axis=-1, dtype=np.float32))
