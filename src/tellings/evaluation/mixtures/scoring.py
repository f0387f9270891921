"""The paper's measures (section 5): macro F1, Kendall's τ, and Spearman's ρ between the two."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean

from tellings.evaluation.mixtures.mixture import Mixture


def f1(mixture: Mixture, selected: Sequence[int]) -> float:
    return 2 * len(set(selected) & set(mixture.target)) / (len(selected) + len(mixture.target))


def kendall_tau(mixture: Mixture, selected: Sequence[int]) -> float | None:
    """Over the rightly selected sentences. None where there is no order to compare."""
    ranks = [mixture.target.index(index) for index in selected if index in mixture.target]
    if len(ranks) < 2 or not mixture.ordered:
        return None
    return fmean(1 if a < b else -1 for a, b in combinations(ranks, 2))


def spearman_rho(pairs: Sequence[tuple[float, float]]) -> float | None:
    from scipy.stats import spearmanr

    if len({a for a, _ in pairs}) < 2 or len({b for _, b in pairs}) < 2:
        return None
    return float(spearmanr(pairs).statistic)


def score(
    mixtures: Sequence[Mixture], selections: Mapping[str | int, Sequence[int]]
) -> dict[str, float | None]:
    """A mixture with no selection scores zero."""
    chosen = [(mixture, selections.get(mixture.id, ())) for mixture in mixtures]
    both = [(f1(*pair), tau) for pair in chosen if (tau := kendall_tau(*pair)) is not None]
    return {
        "mixtures": len(mixtures),
        "f1": fmean(f1(*pair) for pair in chosen),
        "tau": fmean(tau for _, tau in both) if both else None,
        "rho": spearman_rho(both),
        "f1_selecting_all": fmean(f1(m, range(len(m.candidates))) for m in mixtures),
        "unanswered": sum(mixture.id not in selections for mixture in mixtures),
    }
