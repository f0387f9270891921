"""An event's disputes: the one between its accounts, and those over details."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from tellings.accounts.links import Links
from tellings.accounts.telling import Telling, judged_rivals
from tellings.disputes.clashes import Sentences, clash_chances, fuller_first, promising_pairs
from tellings.disputes.kinds import kind_asked
from tellings.disputes.points import Point, gather_points
from tellings.judge.verdicts import Judge
from tellings.models.learned import Learned

CALLS = 75  # at depth 1
_HEADINGS = 3  # of each account, that are judged against its rivals'
_STATES = 0.35  # the chance that a sentence could head its account
_PAIRS = 36  # of quotes set against each other in the dispute between the accounts


def pairs_to_weigh(
    links: Links, telling: Telling, sentences: Sentences, weights: Learned, calls: int
) -> list[tuple[int, int]]:
    """Rival headings, the most promising pairs, and rivals whose verdicts are at hand."""
    heads = [
        sorted(telling.rows_of(account), key=lambda row: -telling.heads[row])[:_HEADINGS]
        for account in range(telling.sides.shape[1])
    ]
    rivals = [pair for a, b in combinations(heads, 2) for pair in product(a, b)]
    rivals.sort(key=lambda pair: -telling.heads[list(pair)].prod())
    new = [fuller_first(sentences, *pair) for pair in rivals[: calls // 8]]
    new += promising_pairs(sentences, weights, calls - len(new))
    known = judged_rivals(links, telling)[: calls // 4]
    return list({frozenset(pair): pair for pair in [*new, *known]}.values())


def find_points(
    links: Links,
    telling: Telling,
    stating: Sequence[Sequence[int]],
    judge: Judge,
    weights: Learned,
    depth: int = 1,
) -> list[Point]:
    """`stating` has the rows of each rival account, best heading first."""
    sentences = telling.stakes(links)
    calls = min(depth * CALLS, judge.calls)
    pairs = pairs_to_weigh(links, telling, sentences, weights, calls)
    chances = clash_chances(sentences, pairs, judge, weights)
    points = gather_points(sentences, pairs, chances)
    if len(stating) < 2:
        return points
    most = int((_PAIRS / len(list(combinations(stating, 2)))) ** 0.5)
    sides = [
        [row for row in rows[: max(most, 1)] if row == rows[0] or telling.heads[row] >= _STATES]
        for rows in stating
    ]
    main = Point(kind_asked(links.event.question), sides, 1.0)
    across = {frozenset(p) for a, b in combinations(sides, 2) for p in product(a[:2], b[:2])}
    details = [p for p in points if frozenset((p.sides[0][0], p.sides[1][0])) not in across]
    return [main, *details]


def parted(telling: Telling, rows: Sequence[int], points: Sequence[Point]) -> list[int]:
    """One account's rows, less the less sure side of any dispute that falls inside it."""
    kept = set(rows)
    for point in points:
        held = [[row for row in side if row in kept] for side in point.sides]
        surest = np.argmax([telling.belongs[side].sum() for side in held])
        kept -= {
            r for n, side in enumerate(held) for r in side if n != surest and telling.belongs[r] < 1
        }
    return sorted(kept)
