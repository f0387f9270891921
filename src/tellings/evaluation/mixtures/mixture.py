"""A mixture: a query, candidate sentences, and which of them belong with the query."""

from dataclasses import dataclass

Sentences = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Puzzle:
    """All that a solver may see. `count` is known only for fixed-count stopping."""

    id: str | int
    query: str
    candidates: Sentences
    count: int | None = None


@dataclass(frozen=True, slots=True)
class Mixture:
    """`target` holds candidate indices in true order, the query left out.

    `others` holds the distractor scenarios likewise; a candidate in neither is a lone sentence.
    """

    id: str | int
    query: str
    candidates: Sentences
    target: tuple[int, ...]
    query_position: int = 0
    ordered: bool = True
    others: tuple[tuple[int, ...], ...] = ()
