"""Ordering for reading: balanced over the headings, and with neighbours that follow on.

The aims are those of Shahshahani, Kamps and Marx (2019), section 3.2.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from tellings.core.results import Quote
from tellings.retrieval.idf import idf
from tellings.store.analysis import analyse
from tellings.store.protocol import Hit

# Past this many passages a section is a list to search, not a text to read.
_MAX_ORDERED = 100


def balanced(rankings: Sequence[Sequence[Hit]], budget: int) -> list[list[Hit]]:
    """Each ranking's share of one budget, taken in rounds, with no passage twice.

    Within a round the best score goes first, so it gets in where the budget ends mid-round.
    """
    shares: list[list[Hit]] = [[] for _ in rankings]
    taken: set[str] = set()
    while len(taken) < budget:
        offers = [
            (len(shares[i]), -hit.score, i, hit)
            for i, ranking in enumerate(rankings)
            if (hit := next((hit for hit in ranking if hit.passage not in taken), None))
        ]
        if not offers:
            break
        *_, i, hit = min(offers)
        shares[i].append(hit)
        taken.add(hit.passage)
    return shares


def following_on(quotes: Sequence[Quote]) -> list[Quote]:
    """A path from the first quote on which neighbours are most alike.

    Quotes from one document stay together, in the order in which they were written.
    """
    runs: dict[str, list[Quote]] = {}
    for quote in quotes[:_MAX_ORDERED]:
        runs.setdefault(quote.document, []).append(quote)
    blocks = [sorted(run, key=lambda quote: quote.start) for run in runs.values()]
    likeness = word_overlap([" ".join(quote.text for quote in block) for block in blocks])
    return [
        *(quote for i in smoothest_path(likeness) for quote in blocks[i]),
        *quotes[_MAX_ORDERED:],
    ]


def word_overlap(texts: Sequence[str]) -> np.ndarray:
    """Cosines between texts, over stems weighted by their rarity among these texts."""
    bags = [dict.fromkeys(analyse(text, "en")) for text in texts]
    spread = Counter(word for bag in bags for word in bag)
    column = {word: i for i, word in enumerate(spread)}
    vectors = np.zeros((len(texts), len(column)))
    for row, bag in enumerate(bags):
        vectors[row, [column[word] for word in bag]] = 1
    vectors *= idf(list(spread.values()), len(texts))
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return np.asarray(vectors @ vectors.T)


def smoothest_path(likeness: np.ndarray) -> list[int]:
    """An open tour from item 0 with a high sum of likeness: nearest neighbour, then 2-opt."""
    like, size = likeness.round(9).tolist(), len(likeness)
    path, left = [0][:size], list(range(1, size))
    while left:
        path.append(max(left, key=like[path[-1]].__getitem__))
        left.remove(path[-1])
    improved = True
    while improved:
        improved = False
        for i in range(1, size):
            for j in range(i + 1, size):
                gain = like[path[i - 1]][path[j]] - like[path[i - 1]][path[i]]
                if j + 1 < size:
                    gain += like[path[i]][path[j + 1]] - like[path[j]][path[j + 1]]
                if gain > 1e-6:
                    path[i : j + 1] = path[j : i - 1 : -1]
                    improved = True
    return path
