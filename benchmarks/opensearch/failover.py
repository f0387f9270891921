"""Two nodes and one replica. One node is killed during indexing, and nothing may be lost."""

import gzip
import json
import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from pathlib import Path

from benchmarks.common import DATA, WORK, table
from benchmarks.opensearch.nodes import cluster, control, look
from tellings.core.errors import LibraryError
from tellings.core.progress import Progress
from tellings.store.sources import index, open_store

PARAGRAPHS = 20_000
KILL_AFTER = 5_000


class Watcher(Progress):
    def __init__(self) -> None:
        self.due = threading.Event()
        self.done = 0

    def update(self, task: str, done: int, total: int | None = None) -> None:
        if task == "Reading documents":
            self.done = done
            if done >= KILL_AFTER:
                self.due.set()

    def notice(self, message: str) -> None:
        print(message, file=sys.stderr)


def kill_during_a_write(first: str, name: str, watcher: Watcher) -> tuple[int, int]:
    """How many documents had been sent, and how many primary shards the node held."""
    assert watcher.due.wait(1_800), "indexing never got far enough"
    shards = look(f"{first}/_cat/shards/{name}?format=json")
    assert all(shard["state"] == "STARTED" for shard in shards), "the replicas were not ready"
    primaries = sum((shard["node"], shard["prirep"]) == ("second", "p") for shard in shards)
    while not any(
        pool["node_name"] == "second" and int(pool["active"])
        for pool in look(f"{first}/_cat/thread_pool/write?format=json")
    ):
        assert watcher.done < PARAGRAPHS, "indexing ended before the node was killed"
        time.sleep(0.02)
    control("crash")
    return watcher.done, primaries


def trial(first: str, name: str, path: Path, *, through_victim: bool) -> tuple[list[object], bool]:
    second, watcher, url = control("join"), Watcher(), f"{first}/{name}"
    with ThreadPoolExecutor(1) as pool:
        killing = pool.submit(kill_during_a_write, first, name, watcher)
        try:
            target = f"{second}/{name}" if through_victim else url
            index(target, [path], shards=2, replicas=1, progress=watcher)
            ending = "finished"
        except LibraryError as error:
            if not through_victim:
                raise
            print(error, file=sys.stderr)
            index(url, [path])
            ending = "stopped with an error; finished by a second run"
        finally:
            watcher.due.set()
        sent, primaries = killing.result()

    wanted = {r["id"]: r["text"] for r in map(json.loads, path.read_bytes().splitlines())}
    with closing(open_store(url)) as store:
        stored = [(document.id, document.text) for document in store.scan()]
        lost = len(wanted.items() - set(stored))
        extra = look(f"{url}/_count?q=kind:document+kind:repeat")["count"] - (len(wanted) - lost)
        sound = store.verify().ok
    row = [f"{sent:,}", f"{primaries} of 2", ending, f"{len(stored):,}", lost, extra, sound]
    return row, sound and primaries > 0 and not lost and not extra


def main() -> None:
    path = WORK / "opensearch/paragraphs.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    with gzip.open(DATA / "wikipedia/paragraphs-00.jsonl.gz") as lines:
        path.write_bytes(b"".join(islice(lines, PARAGRAPHS)))
    os.environ.setdefault("TELLINGS_OPENSEARCH_TIMEOUT", "20")  # to give up on a dead URL sooner
    with cluster() as first:
        other, other_held = trial(first, "one", path, through_victim=False)
        own, own_held = trial(first, "two", path, through_victim=True)
    header = ["Node killed", "After", "Its primaries", "The run", "Stored", "Lost", "Duplicated"]
    print(table([*header, "Verified"], [["The other", *other], ["The one in the URL", *own]]))
    if not (other_held and own_held):
        sys.exit("Documents were lost or duplicated, or the killed node held no primary shard.")


if __name__ == "__main__":
    main()
