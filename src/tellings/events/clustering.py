"""Average-link clustering of a sparse matrix, in which a missing pair counts as zero."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, triu


def average_link(links: csr_array, cut: float) -> list[list[int]]:
    """Groups of rows, joined for as long as the mean link between two groups reaches `cut`.

    Each round joins all the groups that are each other's nearest. That gives the same result as
    joining the best pair again and again, because a joined group is never nearer to a third than
    the nearer of its parts was. For that reason too, a group with none near enough is finished.
    """
    groups = [[row] for row in range(links.shape[0])]
    finished: list[list[int]] = []
    sums = links.tocsr()
    while groups:
        nearest = _nearest(sums, np.array([len(group) for group in groups]), cut)
        joined: list[list[int]] = []
        place: dict[int, int] = {}
        for row, (group, other) in enumerate(zip(groups, nearest, strict=True)):
            if other < 0:
                finished.append(group)
            elif other < row and nearest[other] == row:
                place[row] = place[other]
                joined[place[row]] += group
            else:
                place[row] = len(joined)
                joined.append(group)
        cells = np.array([list(place.values()), list(place)], np.int32)
        merge = csr_array((np.ones(len(place), np.float32), cells), (len(joined), len(groups)))
        groups, sums = joined, merge @ sums @ merge.T
    return sorted(map(sorted, finished))


def _nearest(sums: csr_array, sizes: NDArray[np.int64], cut: float) -> list[int]:
    """Each group's nearest other, or -1 where none reaches the cut."""
    # One triangle serves both ways, so that rounding cannot leave a round with no mutual pair.
    pairs = triu(sums, 1)
    means = pairs.data / (sizes[pairs.row] * sizes[pairs.col])
    near = means >= cut
    ends = pairs.row[near], pairs.col[near]
    rows, others = np.concatenate(ends), np.concatenate(ends[::-1])
    # One whole number orders the links. Ties go to the least XOR of the two rows, which pairs off
    # a crowd of identical copies in few rounds.
    order = np.tile(means[near] * 2**20, 2).astype(np.int64) * 2**32 - (rows ^ others)
    best = np.zeros(len(sizes), np.int64)
    np.maximum.at(best, rows, order)
    nearest = np.full(len(sizes), -1)
    chosen = order == best[rows]
    nearest[rows[chosen]] = others[chosen]
    return list(nearest.tolist())
