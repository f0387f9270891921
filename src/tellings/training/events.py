"""Fitting the weights of `events` to labelled events.

An event is a folder with articles.jsonl (id, title, date, text) and gold.json, whose `off_topic`
lists the look-alike articles that do not cover it.
"""

import json
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean, harmonic_mean

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.optimize import minimize
from scipy.spatial.distance import squareform
from scipy.special import expit

from tellings.core.documents import Document, Span
from tellings.core.errors import InputError, UsageError
from tellings.events.pairs import FEATURES, Pile, days_of, link, near_pairs, pair_features
from tellings.events.vectors import OPENING_CHARACTERS, Counted, count_terms, tf_idf, weighted_words
from tellings.events.weights import EventWeights
from tellings.models.arrays import Floats
from tellings.store.analysis import analyse

_CUTS = (0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5)
_PILE_EVENTS = (1, 3, 20, 45)
_BRIEF = (600, 1800)  # characters: articles are also cut short, to stand for briefs and notes
_LEAST_SHARE = 0.003  # a rarer term is as good as unknown, which keeps the file small
_RIDGE = 0.01  # only keeps the weights finite where a few events are told apart without error
_STRAY = -1

_Event = tuple[list[Document], list[Document]]  # the articles that cover it, and its look-alikes
_Example = tuple[Pile, list[int]]  # with the number of each row's event, or _STRAY


def fit_events(
    folders: Sequence[Path], news: Iterable[str], seed: int = 0
) -> dict[str, EventWeights]:
    """For `pack`. `news` is the text of any English articles, to learn the usual words."""
    if len(folders) < 2:
        raise UsageError("One event gives nothing to tell it from. Give two or more folders.")
    events = [_read(folder) for folder in sorted(folders)]
    counted = _count(text[:OPENING_CHARACTERS].split() for text in news)
    shares = np.bincount(counted.counts.indices) / max(counted.counts.shape[0], 1)
    known = sorted(zip(counted.columns, shares.tolist(), strict=True))
    usual = {term: round(share, 3) for term, share in known if share >= _LEAST_SHARE}
    return {"en": _fit(events, usual, seed), "other": _fit(events, {}, seed)}


def _fit(events: list[_Event], usual: Mapping[str, float], seed: int) -> EventWeights:
    """The pair model by maximum likelihood, and then the cut with the best B-cubed F1."""
    examples = list(_examples(events, usual, random.Random(seed)))
    examples += [(replace(pile, days=pile.days * np.nan), labels) for pile, labels in examples]
    pairs = _fit_pairs(examples)
    scores = dict.fromkeys(_CUTS, 0.0)
    for pile, labels in examples:
        # The same groups as `average_link` gives, but one tree serves every cut.
        tree = linkage(squareform(1 - link(pile, pairs).toarray(), checks=False), "average")
        for cut in _CUTS:
            scores[cut] += len(labels) * b_cubed(
                fcluster(tree, 1 - cut, "distance").tolist(), labels
            )
    return EventWeights(usual, pairs, max(scores, key=scores.__getitem__))


def b_cubed(groups: Sequence[int], labels: Sequence[int]) -> float:
    """F1 over the rows that cover an event. A stray lowers the precision of a group that has it."""
    rows = [(group, label) for group, label in zip(groups, labels, strict=True) if label != _STRAY]
    both, found, true = Counter(rows), Counter(groups), Counter(labels)
    precision = fmean(both[group, label] / found[group] for group, label in rows)
    recall = fmean(both[group, label] / true[label] for group, label in rows)
    return harmonic_mean([precision, recall])


def _count(texts: Iterable[list[str]]) -> Counted:
    return count_terms(texts, lambda word: analyse(word, "en"))


def _read(folder: Path) -> _Event:
    try:
        off_topic = json.loads((folder / "gold.json").read_bytes())["off_topic"]
        articles = [
            Document(
                a["id"],
                folder.name,
                a["text"],
                (Span(0, len(a["text"])),),
                {field: a.get(field) or "" for field in ("title", "date")},
            )
            for a in map(json.loads, (folder / "articles.jsonl").read_bytes().splitlines())
        ]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{folder} is not a labelled event ({error}). It needs articles.jsonl with id and "
            "text, and gold.json with off_topic."
        ) from error
    covering = [article for article in articles if article.id not in off_topic]
    if not covering:
        raise InputError(f"{folder} has no article that covers its event. Leave it out.")
    return covering, [article for article in articles if article.id in off_topic]


def _examples(
    events: list[_Event], usual: Mapping[str, float], rng: random.Random
) -> Iterator[_Example]:
    """Each event is in two piles of each size: with its neighbours in time, and with any others."""
    whole = list({d.id: d for event in events for part in event for d in part}.values())
    row_of = {document.id: row for row, document in enumerate(whole)}
    documents = whole + [replace(d, spans=(Span(0, rng.randint(*_BRIEF)),)) for d in whole]
    counted = _count(map(weighted_words, documents))
    shares, days = counted.shares(usual), days_of([document.metadata for document in documents])
    by_date = sorted(events, key=lambda event: event[0][0].metadata["date"])
    for size in _PILE_EVENTS:
        for order in (by_date, rng.sample(events, len(events))):
            for start in range(0, len(order), size):
                chosen = order[start : start + size]
                labels = {row_of[d.id]: _STRAY for _, strays in chosen for d in strays}
                for label, (covering, _) in enumerate(chosen):
                    # Real piles also hold events that only an article or two cover.
                    few = order is not by_date and size > 1 and rng.random() < 0.5
                    kept = covering[: rng.randint(1, 3)] if few else covering
                    labels |= {row_of[d.id]: label for d in kept}
                brief = order is not by_date and rng.random() < 0.5
                rows = np.array(list(labels)) + brief * len(whole)
                counts = counted.counts[rows]
                if len(rows) > 1:
                    pile = Pile(tf_idf(counts, shares), counts.sum(axis=1), days[rows])
                    yield pile, list(labels.values())


def _fit_pairs(examples: Sequence[_Example]) -> dict[str, float]:
    seen, answers = [], []
    for pile, numbers in examples:
        labels = np.array(numbers)
        for rows, others, cosines in near_pairs(pile.vectors):
            # Nothing says whether two look-alikes tell of one event.
            known = (labels[rows] != _STRAY) | (labels[others] != _STRAY)
            seen.append(pair_features(pile, rows, others, cosines)[known])
            answers.append((labels[rows] == labels[others])[known])
    features, same = np.concatenate(seen).astype(float), np.concatenate(answers)

    def loss(weights: Floats) -> tuple[float, Floats]:
        logits = features @ weights
        value = np.logaddexp(0, logits).sum() - logits[same].sum() + _RIDGE * weights @ weights
        return value, (expit(logits) - same) @ features + 2 * _RIDGE * weights

    fitted = minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x
    return dict(zip(FEATURES, fitted.round(3).tolist(), strict=True))
