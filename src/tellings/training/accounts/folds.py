"""Cross-validation by event. Each later model learns from what the earlier ones make of events
that they never saw, as it will be in use."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple
from zlib import crc32

import numpy as np

from tellings.models.learned import Learned
from tellings.training.accounts.labels import EventLabels
from tellings.training.networks import fit_logistic, fit_softmax
from tellings.training.tuning.fitting import Example, Tuner, averaged

FOLDS = 4  # even, since the pretrained models are tuned on halves
_REVISED, _JOINED = 8, 4  # One in so many of the earlier examples is taught again.


class Rows(NamedTuple):
    """One event's examples. For a choice among rows, `sizes` are the lengths of their groups."""

    features: np.ndarray
    labels: np.ndarray
    weights: np.ndarray
    sizes: np.ndarray | None = None


def fold_of(event: EventLabels) -> int:
    return crc32(event.name.encode()) % FOLDS


class Folds:
    """A set of weights without each fold's events, and last, one from all of them."""

    def __init__(self) -> None:
        self.weights = [Learned() for _ in range(FOLDS + 1)]
        self._taught: dict[str, tuple[list[Example], list[Example]]] = {}  # by tuning and half

    def without(self, event: EventLabels) -> Learned:
        return self.weights[fold_of(event)]

    def shipped(self) -> dict[str, Learned]:
        """The weights from all the events, by the file that each part goes in."""
        arrays = self.weights[-1].arrays
        judge = {name: array for name, array in arrays.items() if name.startswith("judge_")}
        rest = {name: array for name, array in arrays.items() if name not in judge}
        return {"judge": Learned(judge), "accounts": Learned(rest)}

    def add(self, fit: Callable[[int], Mapping[str, np.ndarray | Learned]]) -> None:
        """`fit` is told the fold to leave out."""
        self.weights = [old.plus(**fit(fold)) for fold, old in enumerate(self.weights)]

    def tune(
        self,
        name: str,
        tuner: Tuner,
        examples: Mapping[EventLabels, Sequence[Example]],
        weights: np.ndarray,
        public: Sequence[Example] = (),
    ) -> None:
        """Tuning for each fold would take too long. So each half of the events has a tuning, by
        which the other half is read. Called again, it goes on from there, with some revision."""
        halves = [list(public[half::2]) for half in range(2)]
        for event, own in examples.items():
            halves[fold_of(event) % 2] += own
        taught = self._taught.setdefault(name, ([], []))
        starts = [self.weights[1 - half].part(name) for half in range(2)]
        if not taught[0]:
            sample = [own[len(own) // 2].texts for own in examples.values() if own]
            starts = [tuner.untuned(sample, len(weights))] * 2
        lessons = [new + old[::_REVISED] for new, old in zip(halves, taught, strict=True)]
        with ThreadPoolExecutor(2) as pool:
            tunings = list(pool.map(tuner.tune, starts, lessons, [weights] * 2))
        for new, old in zip(halves, taught, strict=True):
            old += new
        self.add(lambda fold: {name: tunings[1 - fold % 2] if fold < FOLDS else averaged(tunings)})

    def joined(self, name: str, tuner: Tuner, weights: np.ndarray) -> dict[str, Learned]:
        """The mean of the halves' tunings, tuned further on both. It is the one to ship."""
        first, second = self._taught[name]
        return {name: tuner.tune(self.weights[-1].part(name), (first + second)[::_JOINED], weights)}

    def fit(
        self, name: str, examples: Sequence[tuple[EventLabels, Rows]], hidden: int, decay: float
    ) -> None:
        for fold, old in enumerate(self.weights):
            rows = [own for event, own in examples if fold_of(event) != fold]
            features, labels, weights = (np.concatenate([r[n] for r in rows]) for n in range(3))
            if sizes := [own.sizes for own in rows if own.sizes is not None]:
                network = fit_softmax(
                    features, labels, np.concatenate(sizes), weights, hidden=hidden, decay=decay
                )
            else:
                network = fit_logistic(features, labels, weights, hidden=hidden, decay=decay)
            self.weights[fold] = old.plus(**{name: network})
