"""Kills `tellings index` at random moments: `python -m benchmarks.kills [--kills N]`.

Half of the kills fall on a first build, and half on an update that changes, adds and deletes files.
After each, the library must open with what was committed and verify, and the next run must give
what an undisturbed one gives.
"""

import argparse
import json
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from itertools import islice
from pathlib import Path

from benchmarks.common import WORK, table
from benchmarks.speed.inputs import wikipedia
from benchmarks.speed.timing import TELLINGS
from tellings.retrieval.queries import terms_query
from tellings.store.sources import index, open_store

FILE_RECORDS = 5_000
FIRST = {"a": 0, "b": 1, "c": 2, "d": 3, "e": 4}  # each file's block of paragraphs
SECOND = {"a": 0, "b": 5, "c": 2, "e": 4, "f": 6}


def publish(folder: Path, edition: dict[str, int], records: list[dict[str, str]]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, block in edition.items():
        some = records[block * FILE_RECORDS : (block + 1) * FILE_RECORDS]
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(r) + "\n" for r in some))


def committed(library: Path) -> set[str]:
    """The ids in the library now, read without any of the product's code."""
    try:
        uri = f"{(library / 'tellings.sqlite').as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True)) as connection:
            return {id_ for (id_,) in connection.execute("SELECT id FROM documents")}
    except sqlite3.OperationalError:
        return set()


def contents(library: Path, queries: list[str]) -> tuple[object, ...]:
    with closing(open_store(library)) as store:
        rankings = store.search([terms_query(store, query) for query in queries], 10)
        return store.status(), list(store.scan()), [[h.passage for h in r] for r in rankings]


def kill_at(seconds: float, library: Path, folder: Path) -> set[str] | None:
    """What was committed just before the kill, or None if the run ended first."""
    command = [*TELLINGS, "index", library, folder]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        time.sleep(seconds)
        before = committed(library)
        process.kill()
    return None if process.returncode == 0 else before


def survives(library: Path, must_have: set[str]) -> bool:
    """Whether the library opens undamaged, holds these documents, and finds what it holds."""
    if not (library / "tellings.sqlite").exists():
        return not must_have
    with closing(open_store(library)) as store:
        documents = list(store.scan())
        sample = documents[:: max(len(documents) // 10, 1)]
        rankings = store.search([terms_query(store, d.text) for d in sample], 10)
        found = all(
            any(hit.passage.startswith(d.id) for hit in hits)
            for d, hits in zip(sample, rankings, strict=True)
        )
        return found and must_have <= {d.id for d in documents} and not store.verify().damage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    kills = parser.parse_args().kills
    work, rng = WORK.resolve() / "kills", random.Random(0)
    shutil.rmtree(work, ignore_errors=True)
    folder, library, start = work / "documents", work / "library", work / "start"
    records = list(islice(wikipedia(), 7 * FILE_RECORDS))
    queries = [record["text"][:60] for record in records[::400]]
    start.mkdir(parents=True)

    rows = []
    for name, edition, wanted in (
        ("build", FIRST, kills - kills // 2),
        ("update", SECOND, kills // 2),
    ):
        publish(folder, edition, records)
        index(work / name, [folder])
        expected, final = contents(work / name, queries), committed(work / name)
        shutil.copytree(start, library)
        began = time.monotonic()
        subprocess.run([*TELLINGS, "index", library, folder], check=True, capture_output=True)
        duration, tally = time.monotonic() - began, Counter[str]()
        while tally["kills"] < wanted:
            shutil.rmtree(library)
            shutil.copytree(start, library)
            before = kill_at(rng.uniform(0, duration), library, folder)
            if before is None:
                continue
            tally["kills"] += 1
            tally["midway"] += before != committed(start)
            # Every other time the writer, not a reader, is the first to meet the wreck.
            probe = shutil.copytree(library, work / "probe") if tally["kills"] % 2 else library
            tally["opened"] += survives(probe, before & final)
            shutil.rmtree(work / "probe", ignore_errors=True)
            index(library, [folder])
            tally["finished"] += contents(library, queries) == expected
            print(name, dict(tally), file=sys.stderr)
        rows.append([name, *(tally[key] for key in ("kills", "midway", "opened", "finished"))])
        shutil.rmtree(library)
        start = work / name

    header = ["Run", "Kills", "After a commit of documents", "Opened whole", "Finished by next run"]
    print(table(header, rows))
    sys.exit(any(not row[1] == row[3] == row[4] for row in rows))


if __name__ == "__main__":
    main()
