"""`tellings scenario` on folders of articles, for each claim that their gold files name."""

import json
from collections.abc import Iterator
from pathlib import Path

import tellings
from benchmarks.common import DATA, ROOT, score
from benchmarks.scenarios.corpora import FOLDER
from tellings.reports.rendering import render

TEST = sorted((DATA / "folders").glob("*/gold.json"))
OWN = [ROOT / "examples/bridge/gold.json", *sorted(ROOT.glob("benchmarks/folders/*/gold.json"))]
MEASURES = ("right", "precision", "documents", "off_topic_quotes", "misquotes")


def unsupported() -> tuple[int, int]:
    """How many claims that no article supports get "nothing found", and how many there are."""
    claims = json.loads((ROOT / "benchmarks/folders/unsupported.json").read_text("utf-8"))
    empty = []
    for gold in OWN:
        with tellings.open(gold.parent / "articles") as library:
            empty += [not library.scenario(c).sentences for c in claims.get(gold.parent.name, [])]
    return sum(empty), len(empty)


def rows(golds: list[Path]) -> Iterator[list[object]]:
    report = FOLDER / "scenario.json"
    for gold in golds:
        accounts = json.loads(gold.read_text("utf-8"))["accounts"]
        with tellings.open(gold.parent / "articles") as library:
            for number, account in enumerate(accounts if len(accounts) > 1 else [], 1):
                found = library.scenario(account["claim"])
                report.write_bytes(render([found], "json"))
                figures = score("scenario", gold.parent, report)
                name = f"{gold.parent.name} {number}" + (" (fitted)" if gold in OWN else "")
                yield [name, len(found.sentences), *(figures[measure] for measure in MEASURES)]
