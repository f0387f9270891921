"""From clashing pairs to contested points, each with its sides."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import permutations

from tellings.accounts.contradictions import Clash
from tellings.accounts.grounds import shared_words
from tellings.accounts.statements import Statement
from tellings.models.arrays import Floats
from tellings.models.runtime import CONTRADICTION, ENTAILMENT, Models
from tellings.text.values.ranges import clashes

_MOST_A_SIDE = 3
_MOST_SIDES = 4
_RESTATED, _REWORDED = 0.58, 0.75  # cosine


@dataclass(slots=True)
class Point:
    """A dispute among a pool's sentences, by their indices."""

    kind: str
    sides: list[list[int]]
    clarity: float

    @property
    def members(self) -> list[int]:
        return [row for side in self.sides for row in side]

    def without(self, rows: Collection[int]) -> "Point | None":
        sides = [kept for side in self.sides if (kept := [r for r in side if r not in rows])]
        return Point(self.kind, sides, self.clarity) if len(sides) > 1 else None


def gather_points(
    found: Sequence[tuple[Clash, int, int]],
    statements: Sequence[Statement],
    vectors: Floats,
    models: Models,
    *,
    calls: int,
) -> list[Point]:
    """Clearest first. A clash opens a point, unless one of its sentences is in a point already.

    Then the other sentence joins the side that it agrees with, or makes a side of its own if it
    contradicts them all. No sentence stands in two points.
    """
    points: list[Point] = []
    home: dict[int, Point] = {}
    for clash, i, j in sorted(found, key=lambda entry: -entry[0].clarity):
        if i not in home and j not in home:
            point = _restated(points, clash.kind, (i, j), statements, vectors)
            if point is None:
                points.append(point := Point(clash.kind, [[i], [j]], clash.clarity))
            home[i] = home[j] = point
        elif i not in home or j not in home:
            known, new = (i, j) if i in home else (j, i)
            point = home[known]
            others = [side for side in point.sides if known not in side]
            if calls < 2 * len(others):
                continue
            calls -= 2 * len(others)
            stands = [
                _stand(
                    models, statements[new], statements[side[0]], vectors[new] @ vectors[side[0]]
                )
                for side in others
            ]
            if (
                ENTAILMENT in stands
                and len(side := others[stands.index(ENTAILMENT)]) < _MOST_A_SIDE
            ):
                side.append(new)
            elif set(stands) == {CONTRADICTION} and len(point.sides) < _MOST_SIDES:
                point.sides.append([new])
            else:
                continue
            home[new] = point
    return points


def _restated(
    points: Sequence[Point],
    kind: str,
    pair: tuple[int, int],
    statements: Sequence[Statement],
    vectors: Floats,
) -> Point | None:
    """The point that a pair makes again in other words, with the pair added if there is room."""

    def echoes(row: int, side: list[int]) -> bool:
        own, first = statements[row], statements[side[0]]
        alike = own.negated == first.negated and not clashes(own.values, first.values)
        return alike and bool(vectors[row] @ vectors[side[0]] >= _RESTATED)

    for point in (point for point in points if point.kind == kind):
        for sides in permutations(point.sides, 2):
            if (
                all(map(echoes, pair, sides))
                and statements[pair[0]].negated != statements[pair[1]].negated
            ):
                for row, side in zip(pair, sides, strict=True):
                    side += [row][: _MOST_A_SIDE - len(side)]
                return point
    return None


def _stand(models: Models, own: Statement, other: Statement, cosine: Floats) -> int | None:
    """ENTAILMENT if two sentences say the same, CONTRADICTION if they clash on one point."""
    chances = models.infer([(own.text, other.text), (other.text, own.text)])
    differ = bool(clashes(own.values, other.values))
    if chances[:, CONTRADICTION].min() > 0.8 or differ:
        return CONTRADICTION if shared_words(own, other) >= 0.5 else None
    same_value = any(a.comparable(b) and a.agrees(b) for a in own.values for b in other.values)
    alike = cosine >= _REWORDED - 0.15 * same_value and chances[:, CONTRADICTION].max() < 0.3
    return ENTAILMENT if alike or chances[:, ENTAILMENT].max() > 0.5 else None
