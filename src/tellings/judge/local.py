"""The judge that runs on this machine: the inference model, tuned on real news.

The stock model's three classes say little about evidence: that a cable was rusty neither entails
nor contradicts that it snapped. So it is tuned to give HEADS and each text's roles, and small
networks weigh those with the exact comparison of words and values.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from tellings.judge.evidence import Pair, evidence
from tellings.judge.verdicts import ROLES, Verdicts
from tellings.models.arrays import Floats
from tellings.models.catalogue import INFERENCE
from tellings.models.learned import Learned, shipped
from tellings.models.runtime import Models

HEADS = ("supports", "contradicts", "allied")


class LocalJudge:
    def __init__(self, models: Models, calls: int, weights: Learned | None = None) -> None:
        self._models = models
        self._weights = weights or shipped("judge")
        self._budget, self._asked = calls, set[Pair]()

    @property
    def calls(self) -> int:
        return max(self._budget - len(self._asked), 0)

    def compare(self, pairs: Sequence[Pair]) -> Verdicts:
        self._asked.update(pairs)
        if pairs:
            self._models.uses("judge", self._weights.version)
        readings = read_pairs(self._models, pairs, self._weights)
        features = head_features(readings, evidence(pairs))
        supports, contradicts, allied = (
            self._weights.network(f"judge_{head}")(features).astype(np.float32) for head in HEADS
        )
        roles = readings[:, len(HEADS) :].reshape(len(pairs), 2, ROLES)
        return Verdicts(expit(supports), expit(contradicts), allied, roles)

    def read_untuned(self, pairs: Sequence[Pair]) -> Floats:
        """The stock model's reading, which doubles the cost. It is the surer of plain logic."""
        return self._models.read([(sentence.claim, claim.claim) for sentence, claim in pairs])


def read_pairs(models: Models, pairs: Sequence[Pair], weights: Learned) -> Floats:
    return models.tuned(INFERENCE, weights.part("judge_tuning"), list(map(wordings, pairs)))


def wordings(pair: Pair) -> tuple[str, str]:
    return pair[0].wording, pair[1].wording


def head_features(readings: Floats, exact: Floats) -> Floats:
    # Two defences are allies, and so are two charges.
    defends = np.tanh(readings[:, [-1 - ROLES, -1]] / 2)
    alike = [defends.prod(axis=1), np.abs(defends[:, 0] - defends[:, 1])]
    return np.column_stack([readings, *alike, exact]).astype(np.float32)
