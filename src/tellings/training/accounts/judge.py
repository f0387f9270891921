"""Tuning the judge, and fitting its heads, on labelled pairs."""

from collections.abc import Mapping, Sequence

import numpy as np

from tellings.judge.evidence import Pair, evidence
from tellings.judge.local import HEADS, head_features, read_pairs, wordings
from tellings.judge.statements import Statement, read_claim
from tellings.models.catalogue import INFERENCE
from tellings.models.learned import Learned
from tellings.models.runtime import Models
from tellings.training.accounts.folds import Folds, Rows
from tellings.training.accounts.labels import MIXED, EventLabels, letters
from tellings.training.accounts.roles import role_labels
from tellings.training.tuning.fitting import Example, Tuner
from tellings.training.tuning.states import TrainingModels

_OUTPUT_WEIGHTS = np.array([0.7, 0.7, 1.5, 0.5, 0.3, 0.15, 0.4, 0.1, 0.1, 0.1, 0.2])
UNKNOWN = np.nan


def pair_labels(labels: EventLabels, pairs: Sequence[Pair]) -> np.ndarray:
    """A column for each of HEADS and then for each text's roles: 1, 0 or UNKNOWN."""
    roles = [_roles(labels, statements) for statements in zip(*pairs, strict=True)]
    return np.hstack([[_verdict(labels, *pair) for pair in pairs], *roles], dtype=np.float32)


def tune_judge(
    folds: Folds,
    asked: Mapping[EventLabels, Sequence[Pair]],
    public: Sequence[Example],
    models: TrainingModels,
) -> None:
    examples = {
        labels: list(map(Example, map(wordings, pairs), pair_labels(labels, pairs)))
        for labels, pairs in asked.items()
        if pairs
    }
    folds.tune("judge_tuning", Tuner(INFERENCE, models), examples, _OUTPUT_WEIGHTS, public)


def joined_judge(folds: Folds, models: TrainingModels) -> dict[str, Learned]:
    return folds.joined("judge_tuning", Tuner(INFERENCE, models), _OUTPUT_WEIGHTS)


def public_example(text: str, claim: str, label: str) -> Example:
    """From a public set whose labels are supports, refutes and neutral."""
    wanted = np.full(len(_OUTPUT_WEIGHTS), UNKNOWN, np.float32)
    wanted[:2] = label == "supports", label == "refutes"
    return Example(wordings((read_claim(text), read_claim(claim))), wanted)


def rival_examples(accounts: Sequence[Sequence[str]]) -> list[Example]:
    """From the sentences of two rival accounts: each account's first against later ones of both."""
    examples = []
    for own, (first, *_) in enumerate(accounts):
        for other, later in enumerate(accounts):
            wanted = np.full(len(_OUTPUT_WEIGHTS), UNKNOWN, np.float32)
            wanted[HEADS.index("allied")] = own == other
            examples.append(Example((later[1 + (own + other) % 3], first), wanted))
    return examples


def fit_heads(folds: Folds, asked: Mapping[EventLabels, Sequence[Pair]], models: Models) -> None:
    wanted = {labels: pair_labels(labels, pairs) for labels, pairs in asked.items() if pairs}
    features = {
        k: head_features(read_pairs(models, asked[k], folds.without(k)), evidence(asked[k]))
        for k in wanted
    }
    for column, head in enumerate(HEADS):
        examples = []
        for labels, y in wanted.items():
            known = np.isfinite(y[:, column])
            # A user's claims are few among the pairs, and must be judged as well as the rest.
            weights = np.array([1.0 + 2 * (claim.speech is None) for _, claim in asked[labels]])
            rows = Rows(features[labels][known], y[known, column], weights[known])
            examples.append((labels, rows))
        folds.fit(f"judge_{head}", examples, hidden=16, decay=0.5)


def _roles(labels: EventLabels, statements: Sequence[Statement]) -> np.ndarray:
    texts = [statement.text for statement in statements]
    roles, sides = role_labels(labels, texts)[:, :3].astype(np.float32), labels.sides(texts)
    for row, statement in enumerate(statements):
        if statement.speech is None:
            roles[row] = UNKNOWN
            sides[row] = labels.claims.index(texts[row]) if texts[row] in labels.claims else MIXED
    return np.column_stack([roles, (labels.defends(sides) + 1) / 2])


def _verdict(labels: EventLabels, sentence: Statement, claim: Statement) -> list[float]:
    key = letters(sentence.text)
    if claim.text == labels.question:
        return [key in labels.core, UNKNOWN, UNKNOWN]
    for line in labels.draft:
        if line.text == claim.text and claim.speech is None:
            return [key in line.supports, key in line.contradicts, UNKNOWN]
    ours, theirs = labels.sides([sentence.text, claim.text])
    if claim.speech is None:
        theirs = labels.claims.index(claim.text)
    allied = float(ours == theirs) if min(ours, theirs) >= 0 else UNKNOWN
    if claim.speech is None:
        # Evidence is for a claim or against it, and yet need not settle it.
        stated = 1.0 if key in labels.core else UNKNOWN
        unsure = UNKNOWN if ours == MIXED else 0.0
        return [stated if allied == 1 else unsure, stated if allied == 0 else unsure, allied]
    both = {key, letters(claim.text)}
    restates = any(both <= side for point in labels.points for side in point)
    supports = 1.0 if restates else UNKNOWN if allied == 1 or MIXED in (ours, theirs) else 0.0
    return [supports, labels.clash(sentence.text, claim.text), allied]
