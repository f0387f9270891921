"""The years that passages and headings mention."""

import re
from collections.abc import Sequence
from statistics import median

import numpy as np

_YEAR = re.compile(r"\b(1[0-9]{3}|20[0-9]{2})(?![0-9])")
_PERIOD = re.compile(
    r"\b(?P<first>1[0-9]{3}|20[0-9]{2})(?![0-9])"
    r"(?:(?P<decade>'?s)|\s*(?:[-–—]|to)\s*(?P<last>[0-9]{4}|[0-9]{2}|present))?"
    r"|\b(?P<century>[12]?[0-9])(?:st|nd|rd|th)[ -]centur",
    re.IGNORECASE,
)


def period_of(heading: str) -> tuple[int, int] | None:
    """The years that "1914–18", "the 1960s" or "19th century" span."""
    years = []
    for found in _PERIOD.finditer(heading):
        if found["century"]:
            years += [int(found["century"]) * 100 - 100, int(found["century"]) * 100 - 1]
            continue
        first, last = int(found["first"]), found["last"] or found["first"]
        end = int(last) if last.isdigit() else 2099
        end = first + (end - first) % 100 if len(last) == 2 else end
        years += [first, end + 9 * bool(found["decade"])]
    return (min(years), max(years)) if years else None


def year_features(
    texts: Sequence[str], paths: Sequence[Sequence[str]], belief: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """How well each passage's years fit each heading's period, from -1 to 1; and how late in the
    page's story each passage falls, from -1 to 1. Both are 0 where no year is named."""
    years = [np.array(_YEAR.findall(text), dtype=np.int64) for text in texts]
    dated = np.array([len(found) > 0 for found in years])
    fit = np.zeros((len(texts), len(paths)))
    for column, path in enumerate(paths):
        if period := next(filter(None, map(period_of, reversed(path[1:]))), None):
            for row in np.flatnonzero(dated):
                fit[row, column] = 2 * np.mean(years[row].clip(*period) == years[row]) - 1
    typical = np.array([median(found) if len(found) else 0 for found in years])
    weights = belief * dated
    lateness = np.sign(typical[:, None] - typical) @ weights / (weights.sum() + 0.5)
    return fit, lateness * dated
