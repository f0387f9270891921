"""The default model in a library, where the judge has read each sentence against the claim."""

from collections.abc import Sequence

import numpy as np

from tellings.models.arrays import Floats
from tellings.scenario.default import PairLinks
from tellings.scenario.growing import Scorer, Step

REPEAT = 0.85  # the cosine from which a sentence says nothing new
SAME_DOCUMENT = 0.1  # the cost in log-odds for each sentence already taken from it
LONGEST = 16
SURE = 0.6  # log-odds. In cross-validation, over .85 of the sentences above it tell the story.


def library_scorer(
    odds: Floats, found: PairLinks, vectors: Floats, documents: Sequence[str]
) -> Scorer:
    """The claim is sentence 0 of `found`, and absent from the rest."""
    names, cosines = np.array(documents), vectors @ vectors.T
    together = np.tanh(found.together[0, :, 1:] / 2)

    def step(scenario: Sequence[int]) -> Step:
        taken = [index - 1 for index in scenario if index]
        fit = together[list(scenario)].mean(axis=0)
        scores = odds + 0.5 * (fit - fit.mean())
        scores -= SAME_DOCUMENT * (names[:, None] == names[taken]).sum(axis=1)
        scores[(cosines[:, taken] >= REPEAT).any(axis=1)] = -np.inf
        end = np.inf if len(taken) >= LONGEST else SURE if taken else -np.inf
        return Step(np.concatenate([[-np.inf], scores], dtype=np.float32)[None], end)

    return step
