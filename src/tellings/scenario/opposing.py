"""Whether the documents support a claim at all, and which sentences oppose it."""

from collections.abc import Collection

import numpy as np

from tellings.models.arrays import Floats
from tellings.models.runtime import CONTRADICTION, ENTAILMENT, Models
from tellings.retrieval.pool import Pool
from tellings.scenario.shortlist import Shortlist
from tellings.store.protocol import Store

MAX_OPPOSED = 6
_CLEAR = 0.8  # the least chance of contradiction
_SAME_POINT = 0.25  # the least cosine to the claim
_WORDS_FOUND = 0.6  # the share of a claim's words that the documents use, where it is borderline


def is_supported(store: Store, claim: str, pool: Pool, listed: Shortlist) -> bool:
    """Support is relative, so some sentence always has the most. This asks for an absolute sign:
    one that leans towards entailing the claim, or failing that, most of the claim's words.
    """
    lean = (listed.read[:, ENTAILMENT] - listed.read[:, CONTRADICTION]).max()
    terms = set(store.analyse(claim))
    found = len(terms & set(store.analyse(" ".join(pool.texts)))) / max(len(terms), 1)
    return bool(lean + 8 * (found - _WORDS_FOUND) > 0)


def opposing(
    models: Models, claim: str, listed: Shortlist, odds: Floats, told: Collection[int]
) -> dict[int, float]:
    """Rows of the pool, clearest first. Each must contradict the claim read either way round."""
    forward = listed.classes[:, CONTRADICTION]
    other_side = (odds < -1) & (listed.support < 0.15)
    possible = np.flatnonzero((forward > _CLEAR) & (listed.relevance > _SAME_POINT) & other_side)
    ranked = possible[np.argsort(-(forward + listed.relevance)[possible], kind="stable")]
    asked = [int(i) for i in ranked if listed.rows[i] not in told][: 2 * MAX_OPPOSED]
    pairs = [(claim, listed.claims[i]) for i in asked]
    both = np.minimum(forward[asked], models.infer(pairs)[:, CONTRADICTION])
    clear = [(listed.rows[i], float(p)) for i, p in zip(asked, both, strict=True) if p > _CLEAR]
    return dict(clear[:MAX_OPPOSED])
