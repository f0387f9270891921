"""Fitting the wording probes, the roles, their second reading and the affinity."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import lsqr

from tellings.accounts.affinity import affinity_features
from tellings.accounts.answers import ANSWERS, REREAD, answer_features, likely_answers, reread
from tellings.accounts.roles import ROLES, ROUNDS, Roles, next_roles, own_features, role_features
from tellings.accounts.wording import meaning_features, phrase_features, questioned, read_wording
from tellings.judge.local import LocalJudge
from tellings.judge.read_pool import ReadPool
from tellings.judge.statements import read_sentences
from tellings.models.catalogue import RERANKER
from tellings.models.learned import Learned
from tellings.models.runtime import Models
from tellings.retrieval.pool import gather
from tellings.store.sources import open_store
from tellings.training.accounts.folds import Folds, Rows, fold_of
from tellings.training.accounts.labels import MIXED, EventLabels, among
from tellings.training.tuning.fitting import Example, Tuner
from tellings.training.tuning.states import TrainingModels

Events = Mapping[EventLabels, ReadPool]
_MEANING_RIDGE, _PHRASE_RIDGE = 30.0, 6.0
MIXED_WEIGHT = 0.15  # A mixed sentence is never scored, but a reader would rather not see it.
_PAIRS_AN_EVENT = 1200
_TARGET_WEIGHTS = np.array([1, 0.7, 0.4, 0.4, 0.5])


def read_event(labels: EventLabels, models: Models) -> ReadPool:
    with closing(open_store(labels.source)) as store:
        pool = gather(store, models, labels.question)
    return ReadPool(labels.question, pool, read_sentences(pool.sentences, pool.language))


def role_labels(labels: EventLabels, texts: Sequence[str]) -> np.ndarray:
    """A column for each of ROLES."""
    sides = labels.sides(texts)
    contested = among(texts, frozenset().union(*(s for point in labels.points for s in point)))
    return np.stack([sides >= 0, among(texts, labels.core), sides == MIXED, contested], axis=1)


def tune_wording(folds: Folds, events: Events, models: TrainingModels) -> None:
    examples = {}
    for labels, event in events.items():
        wanted = _wording_targets(labels, event)
        wanted[:, -1] = (wanted[:, -1] + 1) / 2
        examples[labels] = list(map(Example, questioned(event), wanted))
    folds.tune("tuning", Tuner(RERANKER, models), examples, _TARGET_WEIGHTS)


def joined_wording(folds: Folds, models: TrainingModels) -> dict[str, Learned]:
    return folds.joined("tuning", Tuner(RERANKER, models), _TARGET_WEIGHTS)


def fit_wording(folds: Folds, events: Events) -> None:
    home = np.concatenate([np.full(len(e), fold_of(labels)) for labels, e in events.items()])
    targets = np.vstack([_wording_targets(labels, event) for labels, event in events.items()])
    meaning = np.vstack([meaning_features(event) for event in events.values()])
    phrases = sparse.vstack([phrase_features(event) for event in events.values()], "csr")

    def ridge(x: Any, strength: float, fold: int) -> np.ndarray:
        columns = []
        for target in targets.T:
            known = (home != fold) & np.isfinite(target)
            own, y = x[known], target[known] - target[known].mean()
            if sparse.issparse(x):
                columns.append(lsqr(own, y, damp=strength**0.5, iter_lim=25)[0])
            else:
                gram = own.T @ own + strength * np.eye(x.shape[1])
                columns.append(np.linalg.solve(gram, own.T @ y))
        return np.stack(columns, axis=1)

    folds.add(
        lambda fold: {
            "meaning_probes": ridge(meaning, _MEANING_RIDGE, fold),
            "phrase_probes": ridge(phrases, _PHRASE_RIDGE, fold),
        }
    )


def fit_roles(folds: Folds, events: Events, models: Models) -> dict[EventLabels, Roles]:
    wording = {k: read_wording(event, models, folds.without(k)) for k, event in events.items()}
    own = {labels: own_features(event, wording[labels]) for labels, event in events.items()}
    wanted = {labels: role_labels(labels, event.pool.texts) for labels, event in events.items()}
    roles: dict[EventLabels, Roles] = {}
    for round_ in range(ROUNDS):
        features = {k: role_features(event, own[k], roles.get(k)) for k, event in events.items()}
        for role in ROLES:
            examples = [(k, _role_rows(role, features[k], y)) for k, y in wanted.items()]
            folds.fit(f"{role}{round_}", examples, hidden=32, decay=0.5)
        roles = {k: next_roles(features[k], wording[k], folds.without(k), round_) for k in events}
    return roles


def fit_answers(
    folds: Folds, events: Events, roles: Mapping[EventLabels, Roles], models: Models
) -> dict[EventLabels, Roles]:
    """The roles as they are once the judge has read the likeliest answers."""
    judges = {labels: LocalJudge(models, ANSWERS, folds.without(labels)) for labels in events}
    read = []
    for labels, event in events.items():
        rows = likely_answers(roles[labels])
        features = answer_features(event, roles[labels], rows, judges[labels])
        read.append((labels, features, role_labels(labels, event.pool.texts)[rows]))
    for role in REREAD:
        examples = [(k, _role_rows(role, x, y)) for k, x, y in read]
        folds.fit(f"answer_{role}", examples, hidden=8, decay=0.3)
    return {k: reread(event, roles[k], judges[k], folds.without(k)) for k, event in events.items()}


def fit_affinity(folds: Folds, events: Events, roles: Mapping[EventLabels, Roles]) -> None:
    random, examples = np.random.default_rng(0), []
    for labels, event in events.items():
        sides = labels.sides(event.pool.texts)
        rows = np.flatnonzero(sides >= 0)
        if len(set(sides[rows])) > 1:
            i, j = random.permutation(np.transpose(np.triu_indices(len(rows), 1)))[
                :_PAIRS_AN_EVENT
            ].T
            features = affinity_features(event, roles[labels], rows.tolist())[i, j]
            allied = sides[rows][i] == sides[rows][j]
            # Allies and rivals weigh alike, or the larger account would draw every sentence.
            weights = 1 / np.where(allied, allied.sum(), (~allied).sum())
            examples.append((labels, Rows(features, allied, weights * len(rows) ** 0.5)))
    folds.fit("affinity", examples, hidden=16, decay=0.3)


def _role_rows(role: str, features: np.ndarray, wanted: np.ndarray) -> Rows:
    weights = np.where(wanted[:, 2] & (role == "sided"), MIXED_WEIGHT, 1.0)
    return Rows(features, wanted[:, ROLES.index(role)], weights)


def _wording_targets(labels: EventLabels, event: ReadPool) -> np.ndarray:
    """NaN where a sentence says nothing of a target."""
    roles = role_labels(labels, event.pool.texts).astype(np.float32)
    roles[:, 0] += 0.4 * roles[:, 2]
    return np.column_stack([roles, labels.defends(labels.sides(event.pool.texts))])
