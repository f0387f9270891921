"""Training the shipped `useful` network, and its cross-validation by event."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from benchmarks.common import WORK
from benchmarks.news_outlines.labels import load_outlines
from benchmarks.news_outlines.lessons import event_lessons, page_lessons
from tellings.models.runtime import Models
from tellings.outline.learned.weights import Weights
from tellings.store.sources import open_store
from tellings.training.outline.usefulness import Marked, mark, train_usefulness

FOLDS = 4


def marked_folds(weights: Weights) -> list[list[Marked]]:
    """The lessons of outline n are in fold n % FOLDS. So is page n."""
    folds: list[list[Marked]] = [[] for _ in range(FOLDS)]
    outlines, pooled = load_outlines("train"), load_outlines("train", pooled=True)[0].source
    for number, outline in enumerate(outlines):
        others = [other for other in outlines[number % FOLDS :: FOLDS] if other is not outline]
        with closing(open_store(outline.source)) as own:
            for lesson in event_lessons(outline, pooled, others):
                with closing(lesson.store):
                    folds[number % FOLDS].append(mark(lesson, Models(own.cache), weights))
    for number, page in enumerate(page_lessons()):
        folds[number % FOLDS].append(mark(page, Models(page.store.cache), weights))
    return folds


def with_usefulness(weights: Weights, folds: Sequence[Sequence[Marked]]) -> Weights:
    return replace(weights, useful=train_usefulness([own for fold in folds for own in fold]))


def without_each_fold(weights: Weights) -> list[Path]:
    folds = marked_folds(weights)
    files = [WORK / f"news-outlines/without-fold-{fold}.safetensors" for fold in range(FOLDS)]
    for fold, file in enumerate(files):
        file.write_bytes(with_usefulness(weights, folds[:fold] + folds[fold + 1 :]).to_bytes())
    return files
