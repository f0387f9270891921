"""Kills indexing at random: `python -m benchmarks.kills [--kills N] [--records N] [--seed N]`.

Half of the kills fall on a first build, and half on an update that changes, adds and deletes files.
After each, the library must open with what was committed and verify, and the next run must give
what an undisturbed one gives. With fewer `--records`, the batches, the time between commits and the
size of a small library shrink too, so that a run still passes through every stage.
"""

import argparse
import json
import multiprocessing
import random
import shutil
import signal
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing
from multiprocessing.connection import Connection
from pathlib import Path

from benchmarks.common import WORK, table
from tellings.retrieval.queries import terms_query
from tellings.store import pipeline
from tellings.store.local import database, index_maintenance
from tellings.store.sources import index, open_store

FILE_RECORDS = 5_000
FIRST = {"a": 0, "b": 1, "c": 2, "d": 3, "e": 4}  # each file's block of paragraphs
SECOND = {"a": 0, "b": 5, "c": 2, "e": 4, "f": 6}
COLUMNS = {
    "kills": "Kills",
    "early": "With no document committed",
    "mid": "With some",
    "late": "With all",
    "opened": "Opened whole",
    "finished": "Finished by next run",
}
# Forked from a process that has done the imports, so that no kill is spent on starting Python.
PROCESSES = multiprocessing.get_context("forkserver")
IMPORTS = ["benchmarks.common", "tellings.store.sources", "tellings.retrieval.queries"]


def scale(records: int) -> None:
    share = records / FILE_RECORDS
    pipeline.BATCH_DOCUMENTS = max(round(pipeline.BATCH_DOCUMENTS * share), min(records, 10))
    pipeline.FIRST_COMMIT_SECONDS *= share
    index_maintenance.SMALL = round(index_maintenance.SMALL * share)


def made_records(count: int, rng: random.Random) -> list[dict[str, str]]:
    """Words of Zipf's frequencies."""
    texts = (" ".join(f"w{int(50_000 ** rng.random())}" for _ in range(60)) for _ in range(count))
    return [{"id": f"r{number}", "text": text} for number, text in enumerate(texts)]


def publish(folder: Path, edition: dict[str, int], records: list[dict[str, str]]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    size = len(records) // 7
    for name, block in edition.items():
        some = records[block * size : (block + 1) * size]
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


def _index(library: Path, folder: Path, records: int, started: Connection) -> None:
    scale(records)
    started.send(True)
    index(library, [folder])


def start_indexing(library: Path, folder: Path, records: int) -> multiprocessing.Process:
    heard, started = PROCESSES.Pipe(duplex=False)
    process = PROCESSES.Process(target=_index, args=(library, folder, records, started))
    process.start()
    started.close()
    heard.recv()
    return process


def kill_at(seconds: float, process: multiprocessing.Process, library: Path) -> set[str] | None:
    """What was committed just before the kill, or None if the run ended first."""
    time.sleep(seconds)
    before = committed(library)
    process.kill()
    process.join()
    if process.exitcode not in (0, -signal.SIGKILL):
        sys.exit(f"Indexing failed by itself, with {process.exitcode}.")
    return before if process.exitcode else None


def survives(library: Path, must_have: set[str]) -> bool:
    """Whether the library opens undamaged, holds these documents, and finds what it holds."""
    if not database.is_library(library):
        return not must_have
    with closing(open_store(library)) as store:
        documents = list(store.scan())
        sample = documents[:: max(len(documents) // 10, 1)]
        rankings = store.search([terms_query(store, d.text) for d in sample], 10)
        found = all(
            any(hit.passage == d.id for hit in hits)
            for d, hits in zip(sample, rankings, strict=True)
        )
        return found and must_have <= {d.id for d in documents} and not store.verify().damage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--records", type=int, default=FILE_RECORDS, help="in each of five files")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    kills, size = options.kills, options.records
    PROCESSES.set_forkserver_preload(IMPORTS)
    scale(size)
    work, rng = WORK.resolve() / "kills", random.Random(options.seed)
    shutil.rmtree(work, ignore_errors=True)
    folder, library, start = work / "documents", work / "library", work / "start"
    records = made_records(7 * size, rng)
    queries = [record["text"][:60] for record in records[:: size // 4 + 1]]
    start.mkdir(parents=True)

    rows = []
    for name, edition, wanted in (
        ("build", FIRST, kills - kills // 2),
        ("update", SECOND, kills // 2),
    ):
        publish(folder, edition, records)
        index(work / name, [folder])
        expected, final = contents(work / name, queries), committed(work / name)
        first = committed(start)
        shutil.copytree(start, library)
        undisturbed = start_indexing(library, folder, size)
        began = time.monotonic()
        undisturbed.join()
        duration, tally = time.monotonic() - began, Counter[str]()
        while tally["kills"] < wanted:
            shutil.rmtree(library)
            shutil.copytree(start, library)
            process = start_indexing(library, folder, size)
            before = kill_at(rng.uniform(0, duration), process, library)
            # The machine's load may change, so the range follows how long runs now take.
            duration *= 0.9 if before is None else 1.02
            if before is None:
                continue
            tally["kills"] += 1
            tally["early" if before == first else "late" if before == final else "mid"] += 1
            # Every other time the writer, not a reader, is the first to meet the wreck.
            probe = shutil.copytree(library, work / "probe") if tally["kills"] % 2 else library
            tally["opened"] += survives(probe, before & final)
            shutil.rmtree(work / "probe", ignore_errors=True)
            index(library, [folder])
            tally["finished"] += contents(library, queries) == expected
            print(name, dict(tally), file=sys.stderr)
        rows.append([name, *(tally[key] for key in COLUMNS)])
        shutil.rmtree(library)
        start = work / name

    print(table(["Run", *COLUMNS.values()], rows))
    sys.exit(any(not row[1] == row[-2] == row[-1] for row in rows))


if __name__ == "__main__":
    main()
