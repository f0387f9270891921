"""A claim's scenario in a library."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.special import expit

from tellings.core.edits import NO_EDITS, Edits
from tellings.core.errors import UsageError
from tellings.core.filters import NO_FILTERS, Filters
from tellings.core.results import Quote, Scenario
from tellings.judge.local import LocalJudge
from tellings.judge.read_pool import ReadPool
from tellings.judge.statements import read_sentences
from tellings.models.learned import shipped
from tellings.models.runtime import Models
from tellings.retrieval.pool import Pool, gather
from tellings.scenario.growing import grow
from tellings.scenario.inputs import encode
from tellings.scenario.library_scorer import library_scorer
from tellings.scenario.ordering import Order, likeliest_order
from tellings.scenario.scorers import check_stopping, links_of, order_of, select
from tellings.scenario.shortlist import SHORTLIST, STANDINGS, shortlist
from tellings.scenario.weights import load_model
from tellings.store.protocol import Store

BUDGET = 600  # encoded sentences
MAX_SENTENCES = 100
MAX_OPPOSED = 6
OPPOSED = 0.55  # the chance that a sentence opposes it
SOONER = 1.0  # log-odds for the earlier report. A later one may still open the story.


def find_scenario(
    store: Store,
    models: Models,
    claim: str,
    *,
    count: int | None = None,
    model: str | Path = "default",
    filters: Filters = NO_FILTERS,
    edits: Edits = NO_EDITS,
) -> Scenario:
    """Pinned quotes are always in it, and count towards `count`."""
    loaded = load_model(model)
    check_stopping(loaded, dynamic=count is None, fix="Say how many sentences, with --sentences.")
    if count and count > MAX_SENTENCES:
        raise UsageError(f"A scenario has at most {MAX_SENTENCES} sentences. Ask for fewer.")
    pool = gather(store, models, claim, filters=filters, budget=BUDGET)
    pool = pool.including(store, models, [pin.quote for pin in edits.pins])
    dropped = _rows(pool, edits.drops)
    pinned = _rows(pool, [pin.quote for pin in edits.pins]) - dropped
    if model != "default":
        models.uses("scenario", loaded.version)
    if len(dropped) == len(pool.sentences):
        return Scenario(claim=claim, sentences=(), opposed=())

    size = max(SHORTLIST, 3 * (count or 0))
    event = ReadPool(claim, pool, read_sentences(pool.sentences, pool.language))
    listed = shortlist(event, LocalJudge(models, size), size=size, pinned=pinned, dropped=dropped)
    odds, against = (listed.odds(standing, shipped("judge")) for standing in STANDINGS)
    texts = [pool.sentences[row].text for row in listed.rows]
    if not pinned and not listed.has_story(shipped("judge")):
        told = []
    elif model == "default":
        models.uses("default scenario", loaded.version)
        sentences = encode(models, [claim, *texts])
        found = links_of(loaded, sentences)
        scorer = library_scorer(loaded, found, odds, pool.vectors[listed.rows], sure=count is None)
        start = [0, *(1 + listed.rows.index(row) for row in sorted(pinned))]
        grown = sorted(grow(scorer, 1 + len(texts), count, start=start))[1:]
        order = order_of(loaded, models, sentences, found, grown)
        told = _for_reading(pool, [listed.rows[index - 1] for index in grown], order)
    else:
        chosen = [listed.rows[index] for index in select(loaded, models, claim, texts, count)]
        told = list(dict.fromkeys([*sorted(pinned), *chosen]))[: count and max(count, len(pinned))]

    def quote(row: int, score: float) -> Quote:
        return pool.quote(row, float(score), speaker=event.statements[row].speaker)

    opposed = [
        quote(listed.rows[n], expit(against[n]))
        for n in np.argsort(-against, kind="stable")
        if expit(against[n]) >= OPPOSED and listed.rows[n] not in told
    ]
    return Scenario(
        claim=claim,
        sentences=tuple(quote(row, odds[listed.rows.index(row)]) for row in told),
        opposed=tuple(opposed[:MAX_OPPOSED]),
    )


def _rows(pool: Pool, quotes: Sequence[Quote]) -> set[int]:
    return {row for quote in quotes if (row := pool.find(quote)) is not None}


def _for_reading(pool: Pool, rows: Sequence[int], odds: Order) -> list[int]:
    """By the models' odds, the dates and each document's own order. A paragraph's sentences stay
    together, so that "he" keeps its man. The rows are in the pool's order."""
    told = [pool.sentences[row] for row in rows]
    days = np.array([(sentence.date or "")[:10] for sentence in told])
    sooner = (days[:, None] < days) & (days != "")[:, None]
    order = likeliest_order(odds._replace(before=odds.before + SOONER * (1.0 * sooner - sooner.T)))
    places: dict[str, list[int]] = {}
    for place, index in enumerate(order):
        places.setdefault(told[index].document, []).append(place)
    paragraphs: dict[str, dict[int, int]] = {}
    for row, sentence in zip(rows, told, strict=True):
        paragraphs.setdefault(sentence.passage.id, {})[row] = places[sentence.document].pop(0)
    runs = sorted(paragraphs.values(), key=lambda run: fmean(run.values()))
    return [row for run in runs for row in run]
