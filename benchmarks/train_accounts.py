"""Fit the small models of `tellings accounts`: python -m benchmarks.train_accounts

They learn from model-labelled fiction: training-data/coverage.txt and the TRAINING folders.
"""

import json
from contextlib import closing
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge

from benchmarks.common import ROOT
from benchmarks.coverage import coverage_folders
from tellings.accounts.camps import THESES, WITNESSES, choose_theses, choose_witnesses
from tellings.accounts.roles import Roles, context_features, own_features
from tellings.accounts.weights import FILE
from tellings.models.runtime import Models
from tellings.retrieval.pool import Pool, gather
from tellings.store.sources import open_store
from tellings.text.speech import assertion

TRAINING = [
    ROOT / "examples/bridge",
    *(ROOT / "benchmarks/folders" / name for name in ("fishkill", "recall", "flood")),
]


class Event(NamedTuple):
    folder: object
    pool: Pool
    accounts: np.ndarray  # each sentence's account, or -1
    theses: np.ndarray | None  # where they are labelled


def read(folder):
    gold = json.loads((folder / "gold.json").read_text("utf-8"))
    with closing(open_store(folder / "articles")) as store:
        pool = gather(store, Models(store.cache), gold["topic"])
    labels = {s: n for n, account in enumerate(gold["accounts"]) for s in account["sentences"]}
    theses = np.isin(pool.texts, gold["theses"]) if "theses" in gold else None
    return Event(folder, pool, np.array([labels.get(text, -1) for text in pool.texts]), theses)


def fit(features, labels, **options):
    known = [(x, y) for x, y in zip(features, labels, strict=True) if y is not None]
    model = LogisticRegression(max_iter=1000, **options)
    return model.fit(np.vstack([x for x, _ in known]), np.hstack([y for _, y in known])).coef_[0]


def fit_probes(events):
    centred = [event.pool.vectors - event.pool.vectors.mean(axis=0) for event in events]
    theses = fit(centred, [event.theses for event in events], class_weight="balanced")
    return np.float32([theses, fit(centred, [event.accounts >= 0 for event in events])])


def support_examples(event, roles):
    """The readings of evidence against theses, and whether each two are of one side."""
    theses = choose_theses(event.pool, roles, THESES)
    rows = choose_witnesses(roles, theses, WITNESSES)
    said = [assertion(text) for text in event.pool.texts]
    with closing(open_store(event.folder / "articles")) as store:
        models = Models(store.cache)
        for thesis in (row for row in theses if event.accounts[row] >= 0):
            others = [row for row in rows if row != thesis and event.accounts[row] >= 0]
            readings = models.read([(said[row], said[thesis]) for row in others])
            allied = event.accounts[others] == event.accounts[thesis]
            yield readings - readings.mean(axis=0), allied - allied.mean()


def main():
    events = [read(folder) for folder in coverage_folders() + TRAINING]
    sided, theses = [e.accounts >= 0 for e in events], [e.theses for e in events]
    # The probes would be too sure of their own training data, so each event gets the others'.
    own = [
        own_features(e.pool, fit_probes(events[:i] + events[i + 1 :])) for i, e in enumerate(events)
    ]
    first = np.array([fit(own, labels, fit_intercept=False) for labels in (theses, sided)])
    context = [context_features(e.pool, *first @ x.T) for e, x in zip(events, own, strict=True)]
    second = fit(context, sided, fit_intercept=False)
    examples = [
        example
        for event, x, around in zip(events, own, context, strict=True)
        if event.accounts.max() > 0
        for example in support_examples(event, Roles(x @ first[0], around @ second))
    ]
    readings, allied = map(np.concatenate, zip(*examples, strict=True))
    support = Ridge(1000, fit_intercept=False).fit(readings, allied).coef_
    weights = {"probes": fit_probes(events), "own": first, "context": second, "support": support}
    rounded = {name: values.astype(float).round(5).tolist() for name, values in weights.items()}
    FILE.write_text(json.dumps(rounded, separators=(",", ":")) + "\n", "utf-8")
    print(f"Wrote {FILE} from {sum(map(len, sided))} sentences and {len(allied)} pairs.")


if __name__ == "__main__":
    main()
