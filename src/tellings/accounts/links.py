"""The likeliest sided sentences of an event as a graph, which the judge's verdicts fill in."""

from collections.abc import Collection, Sequence

import numpy as np

from tellings.accounts.affinity import affinity
from tellings.accounts.roles import Roles
from tellings.judge.read_pool import ReadPool
from tellings.judge.statements import Statement, read_claim
from tellings.judge.verdicts import ROLES, Judge
from tellings.models.arrays import Floats
from tellings.models.learned import Learned

NODES = 170  # sentences at depth 1


class Links:
    """The nodes are `rows` of the event, likeliest first, and then any claims of the user's."""

    def __init__(
        self,
        event: ReadPool,
        roles: Roles,
        weights: Learned,
        *,
        depth: int = 1,
        wanted: Collection[int] = (),
    ) -> None:
        likeliest = np.argsort(-roles.sided, kind="stable")[: depth * NODES].tolist()
        self.event, self.roles = event, roles
        self.rows: list[int] = list(dict.fromkeys([*likeliest, *sorted(wanted)]))
        self.statements: list[Statement] = [event.statements[row] for row in self.rows]
        self.vectors = event.pool.vectors[self.rows]
        self._affinity = affinity(event, roles, self.rows, weights)
        self._verdicts: dict[tuple[int, int], Floats] = {}

    def __len__(self) -> int:
        return len(self.statements)

    def add_claim(self, text: str, vector: Floats) -> int:
        self.statements.append(read_claim(text))
        self.vectors = np.vstack([self.vectors, vector])
        return len(self) - 1

    def ask(self, judge: Judge, pairs: Sequence[tuple[int, int]]) -> None:
        """Judge each sentence against its claim, the first pairs first while the calls last."""
        new = self.unasked(pairs)[: judge.calls]
        found = judge.compare([(self.statements[i], self.statements[j]) for i, j in new])
        roles = found.roles.reshape(len(new), 2 * ROLES)
        rows = np.hstack([found.allied[:, None], found.logits, roles])
        self._verdicts |= dict(zip(new, rows, strict=True))

    def unasked(self, pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
        known = self._verdicts.keys()
        return [pair for pair in dict.fromkeys(pairs) if known.isdisjoint((pair, pair[::-1]))]

    @property
    def asked(self) -> list[tuple[int, int]]:
        return list(self._verdicts)

    def verdicts(self) -> tuple[Floats, Floats, Floats, Floats]:
        """For each two nodes: 1 if judged, and the log-odds of allied, supports and contradicts."""
        planes = np.zeros((4, len(self), len(self)), np.float32)
        for (i, j), values in self._verdicts.items():
            planes[:, i, j] = planes[:, j, i] = [1, *values[:3]]
        return planes[0], planes[1], planes[2], planes[3]

    def readings(self) -> Floats:
        """The judge's mean ROLES for each node, and last, 1 if it read the node at all."""
        sums = np.zeros((len(self), ROLES + 1), np.float32)
        for (i, j), values in self._verdicts.items():
            sums[i] += [*values[3 : 3 + ROLES], 1]
            sums[j] += [*values[3 + ROLES :], 1]
        return np.asarray(sums / np.maximum(sums[:, -1:], 1), np.float32)

    def stances(self) -> Floats:
        """How much more each node defends than most: as the judge reads it, and by its wording."""
        readings, sided = self.readings(), self.of(self.roles.sided, claim=1) + 1e-6
        read, worded = readings[:, ROLES - 1], self.of(self.roles.defends)
        read = (read - np.average(read, weights=sided * readings[:, -1] + 1e-9)) * readings[:, -1]
        worded[: len(self.rows)] -= np.average(self.roles.defends, weights=self.roles.sided + 1e-6)
        return np.stack([read, worded], axis=1, dtype=np.float32)

    @property
    def cosines(self) -> Floats:
        return np.asarray(self.vectors @ self.vectors.T * (1 - np.eye(len(self))), np.float32)

    @property
    def affinity(self) -> Floats:
        return np.pad(self._affinity, (0, len(self) - len(self.rows)))

    def among(self, matrix: Floats) -> Floats:
        """One of the event's matrices, for the nodes. A claim is linked to nothing."""
        return np.pad(matrix[np.ix_(self.rows, self.rows)], (0, len(self) - len(self.rows)))

    def of(self, values: Floats, claim: float = 0.0) -> Floats:
        """The event's values for each node."""
        claims = np.full((len(self) - len(self.rows), *values.shape[1:]), claim, np.float32)
        return np.concatenate([values[self.rows], claims])
