"""Where benchmarks find their data and keep their work, and how they print."""

import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from tellings.core.paths import cache_folder
from tellings.evaluation.figures import Figures
from tellings.evaluation.folder_scores import LabelledFolder, score_accounts, score_scenario
from tellings.evaluation.outline_scores import score_run
from tellings.evaluation.trec.qrels import read_qrels
from tellings.evaluation.trec.runs import read_run

ROOT = Path(__file__).resolve().parents[1]
# docs/benchmarks/data.md says what goes in it.
DATA = Path(os.environ.get("TELLINGS_BENCHMARK_DATA") or ROOT / "data")
WORK = Path(os.environ.get("TELLINGS_BENCHMARKS") or cache_folder() / "benchmarks")


def score(kind: str, gold: Path, found: Path) -> Figures:
    """A "run" against its qrels, or a "scenario" or "accounts" report against its folder."""
    if kind == "run":
        return score_run(read_qrels(gold), read_run(found).rankings)
    scorer = {"scenario": score_scenario, "accounts": score_accounts}[kind]
    return scorer(LabelledFolder(gold), json.loads(found.read_bytes()))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table."""
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
