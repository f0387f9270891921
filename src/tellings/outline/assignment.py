"""Sharing passages out among an outline's headings, under a budget for each.

The greedy rules are those of Shahshahani, Kamps and Marx (2019), sections 3.2 and 4.2.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from tellings.core.documents import Heading
from tellings.core.errors import UsageError
from tellings.store.protocol import Hit

# Each heading's passages, best first, by the heading's id.
Rankings = dict[str, list[Hit]]
Budgets = Mapping[str, int]

MAX_PAIRINGS = 20_000_000
_MAX_DENSE_CELLS = 8_000_000


def distinct_headings(root: Heading) -> list[Heading]:
    """The outline in reading order. A path that occurs twice is one heading."""
    first: dict[str, Heading] = {}
    for heading in root.walk():
        first.setdefault(heading.id, heading)
    return list(first.values())


def assign(root: Heading, rankings: Rankings, method: str, budget: int | Budgets) -> Rankings:
    """Every heading's share of its own ranking, best first."""
    headings = distinct_headings(root)
    budgets = {h.id: budget for h in headings} if isinstance(budget, int) else budget
    ranked = {h.id: rankings.get(h.id, []) for h in headings}
    shares = _METHODS[method](headings, ranked, budgets)
    return {h.id: shares[h.id] for h in headings}


def independent(headings: Sequence[Heading], rankings: Rankings, budgets: Budgets) -> Rankings:
    """No rule: each heading keeps the top of its ranking, and passages may repeat."""
    return {h.id: rankings[h.id][: budgets[h.id]] for h in headings}


def top_down(headings: Sequence[Heading], rankings: Rankings, budgets: Budgets) -> Rankings:
    """The title chooses first, then each level below it in outline order."""
    return _in_turn(sorted(headings, key=lambda h: len(h.path)), rankings, budgets)


def bottom_up_score(headings: Sequence[Heading], rankings: Rankings, budgets: Budgets) -> Rankings:
    """The deepest level chooses first, and the title last (Cutter's rule)."""
    return _in_turn(sorted(headings, key=lambda h: -len(h.path)), rankings, budgets)


def bottom_up_sumscore(
    headings: Sequence[Heading], rankings: Rankings, budgets: Budgets
) -> Rankings:
    """The same shares as bottom-up, each re-ranked by its passages' scores over all headings."""
    total: dict[str, float] = defaultdict(float)
    for ranking in positive(rankings).values():
        for passage, score in ranking:
            total[passage] += score
    return {
        heading: sorted((Hit(p, total[p]) for p, _ in share), key=lambda hit: -hit.score)
        for heading, share in bottom_up_score(headings, rankings, budgets).items()
    }


def optimal(headings: Sequence[Heading], rankings: Rankings, budgets: Budgets) -> Rankings:
    """The shares with the greatest sum of score / rank: passages matched to (heading, rank)."""
    slots = {h.id: min(budgets[h.id], len(rankings[h.id])) for h in headings}
    pairings = sum(count * len(rankings[heading]) for heading, count in slots.items())
    if pairings > MAX_PAIRINGS:
        raise UsageError(
            f'"{headings[0].path[0]}" is too large to assign optimally: {pairings:,} pairings of '
            f"passage and rank, and the limit is {MAX_PAIRINGS:,}. Ask for fewer passages a "
            "heading, split the outline, or choose another assignment."
        )
    if not pairings:
        return {heading: [] for heading in slots}

    column_of: dict[str, int] = {}
    owners: list[str] = []
    rows, columns, worths = [], [], []
    for heading, ranking in positive(rankings).items():
        passages = [column_of.setdefault(hit.passage, len(column_of)) for hit in ranking]
        ranks = np.arange(slots[heading])
        rows.append(np.repeat(len(owners) + ranks, len(ranking)))
        columns.append(np.tile(np.array(passages, dtype=np.int64), len(ranks)))
        worths.append(np.outer(1 / (ranks + 1), [hit.score for hit in ranking]).ravel())
        owners += [heading] * len(ranks)

    shape = len(owners), len(column_of)
    pairs = _match(np.concatenate(rows), np.concatenate(columns), np.concatenate(worths), shape)
    owner_of = {column: owners[row] for row, column in pairs}
    return {
        heading: [hit for hit in ranking if owner_of.get(column_of[hit.passage]) == heading]
        for heading, ranking in rankings.items()
    }


def positive(rankings: Rankings) -> Rankings:
    """Scores shifted above zero if any is not, as log-likelihoods and logits are not.

    A sum or a quotient of negative scores would favour the worse passage.
    """
    scores = [hit.score for ranking in rankings.values() for hit in ranking]
    low, high = min(scores, default=1.0), max(scores, default=1.0)
    if low > 0:
        return rankings
    margin = (high - low) / 100 or 1.0
    return {h: [Hit(p, s - low + margin) for p, s in ranking] for h, ranking in rankings.items()}


def _in_turn(order: Iterable[Heading], rankings: Rankings, budgets: Budgets) -> Rankings:
    taken: set[str] = set()
    shares = {}
    for heading in order:
        free = [hit for hit in rankings[heading.id] if hit.passage not in taken]
        shares[heading.id] = free[: budgets[heading.id]]
        taken.update(hit.passage for hit in shares[heading.id])
    return shares


def _match(
    rows: np.ndarray, columns: np.ndarray, worths: np.ndarray, shape: tuple[int, int]
) -> list[tuple[int, int]]:
    """A matching of greatest worth in a bipartite graph. Rows may stay unmatched."""
    from scipy.optimize import linear_sum_assignment
    from scipy.sparse import csr_matrix, hstack, identity
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    worths = worths / worths.max()
    if shape[0] * shape[1] <= _MAX_DENSE_CELLS:
        table = np.zeros(shape)
        table[rows, columns] = worths
        matched = zip(*linear_sum_assignment(table, maximize=True), strict=True)
        return [(row, column) for row, column in matched if table[row, column] > 0]
    # The sparse solver bids prices up by differences of worth, so whole numbers bound its time.
    # It must match every row, so each has a spare column of its own that is worth the least.
    edges = csr_matrix((np.ceil(worths * 10_000) + 1, (rows, columns)), shape=shape)
    graph = hstack([edges, identity(shape[0])], format="csr")
    matched = zip(*min_weight_full_bipartite_matching(graph, maximize=True), strict=True)
    return [(row, column) for row, column in matched if column < shape[1]]


_METHODS: dict[str, Callable[[Sequence[Heading], Rankings, Budgets], Rankings]] = {
    "none": independent,
    "top-down": top_down,
    "bottom-up-score": bottom_up_score,
    "bottom-up-sumscore": bottom_up_sumscore,
    "optimal": optimal,
}
