"""Runs the speed table: `python -m benchmarks.speed [ROW...]`. Leave the machine idle meanwhile."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from benchmarks.common import ROOT, WORK, table
from benchmarks.speed import neural, rows
from benchmarks.speed.timing import HEADER
from tellings.core.paths import models_folder

ROWS = {
    "index": rows.index,
    "queries": rows.queries,
    "models": neural.models,
    "accounts": neural.accounts,
    "release": neural.release,
    "edits": rows.edits,
    "scale": rows.scale,
    "questions": rows.questions,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)}; default all")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--passages", type=int, default=200_000, help="fewer, for a rehearsal")
    parser.add_argument(
        "--peers", type=Path, default=sys.executable, help="a Python with the peers"
    )
    parser.add_argument("--release", type=Path, help="the `tellings` program of version 0.1")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"there is no row {unknown.pop()!r}")

    folder = WORK.resolve() / f"speed-{options.passages}"
    folder.mkdir(parents=True, exist_ok=True)
    os.environ["TELLINGS_MODELS"] = str(models_folder())
    os.environ["TELLINGS_CACHE"] = str(folder / "cache")
    make = [sys.executable, "-m", "benchmarks.speed.inputs", folder, str(options.passages)]
    subprocess.run(make, check=True, cwd=ROOT)

    bench = rows.Bench(folder, options.peers, options.passages, options.repeats, options.release)
    print(table(HEADER, []))
    for name in options.rows or ROWS:
        for row in ROWS[name](bench):
            print(table(row, []).splitlines()[0], flush=True)
    print("", *bench.notes, sep="\n")


if __name__ == "__main__":
    main()
