"""What a judge answers, and the interface that every question asks it through."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy.special import logit

from tellings.judge.evidence import Pair
from tellings.models.arrays import Floats

# The log-odds that a text takes a side, states an account, tells both, and is a defence.
ROLES = 4


@dataclass(frozen=True, slots=True, eq=False)
class Verdicts:
    """A value for each pair of a sentence and a claim."""

    supports: Floats  # the chance that the sentence bears the claim out
    contradicts: Floats  # the chance that they cannot both be true
    allied: Floats  # the log-odds that they tell one account and not two, if both take a side
    roles: Floats  # (pair, sentence or claim, ROLES)

    @property
    def logits(self) -> Floats:
        """A column each for `supports` and `contradicts`."""
        chances = np.stack([self.supports, self.contradicts], axis=1)
        return np.asarray(logit(chances.clip(1e-4, 1 - 1e-4)))


class Judge(Protocol):
    @property
    def calls(self) -> int:
        """How many more new pairs it may be asked."""

    def compare(self, pairs: Sequence[Pair]) -> Verdicts: ...

    def read_untuned(self, pairs: Sequence[Pair]) -> Floats:
        """A row for each pair, which opens with logits of contradiction, entailment and neither."""
