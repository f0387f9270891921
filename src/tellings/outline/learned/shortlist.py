"""The bounded few of a pool that are encoded, and what the encoder makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tellings.models.runtime import Models
from tellings.outline.learned.candidates import CandidatePool
from tellings.outline.learned.lexical import rank, relative

MAX_ENCODED = 400
MAX_ENCODED_IN_GROUPS = 800
# Below this chance of belonging, a passage is encoded only as one of a heading's best.
_HOPELESS = 0.01


@dataclass(frozen=True, slots=True)
class EncodedShortlist:
    """`rows` index the pool. The other arrays hold unit vectors."""

    rows: np.ndarray
    passages: np.ndarray
    headings: np.ndarray  # each heading alone, and the title first
    paths: np.ndarray
    below_title: np.ndarray


def lexical_scores(pool: CandidatePool, belief: np.ndarray) -> np.ndarray:
    """Passages by headings: a rough score that needs no encoder."""
    wording = pool.wording
    own, above = (relative(pool.bags.bm25(terms)) for terms in (wording.own, wording.above))
    own[:, 0] = relative(pool.bags.bm25([wording.title]))[:, 0]
    return np.asarray((belief[:, None] + 0.002) * (0.03 + own**2 + 0.2 * above))


def choose_rows(
    pool: CandidatePool, belief: np.ndarray, groups: Sequence[np.ndarray] = ()
) -> np.ndarray:
    """Each heading's best by words, then the likeliest of the rest, then each group's best."""
    budget = min(60 + 8 * len(pool.headings), MAX_ENCODED)
    scores = lexical_scores(pool, belief)
    place = rank(scores).min(axis=1)
    assured = np.flatnonzero(place < 4)
    # Where most of the pool belongs, the headings take turns. Elsewhere belief decides.
    order = np.argsort(-belief / (1 + place) ** min(belief.mean() * 10, 1), kind="stable")
    likely = order if len(belief) <= budget else order[belief[order] > _HOPELESS]
    rows = list(dict.fromkeys([*assured, *likely]))[:budget]
    turns = sorted(
        (turn, -scores[row].max(), row)
        for members in groups
        for row, turn in zip(members, rank(scores[members]).min(axis=1), strict=True)
        if turn < 8
    )
    rows = list(dict.fromkeys([*rows, *(row for *_, row in turns)]))[:MAX_ENCODED_IN_GROUPS]
    return np.array(sorted(rows), dtype=np.int64)


def encode_shortlist(models: Models, pool: CandidatePool, rows: np.ndarray) -> EncodedShortlist:
    paths = [heading.path for heading in pool.headings]
    queries = [
        *(path[-1] for path in paths),
        *(": ".join(path) for path in paths),
        *(": ".join(path[1:] or path) for path in paths),
    ]
    vectors = models.encode([*queries, *(pool.passages[row].text for row in rows)])
    return EncodedShortlist(rows, vectors[len(queries) :], *np.split(vectors[: len(queries)], 3))
