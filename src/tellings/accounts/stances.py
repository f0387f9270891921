"""How sentences stand towards claims, within a budget of inference calls.

Evidence seldom entails a claim: a dent in a barge does not entail that it felled a bridge.
So a linear probe on the inference model's hidden state scores support, and likeness adds to it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tellings.accounts.likeness import Likeness
from tellings.accounts.weights import weights
from tellings.models.arrays import Floats, softmax
from tellings.models.runtime import CONTRADICTION, ENTAILMENT, Models
from tellings.text.speech import assertion, is_denial

_OWN_SUPPORT = 0.4  # of a sentence for itself: as strong as any other's, and no stronger
_LIKENESS, _LOGITS = 0.9, 0.015


class Stance(NamedTuple):
    """A row for each sentence and a column for each claim."""

    support: Floats  # relative to the other sentences
    contradiction: Floats
    entailment: Floats
    likeness: Floats


class Stances:
    """Asks about each pair once. `left` is the number of calls that may still be made."""

    def __init__(self, models: Models, likeness: Likeness, calls: int) -> None:
        self.likeness = likeness
        self.left = calls
        self._models = models
        self._read: dict[tuple[str, str], Floats] = {}

    def cost(self, text: str, claims: Sequence[str]) -> int:
        return sum((assertion(text), assertion(claim)) not in self._read for claim in claims)

    def contradict(self, ours: Sequence[str], theirs: Sequence[str]) -> bool:
        """Whether any two of them contradict, by what is known and what can still be paid for."""
        pairs = [(a, b) for a in ours for b in theirs] + [(b, a) for a in ours for b in theirs]
        for text, claim in sorted(pairs, key=lambda pair: self.cost(pair[0], pair[1:])):
            if (
                self.cost(text, [claim]) <= self.left
                and self.towards([text], [claim]).contradiction[0, 0] > 0.45
            ):
                return True
        return False

    def towards(self, texts: Sequence[str], claims: Sequence[str]) -> Stance:
        pairs = [(assertion(text), assertion(claim)) for text in texts for claim in claims]
        fresh = [pair for pair in dict.fromkeys(pairs) if pair not in self._read]
        self.left -= len(fresh)
        readings = self._models.read(fresh)
        probed = readings @ weights()["support"]
        probed += _LOGITS * (readings[:, ENTAILMENT] - readings[:, CONTRADICTION])
        rows = np.column_stack([probed, softmax(readings[:, :3])])
        self._read.update(zip(fresh, rows, strict=True))

        read = np.array([self._read[pair] for pair in pairs]).reshape(len(texts), len(claims), 4)
        others = np.array([a != b for a, b in pairs]).reshape(len(texts), len(claims))
        alike = self.likeness.between(texts, claims) * others
        # Some claims draw a higher score from any sentence.
        usual = (read[..., 0] * others).sum(axis=0) / np.maximum(others.sum(axis=0), 1)
        # A denial has the words of the claim that it rejects.
        affirms = np.array([not is_denial(text) for text in texts])[:, None]
        support = np.where(others, read[..., 0] - usual + _LIKENESS * alike * affirms, _OWN_SUPPORT)
        chances = read[..., 1:]
        return Stance(support, chances[..., CONTRADICTION], chances[..., ENTAILMENT], alike)
