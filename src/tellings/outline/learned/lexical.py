"""Features that tell, from words alone, whether a passage belongs anywhere in the outline.

None of them reads a passage's length, source, links or white space.
"""

import numpy as np

from tellings.outline.learned.candidates import CandidatePool, title_belief

_WITNESSES = 120


def word_features(pool: CandidatePool) -> np.ndarray:
    """Passages by features: matches with the title and the headings, and how telling those are."""
    bags, wording = pool.bags, pool.wording
    title, name = wording.title, wording.name
    rarest = sorted(title, key=lambda term: -bags.idf[bags.column[term]])[:1]
    every_heading = [term for terms in wording.own for term in terms]
    to_title, to_name, to_headings = bags.bm25([title, name, every_heading]).T
    covered = bags.coverage([title, name, rarest, name[:1], name[-1:]])
    place = bags.phrase(name)
    named = np.maximum(covered[:, 0], pool.context)

    own = bags.bm25(wording.own) / bags.rarest
    own_covered = bags.coverage(wording.own)
    path = relative(bags.bm25(wording.paths))
    below = relative(bags.bm25(wording.below_title))
    strength = bags.queries([title, *wording.own]).sum(axis=0) / bags.rarest
    # Whether the title picks out a subject whose passages go on to treat the headings.
    anchored = (named[:, None] ** 2 * own_covered).max(axis=0)
    about_outline = [
        np.log1p(strength[0]),
        np.log1p(np.median(strength[1:])) if len(strength) > 2 else 0.0,
        np.log1p((place >= 0).sum()),
        np.log1p((covered[:, 0] > 0.99).sum()),
        covered[:, 0].max(),
        (place == 0).any(),
        named.mean(),
        anchored[1:].sum() / max(len(anchored) - 1, 1),
        np.log(len(pool.headings)),
    ]
    columns = [
        relative(to_title),
        relative(to_name),
        np.log1p(to_title / bags.rarest),
        relative(to_headings),
        *covered.T,
        named,
        pool.context,
        place >= 0,
        np.where(place >= 0, 1 / (1 + np.abs(place)), 0),
        title_belief(pool),
        np.log1p(own.max(axis=1)),
        own_covered.max(axis=1),
        (own_covered**2 * np.log1p(strength[1:])).max(axis=1),
        path.max(axis=1),
        below.max(axis=1),
        (below * (1 - anchored)).max(axis=1),
        named * below.max(axis=1),
        *(np.full(len(named), value) for value in about_outline),
    ]
    return np.column_stack(columns).astype(np.float32)


def support_features(pool: CandidatePool, belief: np.ndarray) -> np.ndarray:
    """What a passage shares with the others that are believed to belong."""
    bags = pool.bags
    witnesses = np.argsort(-belief, kind="stable")[:_WITNESSES]
    likeness = bags.likeness(witnesses)
    trust = belief[witnesses]
    total = likeness @ trust
    nearest = top(likeness * trust, 3)
    close = likeness**3

    # A term's purity is the share of its other passages, in the whole library, that belong.
    held = bags.counts.sign().tocoo()
    believed = belief @ bags.counts.sign()
    purity = (believed[held.col] - belief[held.row]) / np.maximum(bags.spread[held.col], 1)
    purity = purity.clip(0, 1)
    purest = np.zeros(len(belief))
    np.maximum.at(purest, held.row, purity)
    columns = [
        belief,
        1 / np.sqrt(1 + rank(belief)),
        np.full(len(belief), np.log1p(belief.sum())),
        relative(total),
        total / max(trust.sum(), 1e-9),
        1 / np.sqrt(1 + rank(total)),
        nearest[:, 0],
        nearest.mean(axis=1),
        close @ trust / (close.sum(axis=1) + 1e-4),
        np.sqrt(purest),
        np.log1p(np.bincount(held.row, purity, len(belief))),
        relative(np.bincount(held.row, purity**2, len(belief)) ** 0.5),
    ]
    return np.column_stack(columns).astype(np.float32)


def relative(scores: np.ndarray) -> np.ndarray:
    """As a share of the best passage's score."""
    return np.asarray(scores / np.maximum(scores.max(axis=0), 1e-9))


def rank(scores: np.ndarray) -> np.ndarray:
    return np.argsort(np.argsort(-scores, axis=0, kind="stable"), axis=0, kind="stable")


def top(values: np.ndarray, count: int) -> np.ndarray:
    """Each row's greatest values, the greatest first."""
    return -np.sort(-values, axis=1)[:, :count]
