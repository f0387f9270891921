"""Small corpora and views of a library, for the tests of the store."""

import json
import random
import subprocess
import sys
from contextlib import closing

from tellings.core.filters import Filters
from tellings.core.progress import Progress
from tellings.retrieval.queries import terms_query
from tellings.store.protocol import Phrase
from tellings.store.sources import open_store

WORDS = ("harbour", "bridge", "council", "storm", "vote", "engine", "tide", "mayor", "rope", "fog")
TELLINGS = [sys.executable, "-c", "from tellings.cli.main import main; main()"]


class Notices(Progress):
    def __init__(self):
        self.messages = []

    def notice(self, message):
        self.messages.append(message)


def write_records(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def made_records(count, prefix="r", seed=0):
    rng = random.Random(seed)
    return [
        {"id": f"{prefix}{n}", "text": " ".join(rng.choices(WORDS, k=rng.randint(3, 30))) + "."}
        for n in range(count)
    ]


def hit_ids(source, words, limit=100, **options):
    with closing(open_store(source, **options)) as store:
        return [hit.passage for hit in store.search([terms_query(store, words)], limit)[0]]


def everything(source):
    """All that a user can learn from a library, scores included."""
    with closing(open_store(source)) as store:
        queries = [terms_query(store, f"{a} {b} tide") for a in WORDS[:3] for b in WORDS[3:6]]
        return {
            "hits": store.search([*queries, Phrase("storm vote")], 20),
            "filtered": store.search(queries, 20, Filters(where=(("desk", "north"),))),
            "documents": list(store.scan()),
            "counts": store.counts(),
            "frequencies": store.frequencies(store.analyse(" ".join(WORDS))),
            "values": {field: store.values(field, 50) for field in store.fields()},
            "status": store.status(),
        }


def run_tellings(*arguments, **options):
    command = [*TELLINGS, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
