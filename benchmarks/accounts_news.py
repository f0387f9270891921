"""The share of top disputes in news that are real: python -m benchmarks.accounts_news [LIBRARY]

accounts_news.json holds the questions and a model's label for each dispute, by the document ids and
offsets of its sides' first quotes. Disputes with no label are printed, to be read and added.
"""

import json
import sys
from contextlib import closing
from pathlib import Path

from benchmarks.common import DATA, WORK, table
from tellings.accounts.finding import find_accounts
from tellings.models.runtime import Models
from tellings.store.sources import index, open_store

LABELS = Path(__file__).with_suffix(".json")
TOP = 5


def key_of(dispute):
    return " ".join(sorted(f"{q.document}:{q.start}-{q.end}" for q, *_ in dispute.sides))


def main(library=None):
    if library is None:
        index(library := WORK / "news", [DATA / "news/articles.jsonl.gz"])
    rows = []
    with closing(open_store(library)) as store:
        for question, labels in json.loads(LABELS.read_text("utf-8"))["real"].items():
            models = Models(store.cache)
            found = find_accounts(store, models, question)
            verdicts = [labels.get(key_of(dispute)) for dispute in found.disputes[:TOP]]
            for dispute, verdict in zip(found.disputes, verdicts, strict=False):
                if verdict is None:
                    print(
                        question, key_of(dispute), *(s[0].text for s in dispute.sides), sep="\n  "
                    )
            counts = [
                len(found.accounts),
                len(verdicts),
                verdicts.count(True),
                verdicts.count(None),
            ]
            encoded = models.asked["encoder"] + models.asked["re-ranker"]
            rows.append([question, *counts, encoded, models.asked["inference"]])
    rows.append(["All", "", *(sum(row[column] for row in rows) for column in (2, 3, 4)), "", ""])
    header = ["Question", "Accounts", "Top disputes", "Real", "Unlabelled", "Encoded", "Inference"]
    print(table(header, rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
