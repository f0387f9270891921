"""Fitting `check` on labelled drafts: which sentences to judge, their bearing, and the verdict.

Each stage learns from what the earlier ones, and the judge, make of events that they never saw.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from tellings.check.candidates import JUDGED, SIDES, Candidates, find_candidates
from tellings.check.drafts import parse_draft
from tellings.check.evidence import Evidence, judge_all, read_evidence
from tellings.check.lines import read_lines
from tellings.check.verdicts import (
    BEARINGS,
    CONTRADICTED,
    DISPUTED,
    SUPPORTED,
    UNSOURCED,
    VERDICTS,
    bearings,
    claim_features,
    sentence_features,
)
from tellings.core.filters import NO_FILTERS
from tellings.judge.local import LocalJudge
from tellings.models.arrays import Floats
from tellings.models.feed_forward import CLIP, FeedForward
from tellings.models.learned import Learned
from tellings.models.runtime import Models
from tellings.store.sources import open_store
from tellings.training.accounts.folds import Folds, Rows, fold_of
from tellings.training.accounts.labels import DraftLine, EventLabels, among

_DECAY = 10.0  # on standardised features, against the summed loss
_RIDGE = 2.0  # for each pair


class LineCase(NamedTuple):
    event: EventLabels
    line: DraftLine
    evidence: Evidence
    odds: Floats


def train_check(
    events: Sequence[EventLabels], judged: Sequence[EventLabels], judges: Folds, models: Models
) -> Learned:
    """Only the events that are `judged` cost inference, about 50 pairs each."""
    folds, found = Folds(), {event: candidates_of(event, models) for event in events}
    fit_nearness(folds, found)
    read = {e: evidence_of(e, [near.best(folds.without(e)) for near in found[e]]) for e in judged}
    fit_probes(folds, read, LocalJudge(models, 0))
    cases = []
    for event, evidence in read.items():
        judge = LocalJudge(models, JUDGED * len(evidence), judges.without(event))
        odds = judge_all(evidence, judge, folds.without(event))
        cases += [LineCase(event, *own) for own in zip(event.draft, evidence, odds, strict=True)]
    fit_verdicts(folds, cases)
    return folds.weights[-1]


def candidates_of(event: EventLabels, models: Models) -> list[Candidates]:
    with closing(open_store(event.source)) as store, store.snapshot():
        return find_candidates(store, models, [line.text for line in event.draft], NO_FILTERS)


def evidence_of(event: EventLabels, near: Sequence[Candidates]) -> list[Evidence]:
    lines, _ = read_lines(parse_draft("\n\n".join(line.text for line in event.draft)), "en")
    speakers = {line.text: line.speaker for line in lines}
    return read_evidence(near, [speakers.get(line.text) for line in event.draft], "en")


def fit_probes(
    folds: Folds, read: Mapping[EventLabels, Sequence[Evidence]], judge: LocalJudge
) -> None:
    """Ridge regression from the untuned model's reading to whether a sentence is for or against."""
    every = [(e, *both) for e, own in read.items() for both in zip(e.draft, own, strict=True)]
    x = judge.read_untuned([pair for _, _, evidence in every for pair in evidence.pairs])
    y = np.vstack([np.stack(_sides(own.near, line), axis=1) for _, line, own in every])
    home = np.array([fold_of(event) for event, _, own in every for _ in own.statements])
    mean, scale = x.mean(axis=0), x.std(axis=0)

    def without(fold: int) -> dict[str, np.ndarray]:
        rows, wanted = (x[home != fold] - mean) / scale, y[home != fold] - y.mean(axis=0)
        gram = rows.T @ rows + _RIDGE * len(rows) * np.eye(len(mean))
        probes = np.linalg.solve(gram, rows.T @ wanted) / scale[:, None]
        return {"probes": probes, "probe_offsets": -mean @ probes}

    folds.add(without)


def fit_nearness(folds: Folds, found: Mapping[EventLabels, Sequence[Candidates]]) -> None:
    for column, side in enumerate(SIDES):
        examples = [
            (event, Rows(near.features, _sides(near, line)[column], np.ones(len(near.sentences))))
            for event, own in found.items()
            for near, line in zip(own, event.draft, strict=True)
        ]
        folds.fit(f"near_{side}", examples, hidden=16, decay=0.1)


def fit_verdicts(folds: Folds, cases: Sequence[LineCase], decay: float = _DECAY) -> None:
    def sentences(case: LineCase) -> tuple[Floats, np.ndarray]:
        features = sentence_features(case.evidence, case.odds, folds.without(case.event))
        supports, contradicts = _sides(case.evidence.near, case.line)
        return features, np.where(supports, 0, np.where(contradicts, 1, 2))

    def claim(case: LineCase) -> tuple[Floats, np.ndarray]:
        chances = bearings(case.evidence, case.odds, folds.without(case.event))
        features = claim_features(case.evidence, case.odds, chances)
        return features[None], np.array([VERDICTS.index(verdict_of(case.line))])

    _fit(folds, "bearing", BEARINGS, cases, sentences, decay)
    _fit(folds, "verdict", VERDICTS, cases, claim, decay)


def verdict_of(line: DraftLine) -> str:
    if line.supports:
        return DISPUTED if line.contradicts else SUPPORTED
    return CONTRADICTED if line.contradicts else UNSOURCED


def softmax_regression(features: Floats, labels: np.ndarray, decay: float) -> list[FeedForward]:
    """A linear logit for each class."""
    mean, spread = features.mean(axis=0), features.std(axis=0)
    scale = np.where(spread < 1e-4, 1e9, spread)
    x = np.column_stack([((features - mean) / scale).clip(-CLIP, CLIP), np.ones(len(labels))])
    wanted = np.eye(labels.max() + 1)[labels]
    shape = (x.shape[1], wanted.shape[1])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(shape)
        chances, held = log_softmax(x @ weights, axis=1), weights.copy()
        held[-1] = 0
        gradient = x.T @ (np.exp(chances) - wanted) + decay * held
        return decay / 2 * (held**2).sum() - (wanted * chances).sum(), gradient.ravel()

    fitted = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B").x.reshape(shape)
    none = np.zeros((len(mean), 0)), np.zeros(0), np.zeros(0)
    return [FeedForward(mean, scale, *none, own[:-1], own[-1:]) for own in fitted.T]


def _fit(
    folds: Folds,
    name: str,
    classes: Sequence[str],
    cases: Sequence[LineCase],
    rows: Callable[[LineCase], tuple[Floats, np.ndarray]],
    decay: float,
) -> None:
    examples = [(fold_of(case.event), *rows(case)) for case in cases if case.evidence.statements]
    for fold, old in enumerate(folds.weights):
        features = np.concatenate([x for own, x, _ in examples if own != fold])
        labels = np.concatenate([y for own, _, y in examples if own != fold])
        fitted = zip(classes, softmax_regression(features, labels, decay), strict=True)
        folds.weights[fold] = old.plus(**{f"{name}_{own}": network for own, network in fitted})


def _sides(near: Candidates, line: DraftLine) -> list[np.ndarray]:
    texts = [sentence.text for sentence in near.sentences]
    return [among(texts, line.supports), among(texts, line.contradicts)]
