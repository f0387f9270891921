"""Where benchmarks find their data and keep their work, and how they print."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from tellings.core.paths import cache_folder

ROOT = Path(__file__).resolve().parents[1]
SHARED = Path(os.environ.get("TELLINGS_SHARED") or ROOT.parent / "shared")
WORK = Path(os.environ.get("TELLINGS_BENCHMARKS") or cache_folder() / "benchmarks")


def score(kind: str, gold: Path, found: Path) -> dict[str, float]:
    """The acceptance scorer's figures for one output."""
    command = [sys.executable, SHARED / "score.py", kind, gold, found]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table."""
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
