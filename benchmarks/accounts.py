"""The labelled folders: python -m benchmarks.accounts [topic|none|claims] [FOLDER...]"""

import json
import shutil
import sys
from contextlib import closing
from dataclasses import asdict

from benchmarks.common import DATA, ROOT, WORK, score, table
from tellings.accounts.finding import find_accounts
from tellings.models.runtime import Models
from tellings.store.sources import open_store

FOLDERS = [
    *(DATA / "folders" / name for name in ("ferry", "election")),
    *(ROOT / "benchmarks/folders" / n for n in ("museum", "strike", "fishkill", "recall", "flood")),
    ROOT / "examples/bridge",
]
COLUMNS = {
    "F1": "account_f1",
    "Padding": "padding",
    "Undisputed": "undisputed",
    "Of those, wrong": "undisputed_wrong",
    "Conflict recall": "conflict_recall",
    "False alarms": "false_alarms",
    "Flagged pairs": "flagged_pairs",
    "Off topic": "off_topic_quotes",
    "Misquotes": "misquotes",
}


def measure(folder, given):
    gold = json.loads((folder / "gold.json").read_text("utf-8"))
    topic = gold["topic"] if given == "topic" else None
    claims = [account["claim"] for account in gold["accounts"]] if given == "claims" else []
    if len(claims) == 1:
        return None
    with closing(open_store(folder / "articles")) as store:
        models = Models(store.cache)
        found = find_accounts(store, models, topic, claims=claims)
    work = WORK / "accounts" / folder.name
    shutil.copytree(folder / "articles", work / "articles", dirs_exist_ok=True)
    # The scorer cannot take the mean of no conflicts.
    (work / "gold.json").write_text(
        json.dumps(gold | {"conflicts": gold["conflicts"] or [["", ""]]})
    )
    (work / "found.json").write_text(json.dumps(asdict(found)))
    figures = score("accounts", work, work / "found.json")
    if not gold["conflicts"]:
        figures["conflict_recall"] = ""
    cells = [f"{v:.2f}" if isinstance(v, float) else v for v in map(figures.get, COLUMNS.values())]
    accounts = f"{figures['accounts']} of {figures['gold_accounts']}"
    return [folder.name, accounts, *cells, models.asked["inference"]]


def main(given="topic", *names):
    rows = [measure(folder, given) for folder in FOLDERS if not names or folder.name in names]
    print(table(["Folder", "Accounts", *COLUMNS, "Inference calls"], filter(None, rows)))


if __name__ == "__main__":
    main(*sys.argv[1:])
