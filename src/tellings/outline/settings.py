"""The choices that shape a filled outline."""

from dataclasses import dataclass
from numbers import Real
from pathlib import Path

from tellings.core.errors import UsageError
from tellings.core.limits import check_count

RANKERS = ("bm25", "rm3", "rerank", "learned")
ASSIGNMENTS = ("none", "top-down", "bottom-up-score", "bottom-up-sumscore", "optimal")
TREC_BUDGET = 20
MAX_PER_HEADING = 1000


@dataclass(frozen=True, slots=True, kw_only=True)
class OutlineSettings:
    """How passages are ranked for each heading, and shared out among the headings.

    `selective` makes a report for people: weak matches are left out, near-copies count as one
    passage, and each section is in reading order. Without it a section is a full ranking, best
    first. With `by`, `per_heading` is the budget of each group.
    """

    per_heading: int = 5
    ranker: str = "learned"
    assign: str = "optimal"
    by: str | None = None
    selective: bool = True
    fill_title: bool = True
    feedback_passages: int = 10
    feedback_terms: int = 10
    query_weight: float = 0.5
    dirichlet_mu: float = 100.0
    rerank_depth: int = 20
    weights: Path | None = None

    def __post_init__(self) -> None:
        _check_choice("ranker", self.ranker, RANKERS)
        _check_choice("assign", self.assign, ASSIGNMENTS)
        for name in ("per_heading", "feedback_passages", "feedback_terms", "rerank_depth"):
            check_count(name, getattr(self, name))
        _check_range("per_heading", self.per_heading, 1, MAX_PER_HEADING)
        _check_range("feedback_passages", self.feedback_passages, 1, 100)
        _check_range("feedback_terms", self.feedback_terms, 1, 500)
        _check_range("query_weight", self.query_weight, 0, 1)
        _check_range("dirichlet_mu", self.dirichlet_mu, 1, 100_000)
        _check_range("rerank_depth", self.rerank_depth, 1, MAX_PER_HEADING)
        if self.weights is not None and self.ranker != "learned":
            raise UsageError(
                f"The {self.ranker} ranker takes no weights file. Use the learned ranker, "
                "or leave the weights out."
            )


def _check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise UsageError(f"{name} cannot be {value!r}. Choose from {', '.join(choices)}.")


def _check_range(name: str, value: object, low: int, high: int) -> None:
    if not isinstance(value, Real) or not low <= float(value) <= high:
        raise UsageError(f"{name} cannot be {value!r}. Give a number from {low} to {high:,}.")
