"""The default model in a library, where the judge has read each sentence against the claim."""

from collections.abc import Sequence

import numpy as np

from tellings.models.arrays import Floats
from tellings.scenario.default import PairLinks
from tellings.scenario.growing import Scorer, Step
from tellings.scenario.scorers import chooser
from tellings.scenario.weights import ScenarioModel

REPEAT = 0.85  # the cosine from which a sentence says nothing new
# Log-odds. The stop was learned for F1, and alone it lets in one wrong quote in five.
SURE = 0.8


def library_scorer(
    model: ScenarioModel, found: PairLinks, odds: Floats, vectors: Floats, *, sure: bool
) -> Scorer:
    """The claim is sentence 0 of `found`, and absent from `odds` and `vectors`.

    If `sure`, no sentence after the first is taken that the judge doubts.
    """
    tells, fit = np.concatenate([[odds.max()], odds]), np.tanh(found.together / 2)
    together = np.minimum(tells[:, None], tells) + 0.5 * (fit - fit.mean())
    choose = chooser(model, found._replace(together=together.astype(np.float32)))
    repeats, doubted = vectors @ vectors.T >= REPEAT, sure & (odds < SURE)

    def step(scenario: Sequence[int]) -> Step:
        own, taken = choose(scenario), [index - 1 for index in scenario if index]
        scores = own.candidates()
        if not taken:
            return Step(scores[None])
        scores[1:][doubted | repeats[:, taken].any(axis=1)] = -np.inf
        return Step(scores[None], own.end)

    return step
