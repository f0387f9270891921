"""The outline benchmark's other tables: the candidates' recall, and reports for people."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.common import table
from tellings.core.documents import Heading
from tellings.evaluation.trec.qrels import Qrels
from tellings.models.runtime import Models
from tellings.outline.filling import fill_outline
from tellings.outline.learned.ranker import believe_by_words
from tellings.outline.learned.shortlist import choose_rows
from tellings.outline.learned.weights import load_weights
from tellings.outline.settings import OutlineSettings
from tellings.training.outline.examples import Exercise, Lesson

KINDS = {
    "page": "Wikipedia pages",
    "small": "A page in a library of 1 to 3 pages",
    "digest": "Pages as headings, vague title",
    "topics": "News topics, vague title",
    "names": "News topics, a name as title",
}


def candidate_recall(
    exercises: Sequence[Sequence[Exercise]], files: Sequence[Path], qrels: Qrels
) -> None:
    """The ceiling on MAP: the mean share of a heading's passages that each stage keeps."""
    sizes, recalls = [], []
    for fold, file in zip(exercises, files, strict=True):
        for exercise in fold:
            pool = exercise.pool
            shares = exercise.labels @ [1 / len(qrels.get(h.id, "-")) for h in pool.headings]
            rows = choose_rows(pool, believe_by_words(load_weights(file), pool)[1])
            sizes.append((len(shares), len(rows)))
            recalls.append((shares.sum(), shares[rows].sum()))
    stages = zip(("Pool", "Encoded"), np.mean(sizes, 0), np.sum(recalls, 0), strict=True)
    lines = [[stage, f"{size:.0f}", f"{found / len(qrels):.3f}"] for stage, size, found in stages]
    print(table(["Stage", "Passages an outline", "Recall"], lines), end="\n\n", flush=True)


def for_people(
    folds: Sequence[dict[str, list[Lesson]]], files: Sequence[Path], models: Models
) -> None:
    """Five a heading, with one more heading borrowed from an unrelated page as a decoy."""
    rows = []
    for kind, name in KINDS.items():
        for ranker in ("bm25", "learned"):
            right, filled, decoys = [], [], []
            for fold, file in zip(folds, files, strict=True):
                settings = OutlineSettings(
                    ranker=ranker, weights=None if ranker == "bm25" else file
                )
                for lesson in fold[kind][:8]:
                    root = with_decoy(lesson.root, [other.root for other in fold["page"]])
                    *sections, decoy = fill_outline(lesson.store, models, root, settings)
                    decoys += [not decoy.passages] if kind in ("page", "small") else []
                    for section in sections[1:]:
                        found = lesson.store.passages([q.passage for q in section.passages])
                        marks = [section.id in lesson.homes(p) for p in found.values()]
                        right += marks
                        filled.append(any(marks))
            shares = (f"{fmean(marks):.2f}" if marks else "" for marks in (right, filled, decoys))
            rows.append([name, f"`{ranker}`", *shares])
    header = ["Outlines", "Ranker", "Precision", "Headings with a right passage", "Decoys empty"]
    print(table(header, rows))


def with_decoy(root: Heading, others: Sequence[Heading]) -> Heading:
    """Another page's title is a heading that this page has nothing for."""
    text = random.Random(root.id).choice([o.path[0] for o in others if o.id != root.id])
    return replace(root, children=(*root.children, Heading("decoy", (root.path[0], text))))
