"""Fitting which sentences tell a claim's story, and which oppose it."""

from collections.abc import Sequence
from contextlib import closing

import numpy as np

from tellings.judge.local import LocalJudge
from tellings.judge.read_pool import ReadPool
from tellings.judge.statements import read_sentences
from tellings.models.runtime import Models
from tellings.retrieval.pool import gather
from tellings.scenario.finding import BUDGET
from tellings.scenario.shortlist import SHORTLIST, STANDINGS, Shortlist, shortlist
from tellings.store.sources import open_store
from tellings.training.accounts.folds import Folds, Rows
from tellings.training.accounts.labels import MIXED, EventLabels, among

Case = tuple[EventLabels, Shortlist, np.ndarray]  # last, 1, 0 or NaN for each standing


def scenario_cases(labels: EventLabels, folds: Folds, models: Models) -> list[Case]:
    """Each account's claim, a line of the draft that nobody contests, and one that nobody says.

    The last account's claim is also sought with its sentences taken out.
    """
    agreed = [line for line in labels.draft if line.supports and not line.contradicts]
    unsourced = [line for line in labels.draft if not line.supports | line.contradicts]
    lines, cases = {line.text: line for line in agreed[:1] + unsourced[:1]}, []
    for number, claim in enumerate([*labels.claims, *lines]):
        with closing(open_store(labels.source)) as store:
            pool = gather(store, models, claim, budget=BUDGET)
        if not pool.sentences:
            continue
        event = ReadPool(claim, pool, read_sentences(pool.sentences, pool.language))
        judge = LocalJudge(models, SHORTLIST, folds.without(labels))
        listed = shortlist(event, judge, size=SHORTLIST // (3 if claim in lines else 1))
        texts = [pool.sentences[row].text for row in listed.rows]
        if claim in lines:
            wanted = np.stack([among(texts, lines[claim].supports), np.zeros(len(texts))], axis=1)
        else:
            sides = labels.sides(texts)
            wanted = np.stack([sides == number, (sides >= 0) & (sides != number)], axis=1)
            wanted = np.where(sides[:, None] == MIXED, np.nan, wanted)
        cases.append((labels, listed, wanted))
        if 0 < number == len(labels.claims) - 1:
            telling = np.isin(labels.sides(pool.texts), (number, MIXED))
            listed = shortlist(event, judge, dropped=set(np.flatnonzero(telling).tolist()))
            rival = labels.sides([pool.texts[row] for row in listed.rows]) >= 0
            cases.append((labels, listed, np.stack([0.0 * rival, rival], axis=1)))
    return cases


def fit_scenarios(folds: Folds, cases: Sequence[Case]) -> None:
    for column, standing in enumerate(STANDINGS):
        examples = []
        for labels, listed, wanted in cases:
            # A sentence that tells both sides is no error, and yet no use to a reader.
            weights = np.where(np.isnan(wanted[:, column]), 0.3, 1.0)
            examples.append(
                (labels, Rows(listed.features, np.nan_to_num(wanted[:, column]), weights))
            )
        folds.fit(f"judge_{standing}", examples, hidden=16, decay=1.0)
    examples = [
        (labels, Rows(listed.backing, np.array([np.nansum(wanted[:, 0]) > 0]), np.ones(1)))
        for labels, listed, wanted in cases
    ]
    folds.fit("judge_backed", examples, hidden=0, decay=0.1)
