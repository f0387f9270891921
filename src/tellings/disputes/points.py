"""From clashing pairs to contested points, each with its sides."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from tellings.core.results import Dispute, Quote
from tellings.disputes.clashes import Pairs, Sentences
from tellings.disputes.kinds import kind_of
from tellings.judge.evidence import same_values
from tellings.models.arrays import Floats
from tellings.text.values.ranges import clashes

CLEAR = 0.4  # the chance of a clash that opens a point
_MOST_A_SIDE = 3
_MOST_SIDES = 4
_RESTATED = 0.6  # cosine


@dataclass(slots=True)
class Point:
    """A dispute among some sentences, by their indices."""

    kind: str
    sides: list[list[int]]
    clarity: float

    @property
    def members(self) -> list[int]:
        return [row for side in self.sides for row in side]

    def without(self, rows: Collection[int]) -> "Point | None":
        sides = [kept for side in self.sides if (kept := [r for r in side if r not in rows])]
        return Point(self.kind, sides, self.clarity) if len(sides) > 1 else None

    def quoted(self, quotes: Sequence[Quote] | dict[int, Quote]) -> Dispute:
        sides = tuple(tuple(quotes[row] for row in side) for side in self.sides)
        return Dispute(kind=self.kind, sides=sides)


def gather_points(sentences: Sentences, pairs: Pairs, chances: Floats) -> list[Point]:
    """Clearest first. A clash opens a point, unless it adds to one or makes one again."""
    points: list[Point] = []
    for n in np.argsort(-chances, kind="stable"):
        if chances[n] < CLEAR:
            break
        i, j = pairs[n]
        if not any(_absorbs(point, i, j, sentences) for point in points):
            kind = kind_of(sentences.statements[i], sentences.statements[j])
            points.append(Point(kind, [[i], [j]], float(chances[n])))
    return points


def _absorbs(point: Point, i: int, j: int, sentences: Sentences) -> bool:
    """Whether a clash is on this point. If so, its sentences join the point where there is room."""
    statements, vectors, _ = sentences

    def echoes(row: int, side: list[int]) -> bool:
        own, first = statements[row], statements[side[0]]
        if row in point.members:
            return row in side
        if clashes(own.values, first.values) and point.kind in ("number", "time"):
            return False
        nearest = max(vectors[row] @ vectors[other] for other in side)
        return own.negated == first.negated and nearest >= _RESTATED - 0.1 * same_values(own, first)

    for sides in permutations(point.sides, 2):
        if echoes(i, sides[0]) and echoes(j, sides[1]):
            for row, side in zip((i, j), sides, strict=True):
                if row not in side and len(side) < _MOST_A_SIDE:
                    side.append(row)
            return True
    if point.kind in ("number", "time") and len(point.sides) < _MOST_SIDES:
        for known, new in ((i, j), (j, i)):
            home = next((side for side in point.sides if echoes(known, side)), None)
            values = statements[new].values
            if home and all(clashes(values, statements[side[0]].values) for side in point.sides):
                home += [known] * (known not in home)
                point.sides += [[new]] * (new not in point.members)
                return True
    # One sentence against two unlike ones is still one quarrel, and the clearer pair shows it.
    return i in point.members or j in point.members
