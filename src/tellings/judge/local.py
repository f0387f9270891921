"""The judge that runs on this machine: heads fitted on real news, over the inference model.

The model's own three classes say little about evidence: that a cable was rusty neither entails
nor contradicts that it snapped. So linear probes read its hidden states, and small networks weigh
the probes with the classes and with the exact comparison of words and values.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from tellings.judge.evidence import Pair, evidence
from tellings.judge.verdicts import ROLES, Verdicts
from tellings.models.arrays import Floats, softmax
from tellings.models.learned import Learned, shipped
from tellings.models.runtime import Models

HEADS = ("supports", "contradicts", "allied")  # The probes are these, and then each text's roles.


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
        readings = read_pairs(self._models, pairs)
        probed = probe(readings, self._weights)
        features = head_features(readings, probed, evidence(pairs))
        supports, contradicts, allied = (
            self._weights.network(f"judge_{head}")(features).astype(np.float32) for head in HEADS
        )
        roles = probed[:, len(HEADS) :].reshape(len(pairs), 2, ROLES)
        return Verdicts(expit(supports), expit(contradicts), allied, roles)


def read_pairs(models: Models, pairs: Sequence[Pair]) -> Floats:
    return models.read_whole([(sentence.claim, claim.claim) for sentence, claim in pairs])


def probe(readings: Floats, weights: Learned) -> Floats:
    return np.asarray(readings @ weights["judge_probes"] + weights["judge_offsets"], np.float32)


def head_features(readings: Floats, probed: Floats, exact: Floats) -> Floats:
    logits = readings[:, :3]
    # Two defences are allies, and so are two charges, which no linear probe of the pair can tell.
    defends = np.tanh(probed[:, [-1 - ROLES, -1]])
    alike = [defends.prod(axis=1), np.abs(defends[:, 0] - defends[:, 1])]
    return np.column_stack([logits, softmax(logits), probed, *alike, exact]).astype(np.float32)
