"""The judge on labelled sentence pairs: python -m benchmarks.disputes [PAIRS]

It takes a seeded sample of PAIRS pairs from each set, 300 unless told.
"""

import csv
import json
import random
import sys
from contextlib import closing

from benchmarks.common import DATA, ROOT, table
from tellings.disputes.points import CLEAR
from tellings.judge.local import LocalJudge
from tellings.judge.statements import read_claim
from tellings.models.runtime import Models
from tellings.store.sources import open_store

SETS = DATA / "contradictions"


def sick():
    with (SETS / "SICK_trial.txt").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            yield (
                row["sentence_A"],
                row["sentence_B"],
                row["entailment_judgment"] == "CONTRADICTION",
            )


def fever_symmetric():
    for line in (SETS / "fever_symmetric_dev.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        yield row["evidence"], row["claim"], row["label"] == "REFUTES"


def flag(models, pairs):
    """The indices of the pairs that the judge takes to contradict each other."""
    judge = LocalJudge(models, len(pairs))
    found = judge.compare([(read_claim(a), read_claim(b)) for a, b, _ in pairs])
    return set((found.contradicts >= CLEAR).nonzero()[0].tolist())


def main(size="300"):
    rows = []
    with closing(open_store(ROOT / "examples/bridge/articles")) as store:  # for its cache
        for name, every in (("SICK trial", sick()), ("FEVER-symmetric dev", fever_symmetric())):
            pairs = list(every)
            random.Random(0).shuffle(pairs)
            pairs = pairs[: int(size)]
            flagged = flag(Models(store.cache), pairs)
            true = {index for index, pair in enumerate(pairs) if pair[2]}
            right = len(flagged & true)
            shares = (f"{right / len(flagged):.2f}", f"{right / len(true):.2f}")
            rows.append([name, len(pairs), len(true), *shares])
    print(table(["Set", "Pairs", "Contradictions", "Precision", "Recall"], rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
