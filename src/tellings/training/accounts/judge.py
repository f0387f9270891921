"""Fitting the judge's probes and heads on labelled pairs."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.linalg import solve

from tellings.accounts.event import Event
from tellings.judge.evidence import Pair, evidence
from tellings.judge.local import HEADS, head_features, probe, read_pairs
from tellings.judge.statements import Statement, read_claim, read_sentences
from tellings.models.runtime import READING, WHOLE_READING, Models
from tellings.training.accounts.folds import FOLDS, Folds, Rows, fold_of
from tellings.training.accounts.labels import MIXED, EventLabels, among, letters
from tellings.training.accounts.roles import role_labels

_RIDGE = 3.0  # for each pair, on readings scaled to unit variance
_NEAREST = 3  # sentences to a draft's line
_SIDED = 32  # pairs an event
UNKNOWN = np.nan


def draft_pairs(labels: EventLabels, event: Event, models: Models) -> list[Pair]:
    """Each line of the draft with its nearest sentences, and its nearest evidence either way."""
    statements = read_sentences(event.pool.sentences, event.pool.language, tagged=True)
    pairs = []
    for line, vector in zip(
        labels.draft, models.encode([d.text for d in labels.draft]), strict=True
    ):
        nearest = np.argsort(-(event.pool.vectors @ vector), kind="stable")
        rows = nearest[:_NEAREST].tolist()
        for wanted in (line.supports, line.contradicts):
            rows += nearest[among(event.pool.texts, wanted)[nearest]][:1].tolist()
        pairs += [(statements[row], read_claim(line.text)) for row in dict.fromkeys(rows)]
    return pairs


def sided_pairs(labels: EventLabels, event: Event) -> list[Pair]:
    """Sentences of each account against a near core sentence of each, to teach `allied`."""
    sides, texts = labels.sides(event.pool.texts), event.pool.texts
    core, random = among(texts, labels.core), np.random.default_rng(0)
    fit = (
        event.cosines
        - event.same_speech
        - np.eye(len(event))
        - np.array([len(t) for t in texts]) / 800
    )
    accounts = [np.flatnonzero(sides == side) for side in sorted(set(sides[core]))]
    return [
        (event.statements[row], event.statements[max(other[core[other]], key=fit[row].item)])
        for own in accounts
        for row in random.permutation(own)[: _SIDED // len(accounts) ** 2]
        for other in accounts
    ]


def pair_labels(labels: EventLabels, pairs: Sequence[Pair]) -> np.ndarray:
    """A column for each of HEADS and then for each text's roles: 1, 0 or UNKNOWN."""
    roles = [_roles(labels, statements) for statements in zip(*pairs, strict=True)]
    return np.hstack([[_verdict(labels, *pair) for pair in pairs], *roles], dtype=np.float32)


def fit_judge(folds: Folds, asked: Mapping[EventLabels, Sequence[Pair]], models: Models) -> None:
    readings = {labels: read_pairs(models, pairs) for labels, pairs in asked.items() if pairs}
    wanted = {labels: pair_labels(labels, asked[labels]) for labels in readings}
    fit_probes(folds, readings, wanted)
    features = {
        labels: head_features(own, probe(own, folds.without(labels)), evidence(asked[labels]))
        for labels, own in readings.items()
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


def fit_probes(
    folds: Folds,
    readings: Mapping[EventLabels, np.ndarray],
    wanted: Mapping[EventLabels, np.ndarray],
) -> None:
    """Ridge regression. An unknown label counts as the mean, so one Gram matrix serves them all."""
    targets, total = np.vstack(list(wanted.values())), sum(map(len, readings.values()))
    middle, spread = np.nanmean(targets, axis=0), np.nanstd(targets, axis=0)
    spread *= np.isfinite(targets).mean(axis=0)
    mean = sum(own.sum(axis=0) for own in readings.values()) / total
    scale = np.sqrt(sum(((own - mean) ** 2).sum(axis=0) for own in readings.values()) / total)
    grams = np.zeros((FOLDS + 1, 3 + WHOLE_READING, 3 + WHOLE_READING), np.float32)
    moments = np.zeros((FOLDS + 1, 3 + WHOLE_READING, targets.shape[1]), np.float32)
    for fold in range(FOLDS):
        own = [labels for labels in readings if fold_of(labels) == fold]
        x = (np.vstack([readings[labels] for labels in own]) - mean) / scale
        y = np.nan_to_num((np.vstack([wanted[labels] for labels in own]) - middle) / spread)
        grams[fold], moments[fold] = x.T @ x, x.T @ y
    gram, moment = grams.sum(axis=0), moments.sum(axis=0)
    gram[np.diag_indices_from(gram)] += _RIDGE * total

    def without(fold: int) -> dict[str, np.ndarray]:
        own, wanted = gram - grams[fold], moment - moments[fold]
        probes = solve(own, wanted, assume_a="pos")
        # The vectors that show one text's role only mislead `allied`, which learns the subjects.
        late, column = 3 + READING, HEADS.index("allied")
        probes[:, column] = 0
        probes[:late, column] = solve(own[:late, :late], wanted[:late, column], assume_a="pos")
        probes /= scale[:, None]
        return {"judge_probes": probes, "judge_offsets": -mean @ probes}

    folds.add(without)


def _roles(labels: EventLabels, statements: Sequence[Statement]) -> np.ndarray:
    texts = [statement.text for statement in statements]
    roles, sides = role_labels(labels, texts)[:, :3].astype(np.float32), labels.sides(texts)
    for row, statement in enumerate(statements):
        if statement.speech is None:
            roles[row] = UNKNOWN
            sides[row] = labels.claims.index(texts[row]) if texts[row] in labels.claims else MIXED
    return np.column_stack([roles, labels.defends(sides)])


def _verdict(labels: EventLabels, sentence: Statement, claim: Statement) -> list[float]:
    key = letters(sentence.text)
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
