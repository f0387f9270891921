"""Training the network that picks what a report shows, on top of a trained ranker."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from tellings.core.filters import NO_FILTERS
from tellings.models.feed_forward import FeedForward
from tellings.models.runtime import Models
from tellings.outline.learned.candidates import gather_pool
from tellings.outline.learned.ranker import rank_for_reading
from tellings.outline.learned.usefulness import read_for_headings
from tellings.outline.learned.weights import Weights
from tellings.outline.settings import OutlineSettings
from tellings.training.networks import fit_logistic
from tellings.training.outline.examples import Lesson

HIDDEN, DECAY = 32, 0.3


@dataclass(frozen=True, slots=True)
class Marked:
    """A row for each passage that was read under a heading, and whether it was useful there."""

    features: list[np.ndarray]
    labels: list[bool]


def mark(lesson: Lesson, models: Models, weights: Weights) -> Marked:
    """What a report of the default size reads. A title counts only if it stands alone."""
    per_heading = OutlineSettings().per_heading
    pool = gather_pool(lesson.store, lesson.root, [NO_FILTERS], per_heading)
    if not pool.passages:
        return Marked([], [])
    read = read_for_headings(models, rank_for_reading(models, weights, pool), per_heading)
    sections = list(zip(pool.headings, read, strict=True))
    rows = [
        (features, heading.id in lesson.homes(pool.passages[row]))
        for heading, reading in sections[1:] or sections
        for row, features in zip(reading.rows, reading.features, strict=True)
    ]
    return Marked([features for features, _ in rows], [label for _, label in rows])


def train_usefulness(marked: Sequence[Marked]) -> FeedForward:
    """A row of a large lesson counts for less, or tiny libraries would be drowned."""
    torch.set_num_threads(1)
    features = np.array([row for own in marked for row in own.features])
    labels = np.array([label for own in marked for label in own.labels])
    weights = np.array([len(own.labels) ** -0.5 for own in marked for _ in own.labels])
    return fit_logistic(features, labels, weights, hidden=HIDDEN, decay=DECAY)
