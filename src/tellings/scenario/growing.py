"""Growing a scenario from its query, one sentence at a time (the paper's section 4)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from tellings.models.arrays import Floats
from tellings.scenario.array_ops import log_sum_exp


@dataclass(frozen=True, slots=True)
class Step:
    """A model's scores for one scenario in construction."""

    insert: Floats  # (K or 1, N): z(k <- j)
    end: float = -np.inf
    summed: bool = False  # whether z shares a candidate's score out among the points

    def candidates(self) -> Floats:
        """Equations 5 and 7: a candidate scores as at its best insertion point."""
        scores = log_sum_exp(self.insert.T) if self.summed else self.insert.max(axis=0)
        return np.array(scores, np.float32)


Scorer = Callable[[Sequence[int]], Step]
Direction = Callable[[Sequence[int], int], Floats]  # a log-chance for each point of one sentence


def grow(
    scorer: Scorer,
    size: int,
    count: int | None,
    *,
    start: Sequence[int] = (0,),
    direction: Direction | None = None,
) -> list[int]:
    """The scenario, the query (sentence 0) in its place: `count` more sentences, or up to <end>."""
    scenario = list(start)
    while len(scenario) < size and (count is None or len(scenario) <= count):
        step = scorer(scenario)
        scores = step.candidates()
        scores[scenario] = -np.inf
        best = int(scores.argmax())
        if scores[best] == -np.inf or (count is None and step.end > scores[best]):
            break
        points = step.insert[:, best]
        if direction and len(points) > 1:
            points = points + direction(scenario, best)
        scenario.insert(int(points.argmax()) if len(points) > 1 else len(scenario), best)
    return scenario
