"""From the judge's view of each sentence to one verdict on the claim.

One softmax model weighs each sentence as evidence, and another reads the best for and against.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from tellings.attribution.words import SAYING
from tellings.check.candidates import SIDES
from tellings.check.evidence import Evidence
from tellings.judge.verdicts import ROLES
from tellings.models.arrays import Floats, softmax
from tellings.models.learned import Learned

VERDICTS = ("contradicted", "disputed", "unsourced", "supported")  # the worst first
CONTRADICTED, DISPUTED, UNSOURCED, SUPPORTED = VERDICTS
BEARINGS = (*SIDES, "neither")
# Passing a wrong line is the worst error, so "supported" needs more than an even chance. At
# this one, cross-validation passes about .04 of the wrong lines.
SURE = 0.7
_LIKELY = 0.5
# The labelled disputes are mostly between speakers, so the model overlooks two documents that
# flatly differ in their own voices. From this chance on both sides, they make a dispute.
_FLATLY = 0.8


class Finding(NamedTuple):
    """`chances` has a row for each sentence of the evidence, and a column for each of the SIDES."""

    verdict: str
    chances: Floats


def weigh(evidence: Evidence, odds: Floats, weights: Learned) -> Finding:
    """`odds` are the judge's."""
    if not evidence.statements:
        return Finding(UNSOURCED, np.zeros((0, 2), np.float32))
    chances = bearings(evidence, odds, weights)
    features = claim_features(evidence, odds, chances)
    verdict = choose(classify("verdict", VERDICTS, features[None], weights)[0])
    verdict, chances = held_to_the_judge(verdict, chances, expit(odds[:, 1]), evidence.theirs)
    return held_to_the_letter(verdict, evidence, chances)


def choose(chances: Floats, sure: float = SURE) -> str:
    return SUPPORTED if chances[-1] >= sure else VERDICTS[int(np.argmax(chances[:-1]))]


def classify(name: str, classes: Sequence[str], features: Floats, weights: Learned) -> Floats:
    odds = [weights.network(f"{name}_{own}")(features) for own in classes]
    return softmax(np.stack(odds, axis=1).astype(np.float32))


def bearings(evidence: Evidence, odds: Floats, weights: Learned) -> Floats:
    features = sentence_features(evidence, odds, weights)
    chances = classify("bearing", BEARINGS, features, weights)[:, :2]
    if (chances[evidence.theirs, 0] >= _LIKELY).any():
        # "Police say X" stands if they did, whatever others say of X.
        chances[~evidence.theirs, 1] = 0
    return chances


def held_to_the_judge(
    verdict: str, chances: Floats, contradicts: Floats, theirs: np.ndarray
) -> Finding:
    """For each sentence: the judge's chance that it contradicts, and whether it is the words of
    the speaker whom the claim names."""
    backs, opposes = chances.T
    judged = contradicts * (opposes > 0)
    against = np.minimum(opposes, judged)
    if verdict == DISPUTED and (backs[theirs] >= _FLATLY).any() and against.max() < 1 - _FLATLY:
        verdict = SUPPORTED  # The dispute is over what they said, not whether they said it.
    backed = verdict == SUPPORTED or (verdict == CONTRADICTED and backs.max() >= _FLATLY)
    if backed and judged.max() >= _FLATLY:
        verdict, opposes = DISPUTED, np.where(judged >= _FLATLY, judged.clip(opposes), opposes)
    return Finding(verdict, np.column_stack([backs, against if verdict == SUPPORTED else opposes]))


def held_to_the_letter(verdict: str, evidence: Evidence, chances: Floats) -> Finding:
    """No judge may pass a figure, a time, a name or a speaker that its evidence does not have."""
    if verdict != SUPPORTED:
        return Finding(verdict, chances)
    rows = range(len(chances))
    backing = [row for row in rows if chances[row, 0] >= min(_LIKELY, chances[:, 0].max())]
    if evidence.missing_values(backing) and all(map(evidence.clash, backing)):
        turned = np.zeros_like(chances)
        turned[backing, 1] = chances[backing, 0]
        return Finding(CONTRADICTED, turned)
    figures = [v for v in evidence.missing_values(rows) if not evidence.dated(v, backing)]
    if figures or evidence.absent_names(rows) or evidence.misattributed(backing):
        return Finding(UNSOURCED, chances)
    return Finding(SUPPORTED, chances)


def sentence_features(evidence: Evidence, odds: Floats, weights: Learned) -> Floats:
    promise, near = evidence.near.promise(weights), evidence.near.features
    exact = [
        [
            evidence.unheld([row]),
            bool(evidence.missing_names([row])),
            bool(evidence.missing_values([row])),
            evidence.clash(row),
            statement.denies,
        ]
        for row, statement in enumerate(evidence.statements)
    ]
    whole = np.hstack([odds[:, :2].max(axis=0), odds.mean(axis=0), near[:, 2].max()])
    parts: list[np.ndarray] = [
        odds,
        promise,
        near[:, :4],
        np.array(exact),
        evidence.attributed,
        evidence.theirs,
    ]
    return np.column_stack([*parts, np.tile(whole, (len(odds), 1))]).astype(np.float32)


def claim_features(evidence: Evidence, odds: Floats, chances: Floats) -> Floats:
    rows, near = range(len(chances)), evidence.near.features
    best_for, best_against = chances.argmax(axis=0).tolist()
    ranked = -np.sort(-logit(chances.clip(1e-3, 1 - 1e-3)), axis=0)
    reports = evidence.speaker is not None or not SAYING.isdisjoint(evidence.claim.text.split())
    own_voice = ~evidence.attributed | evidence.theirs
    return np.array(
        [
            *ranked[0],
            *ranked[min(1, len(ranked) - 1)],
            *chances.max(axis=0),
            chances.max(axis=0).min(),
            odds[best_for, 0],
            odds[best_against, 1] * bool(chances[best_against, 1]),
            near[:, 0].max(),
            near[:, 2].max(),
            evidence.unheld(rows),
            evidence.unheld([best_for]),
            bool(evidence.missing_names(rows)),
            bool(evidence.missing_names([best_for])),
            bool(evidence.missing_values(rows)),
            bool(evidence.claim.values) and not evidence.missing_values([best_for]),
            evidence.clash(best_against),
            (chances[:, 0] * own_voice).max(),
            evidence.attributed[best_for],
            evidence.attributed[best_against],
            evidence.attributed.mean(),
            evidence.speaker is not None,
            bool(evidence.claim.values),
            *odds[:, 2:].mean(axis=0),
            *odds[best_for, 2 : 3 + ROLES],
            odds[:, 2].min(),
            *near[:, 9:14].mean(axis=0),  # negation, denial and speech around the claim
            evidence.attributed[best_for] and not reports,
            reports,
        ],
        np.float32,
    )
