"""Arithmetic that the scorers share. A figure is None where there was nothing to judge."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

# A report, or a part of one, as a command prints it with --format json.
Printed = Mapping[str, Any]
Figures = dict[str, float | None]


def mean(values: Iterable[float | None]) -> float | None:
    judged = [value for value in values if value is not None]
    return fmean(judged) if judged else None


def mean_figures(rows: Sequence[Figures]) -> Figures:
    return {name: mean(row[name] for row in rows) for name in rows[0]} if rows else {}


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def f_measure(precision: float, recall: float) -> float:
    return share(2 * precision * recall, precision + recall)


def quotes_of_accounts(report: Printed) -> list[Printed]:
    lists = [account["sentences"] for account in report["accounts"]]
    lists += [side for dispute in report["disputes"] for side in dispute["sides"]]
    return [quote for quotes in (*lists, report["undisputed"]) for quote in quotes]
