"""Fitting the choice of rivals, the sorting, the headings and the disputes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tellings.accounts import sorting
from tellings.accounts.headings import heading_features
from tellings.accounts.links import Links
from tellings.accounts.rivals import (
    Rivals,
    agreement,
    agreement_features,
    option_features,
    options,
    quarrel_features,
)
from tellings.accounts.telling import trial
from tellings.disputes.clashes import Pairs, Sentences, clash_features, near_pairs, pair_features
from tellings.judge.verdicts import Judge
from tellings.models.arrays import softmax
from tellings.training.accounts.folds import Folds, Rows
from tellings.training.accounts.labels import MIXED, EventLabels, among
from tellings.training.accounts.roles import MIXED_WEIGHT


class Case(NamedTuple):
    """An event whose sentences have been judged against the seeds of its accounts."""

    labels: EventLabels
    links: Links
    seeds: sorting.Seeds

    @property
    def accounts(self) -> np.ndarray:
        """For each node, its labelled account as the seeds number them, or else below zero."""
        sides = _sides(self.labels, self.links)
        if len(self.links) > len(self.links.rows):
            return sides
        votes = np.zeros((len(self.seeds), len(self.labels.accounts)))
        for number, own in enumerate(self.seeds):
            for place, node in enumerate(own):
                votes[number, max(sides[node], 0)] += (sides[node] >= 0) / (1 + place)
        numbers = {int(v.argmax()): n for n, v in enumerate(votes) if v.max() > 0}
        return np.array([numbers.get(side, -1) if side >= 0 else side for side in sides])

    @property
    def is_sound(self) -> bool:
        """Whether each account's seeds stand for a labelled account of their own."""
        return len(set(self.accounts[self.accounts >= 0])) == len(self.seeds)


def fit_rivals(folds: Folds, judged: Mapping[EventLabels, tuple[Links, list[int]]]) -> None:
    examples = []
    for labels, (links, nodes) in judged.items():
        sides = _sides(labels, links)[nodes]
        i, j = np.nonzero(np.triu(np.outer(sides >= 0, sides >= 0), 1))
        features = agreement_features(links, nodes)[i, j]
        examples.append((labels, Rows(features, sides[i] == sides[j], np.ones(len(i)))))
    folds.fit("agreement", examples, hidden=16, decay=0.5)
    examples = []
    for labels, (links, nodes) in judged.items():
        sides = _sides(labels, links)[nodes]
        worth = 1 + 0.3 * among((links.statements[node].text for node in nodes), labels.core)
        merits = np.array([_merit(sides, worth, option) for option in options(len(nodes))])
        features = option_features(links, nodes, agreement(links, nodes, folds.without(labels)))
        best = merits >= merits.max() - 1e-6
        examples.append((labels, Rows(features, best, np.ones(1), np.array([len(best)]))))
    folds.fit("rivals", examples, hidden=0, decay=0.1)
    examples = [
        (labels, Rows(quarrel_features(*own), np.array([len(labels.accounts) == 1]), np.ones(1)))
        for labels, own in judged.items()
    ]
    folds.fit("agreed", examples, hidden=0, decay=0.2)


def fit_sorting(folds: Folds, cases: Sequence[Case]) -> None:
    cases = [case for case in cases if case.is_sound]
    wanted = [case.accounts for case in cases]
    fixed = [{own[0]: number for number, own in enumerate(case.seeds)} for case in cases]
    sides = [sorting.first_sides(case.links, case.seeds) for case in cases]
    for round_ in range(sorting.ROUNDS):
        features = [
            sorting.side_features(*case[1:], s) for case, s in zip(cases, sides, strict=True)
        ]
        examples = [
            (case.labels, _choices(x, y))
            for case, x, y in zip(cases, features, wanted, strict=True)
            if len(case.seeds) > 1
        ]
        folds.fit(name := f"sorting{round_}", examples, hidden=0, decay=0.1)
        sides = [
            sorting.pinned(softmax(folds.without(case.labels).network(name)(x)), own)
            for case, x, own in zip(cases, features, fixed, strict=True)
        ]
    examples = []
    for case, own, y in zip(cases, sides, wanted, strict=True):
        count = len(case.links.rows)
        weights = np.where(y == MIXED, MIXED_WEIGHT, 1.0)[:count]
        x = sorting.belonging_features(*case[1:], own)[:count]
        examples.append((case.labels, Rows(x, (y == own.argmax(axis=1))[:count], weights)))
    folds.fit("belonging", examples, hidden=16, decay=1.0)
    examples = []
    for (labels, links, seeds), own, y in zip(cases, sides, wanted, strict=True):
        belongs, count = (
            sorting.belonging(links, seeds, own, folds.without(labels)),
            len(links.rows),
        )
        core = among((s.text for s in links.statements), labels.core) & (y == own.argmax(axis=1))
        x = heading_features(links, seeds, own, belongs)
        examples.append((labels, Rows(x, core[:count], 0.02 + links.roles.core[links.rows])))
    folds.fit("heading", examples, hidden=0, decay=0.3)


def fit_third(folds: Folds, tried: Mapping[EventLabels, tuple[Links, Rivals]]) -> None:
    examples = [
        (k, Rows(trial(*own, folds.without(k)), np.array([len(k.accounts) == 3]), np.ones(1)))
        for k, own in tried.items()
    ]
    folds.fit("third", examples, hidden=0, decay=0.2)


def fit_promise(folds: Folds, events: Mapping[EventLabels, Sentences]) -> None:
    examples = []
    for labels, sentences in events.items():
        pairs = near_pairs(sentences)
        examples += _clash_rows(labels, sentences, pairs, pair_features(sentences, pairs))
        plain = sentences._replace(stakes=None)
        examples += _clash_rows(labels, plain, pairs[::3], pair_features(plain, pairs[::3]))
    folds.fit("judge_promise", examples, hidden=24, decay=0.3)


def fit_clashes(folds: Folds, judged: Mapping[EventLabels, tuple[Sentences, Pairs, Judge]]) -> None:
    examples = []
    for labels, (sentences, pairs, judge) in judged.items():
        for own in (sentences, sentences._replace(stakes=None)):
            examples += _clash_rows(labels, own, pairs, clash_features(own, pairs, judge))
    folds.fit("judge_clash", examples, hidden=16, decay=0.5)


def _clash_rows(
    labels: EventLabels, sentences: Sentences, pairs: Pairs, features: np.ndarray
) -> list[tuple[EventLabels, Rows]]:
    texts = [statement.text for statement in sentences.statements]
    clash = np.array([labels.clash(texts[i], texts[j]) for i, j in pairs], bool)
    return [(labels, Rows(features, clash, np.ones(len(pairs))))]


def _sides(labels: EventLabels, links: Links) -> np.ndarray:
    return labels.sides([statement.text for statement in links.statements])


def _merit(sides: np.ndarray, worth: np.ndarray, option: Sequence[int]) -> float:
    """Each account that a set of headings names counts for it, and each other heading against."""
    named: dict[int, float] = {}
    for node in option:
        if sides[node] >= 0:
            named[sides[node]] = max(named.get(sides[node], 0), worth[node])
    return sum(named.values()) - 0.5 * (len(option) - len(named))


def _choices(features: np.ndarray, wanted: np.ndarray) -> Rows:
    known, accounts = wanted >= 0, features.shape[1]
    chosen = np.eye(accounts)[wanted[known]].ravel()
    sizes = np.full(known.sum(), accounts)
    # A small account's sentences count for more, since as many of its best are shown.
    weights = np.bincount(wanted[known])[wanted[known]] ** -0.3
    return Rows(features[known].reshape(-1, features.shape[2]), chosen, weights, sizes)
