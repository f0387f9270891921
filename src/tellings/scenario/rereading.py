"""A second look at a long mixture's likeliest sentences, each against several others at once.

The links see two sentences at a time, and only as vectors. The order reader sees their words.
"""

from collections.abc import Sequence

import numpy as np

from tellings.models.arrays import Floats
from tellings.models.runtime import Models
from tellings.scenario.ordering import CONTEXT, OUTPUTS, read_pairs, shortened

SPARE = 3  # sentences that are read beyond those first chosen
_LINKS, _READER = 0.8, 1.2  # their weights, chosen on held-out news and stories


def reread(
    models: Models, texts: Sequence[str], together: Floats, shortlist: Sequence[int], chosen: int
) -> Floats:
    """`together`, with the reader's say in the query's links to a shortlist that holds it.
    `chosen` is how many of those seemed to belong, the query included."""
    listed = np.ix_(shortlist, shortlist)
    others = (together[listed].sum(axis=1) - together[listed].diagonal()) / (len(shortlist) - 1)
    ranked = [shortlist[n] for n in np.argsort(-together[0, shortlist] - others) if shortlist[n]]

    def context(candidate: int) -> str:
        surest = [0, *(n for n in ranked if n != candidate)][: min(CONTEXT, max(1, chosen - 1))]
        return " ".join(shortened(texts[n]) for n in surest)

    read = read_pairs(models, [(context(n), shortened(texts[n])) for n in ranked])
    odds, blended = _READER * read[:, OUTPUTS.index("together")], together.copy()
    blended[listed] *= _LINKS
    blended[0, ranked] += odds
    blended[ranked, 0] += odds
    return blended
