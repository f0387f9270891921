"""Training the outline ranker. Each network learns from the guesses of the one before it."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.special import expit

from tellings.core.errors import InputError
from tellings.core.progress import SILENT, Progress
from tellings.models.feed_forward import FeedForward
from tellings.models.runtime import Models
from tellings.outline.learned.candidates import first_belief
from tellings.outline.learned.lexical import support_features, word_features
from tellings.outline.learned.pairs import company_features, pair_features
from tellings.outline.learned.priors import centred, heading_inputs
from tellings.outline.learned.semantic import meaning_features
from tellings.outline.learned.shortlist import EncodedShortlist, choose_rows, encode_shortlist
from tellings.outline.learned.weights import Weights
from tellings.training.networks import fit_logistic, fit_softmax
from tellings.training.outline.examples import Exercise

RIDGE = 3.0
_PRIOR_FOLDS = 5

Arrays = list[np.ndarray]


def train(exercises: Sequence[Exercise], models: Models, progress: Progress = SILENT) -> Weights:
    """The same exercises give the same weights."""
    torch.set_num_threads(1)
    exercises = [exercise for exercise in exercises if exercise.labels.any()]
    if not exercises:
        raise InputError(
            "No search found a passage that the qrels call relevant. Check that the library, the "
            "outlines and the qrels belong together."
        )
    pools = [exercise.pool for exercise in exercises]
    labels = [exercise.labels for exercise in exercises]
    fixed = [word_features(pool) for pool in pools]
    beliefs = [first_belief(pool) for pool in pools]
    by_words = []
    for _ in range(2):
        features = [
            np.hstack([own, support_features(pool, belief)])
            for own, pool, belief in zip(fixed, pools, beliefs, strict=True)
        ]
        network, beliefs = _learn_belonging(features, labels)
        by_words.append(network)

    shortlists = []
    for i, pool in enumerate(pools):
        progress.update("Encoding the outlines' candidates", i, len(pools))
        rows = choose_rows(pool, beliefs[i])
        shortlists.append(encode_shortlist(models, pool, rows))
        features[i] = np.hstack(
            [features[i][rows], meaning_features(shortlists[i], beliefs[i][rows])]
        )
        labels[i] = labels[i][rows]
    meaning, beliefs = _learn_belonging(features, labels)

    prior, held_out = _learn_prior(exercises, shortlists, beliefs)
    cases = list(zip(pools, shortlists, beliefs, strict=True))
    features = [pair_features(*case, held_out[i % _PRIOR_FOLDS]) for i, case in enumerate(cases)]
    heading = _learn_choosing(features, labels)
    for i, case in enumerate(cases):
        company = company_features(*case, heading(features[i]))
        features[i] = np.concatenate([features[i], company], axis=-1)
    words, words_again = by_words
    return Weights(words, words_again, meaning, prior, heading, _learn_choosing(features, labels))


def _learn_belonging(features: Arrays, labels: Arrays) -> tuple[FeedForward, Arrays]:
    belongs = np.concatenate([found.any(axis=1) for found in labels])
    network = fit_logistic(np.vstack(features), belongs)
    return network, [expit(network(own)) for own in features]


def _learn_choosing(features: Arrays, labels: Arrays) -> FeedForward:
    """From the passages that belong. One of a crowded heading counts for less, as in MAP."""
    kept = [(x[y.any(axis=1)], y[y.any(axis=1)]) for x, y in zip(features, labels, strict=True)]
    if not any(len(y) for _, y in kept):
        raise InputError("Too few relevant passages were found to learn from. Add more outlines.")
    return fit_softmax(
        np.vstack([x.reshape(-1, x.shape[-1]) for x, _ in kept]),
        np.concatenate([y.ravel() for _, y in kept]),
        np.concatenate([np.full(len(y), y.shape[1]) for _, y in kept]),
        np.concatenate([y @ y.sum(axis=0).clip(1) ** -0.5 for _, y in kept]),
    )


def _learn_prior(
    exercises: Sequence[Exercise], shortlists: Sequence[EncodedShortlist], beliefs: Arrays
) -> tuple[np.ndarray, Arrays]:
    """Ridge regression from a heading to its passages' mean place among the page's.

    Also one prior for each fold of the outlines, made without it. The networks learn from those,
    since a prior is too sure of the outlines that it has seen.
    """
    width = shortlists[0].passages.shape[1]
    squares = np.zeros((_PRIOR_FOLDS, width + 1, width + 1))
    products = np.zeros((_PRIOR_FOLDS, width + 1, width))
    for i, (exercise, shortlist) in enumerate(zip(exercises, shortlists, strict=True)):
        labels = exercise.labels[shortlist.rows]
        inputs = heading_inputs(exercise.pool, shortlist)
        sizes = labels.sum(axis=0)[:, None]
        means = labels.T @ centred(shortlist.passages, beliefs[i]) / sizes.clip(1)
        weighted = inputs * sizes.clip(max=4) ** 0.5
        squares[i % _PRIOR_FOLDS] += weighted.T @ inputs
        products[i % _PRIOR_FOLDS] += weighted.T @ means

    def solve(folds: np.ndarray) -> np.ndarray:
        square = squares[folds].sum(axis=0) + RIDGE * np.eye(width + 1)
        prior = np.linalg.solve(square, products[folds].sum(axis=0))
        return np.asarray(prior.astype(np.float16), dtype=np.float32)

    folds = np.arange(_PRIOR_FOLDS)
    return solve(folds), [solve(folds != fold) for fold in folds]
