"""How many accounts there are: the theses, grouped by the evidence that they share.

Two theses are of one account when the same sentences support them. A group is a rival of another
only when the inference model also finds that they contradict each other.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tellings.accounts.focus import FOCUSED
from tellings.accounts.roles import Roles
from tellings.accounts.stances import Stances
from tellings.models.arrays import Floats, unit
from tellings.retrieval.continuity import neighbourhood
from tellings.retrieval.pool import Pool
from tellings.scenario.array_ops import sigmoid

THESES, WITNESSES = 8, 40  # at depth 1
_FEWEST_WITNESSES = 18
_LEAST_THESIS = 0.8  # log odds
_REPEATS = 0.68  # cosine
_LEAST_ALONE = 1.1
_ONE_ACCOUNT, _FAR_APART = -0.55, -1.0  # log odds
_RIVAL_MEAN, _RIVAL_BEST = 0.15, 0.45  # chances of contradiction


@dataclass(frozen=True, slots=True)
class Camp:
    """An account's statements: a user's claim if it has one, and its theses, best first."""

    claim: str | None
    theses: tuple[int, ...]

    def statements(self, pool: Pool) -> list[str]:
        return [*filter(None, [self.claim]), *(pool.sentences[row].text for row in self.theses)]


def choose_theses(pool: Pool, roles: Roles, most: int) -> list[int]:
    """The likeliest theses. Repeats are marked down, so that a rare account is not crowded out."""
    rows = np.flatnonzero((roles.thesis > _LEAST_THESIS) & (roles.sided > 0))
    worth, chosen = roles.thesis[rows].copy(), list[int]()
    while len(chosen) < min(most, len(rows)):
        best = int(np.argmax(worth))
        chosen.append(int(rows[best]))
        worth -= 5 * np.maximum(pool.vectors[rows] @ pool.vectors[rows[best]] - _REPEATS, 0)
        worth[best] = -np.inf
    return chosen


def choose_witnesses(roles: Roles, theses: Sequence[int], most: int) -> list[int]:
    best = [int(r) for r in np.argsort(-roles.sided, kind="stable") if roles.sided[r] > 0]
    return sorted(list(dict.fromkeys([*theses, *best]))[: max(most, len(theses))])


def find_camps(
    pool: Pool, roles: Roles, stances: Stances, claims: Sequence[str], *, depth: int
) -> list[Camp]:
    """A camp for each of the user's claims, in order, and then the rivals that were found."""
    calls = 3 * stances.left // 4
    large = len(pool.sentences) > FOCUSED
    # In a large pool the theses repeat each other, so it takes more of them to meet every account.
    wanted = THESES + 4 * (depth - 1) + 3 * large
    most = min(wanted, calls // _FEWEST_WITNESSES - len(claims))
    theses = choose_theses(pool, roles, max(most, 0))
    if not theses or len(theses) + len(claims) == 1:
        return [Camp(c, ()) for c in claims] + [Camp(None, (row,)) for row in theses]
    heads = [*claims, *(pool.sentences[row].text for row in theses)]
    rows = choose_witnesses(
        roles,
        theses,
        min((_FEWEST_WITNESSES if large else WITNESSES) * depth, calls // len(heads) - len(claims)),
    )
    stance = stances.towards([*claims, *(pool.sentences[row].text for row in rows)], heads)
    own = [*range(len(claims)), *(len(claims) + rows.index(row) for row in theses)]
    support, contradiction, entailment, likeness = (matrix[own] for matrix in stance)
    contradiction, entailment = _mutual(contradiction), np.maximum(entailment, entailment.T)
    voices = neighbourhood(pool.sentences)[np.ix_(rows, rows)]
    agreement = (
        2.05 * _shared_evidence(stance.support[len(claims) :], voices)
        + 2.2 * _mutual(support)
        + 0.4 * likeness
        + 0.7 * entailment
        - 0.95 * contradiction
        + 0.1
    )
    # A claim on some side issue must not draw in a thesis by chance.
    unrelated = (entailment < 0.3) & (likeness < 0.05)
    unrelated[len(claims) :, len(claims) :] = False
    weight = sigmoid(np.array([4.0] * len(claims) + list(roles.thesis[theses] - 1.5), np.float32))
    groups = _agglomerate(agreement, weight, len(claims), unrelated)

    kept = [group for group in groups if group[0] < len(claims)]
    for group in sorted(groups[len(kept) :], key=lambda group: -weight[group].sum()):
        strong = len(group) > 1 or roles.thesis[theses[group[0] - len(claims)]] >= _LEAST_ALONE
        against = [_rivals(contradiction, weight, group, other, large=large) for other in kept]
        apart = [_mean(agreement, weight, group, other) < _FAR_APART for other in kept]
        rival = any(against) and all(map(max, against, apart))
        if not kept or (strong and (rival or claims)):
            kept.append(group)
    return [
        Camp(
            claims[group[0]] if group[0] < len(claims) else None,
            tuple(theses[head - len(claims)] for head in group if head >= len(claims)),
        )
        for group in kept
    ]


def _shared_evidence(support: Floats, voices: Floats) -> Floats:
    """The correlation between each two claims of the support that each voice gives them."""
    by_voice = support + voices @ support
    by_voice -= 0.7 * by_voice.mean(axis=1, keepdims=True)
    columns = unit((by_voice - by_voice.mean(axis=0)).T)
    return columns @ columns.T


def _agglomerate(
    agreement: Floats, weight: Floats, claims: int, unrelated: "np.ndarray"
) -> list[list[int]]:
    """Average-link clustering, which never joins two of the first `claims` items."""
    groups = [[item] for item in range(len(weight))]
    while True:
        merges = [
            (_mean(agreement, weight, first, second), i, j)
            for j, second in enumerate(groups)
            for i, first in enumerate(groups[:j])
            if second[0] >= claims and not unrelated[first[0], second].all()
        ]
        best, i, j = max(merges, default=(-np.inf, 0, 0))
        if best < _ONE_ACCOUNT:
            return groups
        groups[i] = sorted(groups[i] + groups.pop(j))


def _rivals(
    contradiction: Floats, weight: Floats, ours: list[int], theirs: list[int], *, large: bool
) -> bool:
    """A large pool's theses each tell another part, so there one flat contradiction will do."""
    sharpest = float(contradiction[np.ix_(ours, theirs)].max())
    if large and sharpest >= 0.9:
        return True
    return sharpest >= _RIVAL_BEST and _mean(contradiction, weight, ours, theirs) >= _RIVAL_MEAN


def _mean(matrix: Floats, weight: Floats, ours: list[int], theirs: list[int]) -> float:
    return float(
        np.average(matrix[np.ix_(ours, theirs)], weights=np.outer(weight[ours], weight[theirs]))
    )


def _mutual(matrix: Floats) -> Floats:
    return np.asarray((matrix + matrix.T) / 2, np.float32)
