"""The default model in a library, where each sentence also has a place in a document.

The weights were fitted on the fictional folders in examples/ and benchmarks/folders/.
"""

from collections.abc import Sequence

import numpy as np

from tellings.models.arrays import Floats
from tellings.models.runtime import CONTRADICTION
from tellings.scenario.default import Links
from tellings.scenario.growing import Scorer, Step
from tellings.scenario.shortlist import Shortlist

REPEAT = 0.85  # the cosine from which a sentence says nothing new
SAME_DOCUMENT = 0.15  # the cost for each sentence already taken from it
# <end> gains on the candidates as the scenario grows, by its length.
END_LENGTHS, END_SCORES = (0, 6, 7, 12, 16), (-0.8, -0.4, 0.7, 1.5, 9.0)


def belonging(listed: Shortlist) -> Floats:
    """The log-odds that each sentence tells the claim's story.

    What the same voice says around a sentence counts for more than the sentence itself: a denial
    has the claim's own words, but its neighbours do not.
    """
    own = 2.8 * listed.support + 3.9 * (listed.relevance - listed.relevance.mean())
    near = listed.near**2  # A doubtful link is most often to the next speaker's first words.
    around = near @ own / (near.sum(axis=1) + 0.5)
    return np.asarray(own + 2 * around - listed.classes[:, CONTRADICTION] - 1.5, np.float32)


def library_scorer(odds: Floats, found: Links, vectors: Floats, documents: Sequence[str]) -> Scorer:
    """The claim is sentence 0 of `found`, and absent from the rest."""
    names, cosines = np.array(documents), vectors @ vectors.T
    together = np.tanh(found.together[0, :, 1:] / 2)

    def step(scenario: Sequence[int]) -> Step:
        taken = [index - 1 for index in scenario if index]
        fit = together[list(scenario)].mean(axis=0)
        scores = odds + 0.5 * (fit - fit.mean())
        scores -= SAME_DOCUMENT * (names[:, None] == names[taken]).sum(axis=1)
        scores[(cosines[:, taken] >= REPEAT).any(axis=1)] = -np.inf
        end = float(np.interp(len(taken), END_LENGTHS, END_SCORES))
        return Step(np.concatenate([[-np.inf], scores], dtype=np.float32)[None], end)

    return step
