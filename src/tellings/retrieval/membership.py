"""Which of some documents cover the event that a question asks about.

The best matches describe the event. A learned model weighs each document against them, and its
verdicts describe the event for the next round. Those that may belong are then encoded, and a last
round weighs their meaning too.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from tellings.models.arrays import Floats, unit
from tellings.models.learned import Learned
from tellings.retrieval.excerpts import Excerpt
from tellings.retrieval.profiles import Profiles
from tellings.store.matching import day_range

ROUNDS = 2
MAY_BELONG, BELONGS = 0.1, 0.25  # the chances that get a document encoded, and then kept
_CORE = 12  # documents that describe an event, so that it cannot drift to the next story


@dataclass(frozen=True, slots=True, eq=False)
class FoundDocuments:
    """Documents that may be on the event. `match` is how fully each is about the question."""

    excerpts: Sequence[Excerpt]
    profiles: Profiles
    match: Floats
    opening_match: Floats
    named: Floats  # the share of the question's names that each holds
    days: Floats  # NaN where there is no date
    lengths: Floats

    @property
    def first_guess(self) -> Floats:
        return np.asarray((self.match / max(float(self.match.max()), 1e-6)) ** 4, np.float32)


def candidates_of(
    excerpts: Sequence[Excerpt], profiles: Profiles, asked: Mapping[str, float], names: set[str]
) -> FoundDocuments:
    def share(terms: Mapping[str, float], held: Sequence[set[str]]) -> Floats:
        total = sum(terms.values())
        sums = [sum(weight for term, weight in terms.items() if term in own) for own in held]
        return np.array([own / total if total else 1.0 for own in sums], np.float32)

    wanted = {term: weight for term, weight in asked.items() if term in names}
    return FoundDocuments(
        excerpts,
        profiles,
        profiles.coverage(asked),
        share(asked, profiles.openings),
        share(wanted, [set(counts) for counts in profiles.counts]),
        np.array([_day(excerpt) for excerpt in excerpts], np.float32),
        np.array([len(excerpt.document.text) for excerpt in excerpts], np.float32),
    )


def membership(found: FoundDocuments, weights: Learned) -> Floats:
    """For each document, the chance that it covers the event."""
    chances = found.first_guess
    for round_ in range(ROUNDS):
        chances = expit(weights.network(f"round{round_}")(membership_features(found, chances)))
    return chances.astype(np.float32)


def membership_features(found: FoundDocuments, chances: Floats) -> Floats:
    core = chances * (0.2 + found.first_guess)
    core[np.argsort(-core, kind="stable")[_CORE:]] = 0
    core /= max(float(core.max()), 1e-6)
    others = core * (1 - np.eye(len(core), dtype=np.float32))
    mass = others.sum(axis=1)
    columns = [chances, found.match, found.first_guess**0.25, found.opening_match, found.named]
    columns += [np.log(mass + 0.05), np.full(len(core), found.match.max())]
    for shared in (found.profiles.shared_names, found.profiles.shared_words):
        tie = (shared * others).sum(axis=1) / (mass + 1e-3)
        typical = (core @ tie) / max(float(core.sum()), 1e-6)
        closest = (shared * others**0.5).max(axis=1)
        columns += [np.sqrt(tie), np.log((tie + 0.02) / (typical + 0.02)), np.sqrt(closest)]
    uses = found.profiles.name_uses
    foreign = (others @ (uses > 0)) < 0.05
    columns += [
        np.log(found.lengths.clip(300, 6000)),
        np.log1p((uses * foreign).max(axis=1, initial=0)),
    ]
    columns += [np.log1p((uses * own).sum(axis=1)) for own in (foreign, ~foreign)]
    gaps = found.days[:, None] - found.days
    dated = others * np.isfinite(gaps)
    gaps = np.nan_to_num(gaps)
    known = dated.sum(axis=1) + 1e-3
    columns += [
        (dated * np.log1p(np.abs(gaps))).sum(axis=1) / known,
        (dated * np.log1p(np.maximum(-gaps, 0))).sum(axis=1) / known,
        (dated * np.exp(-np.abs(gaps) / 7)).max(axis=1),
    ]
    return np.stack(columns, axis=1).astype(np.float32)


def subject_features(lexical: Floats, vectors: Sequence[Floats], question: Floats) -> Floats:
    """For documents with their rows of `membership_features`, and their sentences' vectors."""
    means = unit(np.array([own.mean(axis=0) for own in vectors]))
    weights = lexical[:, 0] ** 2
    rest = unit(weights @ means - weights[:, None] * means + 0.3 * question)
    fit = (means * rest).sum(axis=1)
    answers = np.array([(own @ question).max() for own in vectors])
    columns = [fit, answers, means @ question]
    columns += [column - np.average(column, weights=weights + 1e-6) for column in columns]
    columns.append(np.array([(own @ r).max() for own, r in zip(vectors, rest, strict=True)]))
    return np.hstack([lexical, np.stack(columns, axis=1)], dtype=np.float32)


def _day(excerpt: Excerpt) -> float:
    """Near enough a day number, with 31 days to every month."""
    days = day_range(excerpt.document.metadata)
    if days is None:
        return np.nan
    return days[0] // 10_000 * 372 + days[0] // 100 % 100 * 31 + days[0] % 100
