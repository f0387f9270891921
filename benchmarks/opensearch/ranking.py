"""MAP on the outline benchmark from both back ends, which must agree within .01."""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.common import WORK, score, table
from benchmarks.opensearch.nodes import cluster, look
from benchmarks.outline_examples import CORPUS, OUTLINES, QRELS

TELLINGS = [sys.executable, "-m", "tellings"]
SETTINGS = [("bm25", "none"), ("bm25", "optimal"), ("rm3", "none")]
TOLERANCE = 0.01


def tellings(server: str, *arguments: object) -> tuple[str, float, float]:
    """The command's output, its CPU seconds, and the server's meanwhile."""

    def clocks() -> tuple[float, float]:
        (node,) = look(f"{server}/_nodes/stats/process")["nodes"].values()
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return used.ru_utime + used.ru_stime, node["process"]["cpu"]["total_in_millis"] / 1000

    before = clocks()
    output = subprocess.check_output([*TELLINGS, *map(str, arguments)], text=True)
    time.sleep(1)  # The server keeps its statistics this long.
    after = clocks()
    return output, after[0] - before[0], after[1] - before[1]


def places(run: Path) -> set[tuple[str, ...]]:
    """Topic, passage and rank."""
    return {tuple(line.split()[:4]) for line in run.read_text().splitlines()}


def main() -> None:
    folder = WORK / "opensearch"
    folder.mkdir(parents=True, exist_ok=True)
    runs = [folder / "local.run", folder / "cluster.run"]
    rows, gaps = [], []
    with cluster() as server:
        sources = [WORK / "car", f"{server}/car"]
        tellings(server, "index", sources[0], *CORPUS)
        options = ["--shards", 2, "--replicas", 0, "--format", "json"]
        status, ours, theirs = tellings(server, "index", sources[1], *CORPUS, *options)
        look(f"{server}/car/_flush")
        size = look(f"{server}/car/_stats/store")["_all"]["total"]["store"]["size_in_bytes"]
        print(f"Indexed {json.loads(status)['passages']:,} passages into {size / 1e6:.0f} MB,")
        print(f"with {ours:.0f} CPU s in Tellings and {theirs:.0f} in the server.\n", flush=True)
        for ranker, assign in SETTINGS:
            options = ["--ranker", ranker, "--assign", assign, "--format", "trec"]
            for source, run in zip(sources, runs, strict=True):
                _, ours, theirs = tellings(server, "outline", source, OUTLINES, *options, "-o", run)
            local, remote = (score("run", QRELS, run)["map"] for run in runs)
            alike = len(places(runs[0]) & places(runs[1])) / len(places(runs[0]))
            gaps.append(abs(local - remote))
            figures = [
                f"{local:.4f}",
                f"{remote:.4f}",
                f"{alike:.1%}",
                f"{ours:.0f} + {theirs:.0f}",
            ]
            rows.append([ranker, assign, *figures])
    header = ["Ranker", "Assignment", "Local MAP", "OpenSearch MAP", "Same passage and rank"]
    print(table([*header, "CPU s, Tellings + server"], rows))
    if max(gaps) > TOLERANCE:
        sys.exit(f"The back ends differ by {max(gaps):.4f}.")


if __name__ == "__main__":
    main()
