"""The rows that set the model runtime and `accounts` against sentence-transformers."""

import json
import sys
from functools import partial

from benchmarks.common import DATA
from benchmarks.events.__main__ import LABELS
from benchmarks.speed.inputs import FERRY
from benchmarks.speed.rows import PEERS, Bench, Rows, ferry_topic
from benchmarks.speed.timing import TELLINGS, Sample, faster, in_turns, tellings, timed
from tellings.evaluation.events import load_events, write_articles

TASKS = {"encode": "Encode {} sentences", "rerank": "Re-rank {} pairs", "infer": "Infer {} pairs"}
PEER = "sentence-transformers"


def models(bench: Bench) -> Rows:
    job = bench.folder / "job.json"
    for task, words in TASKS.items():
        ours = partial(timed, sys.executable, "-m", "benchmarks.speed.own_models", job, task)
        theirs = partial(timed, sys.executable, PEERS / "torch_peer.py", job, task)
        samples = in_turns({"Tellings": ours, PEER: theirs}, bench.repeats)
        work = words.format(f"{len(json.loads(job.read_text())[task]):,}")
        yield faster(work, samples["Tellings"], PEER, samples[PEER], 2.5)
        alone = {
            name: [sample._replace(seconds=float(sample.output)) for sample in turns]
            for name, turns in samples.items()
        }
        yield faster("The same, less start-up", alone["Tellings"], PEER, alone[PEER], None)


def accounts(bench: Bench) -> Rows:
    folder = FERRY / "articles"
    again = partial(tellings, "accounts", folder, ferry_topic())

    def first() -> Sample:
        tellings("forget", folder)
        return again()

    samples = in_turns({"first": first, "again": again}, bench.repeats)
    yield faster("The same question again", samples["again"], "its first run", samples["first"], 5)
    peer = (sys.executable, PEERS / "torch_peer.py", bench.folder / "job.json", "all-pairs")
    once = timed(*peer)  # It takes minutes.
    against = f"{PEER}, {int(once.output):,} pairs, the same model"
    yield faster("`accounts` on the ferry folder", samples["first"], against, [once], 5)


def release(bench: Bench) -> Rows:
    """First answers on every fourth test event, each program by turns."""
    if bench.release is None:
        bench.notes.append("The row `release` needs --release.")
        return
    ours, theirs = [], []
    for event in load_events(LABELS / "test", DATA)[::4]:
        source = write_articles(event.articles.values(), bench.folder / "event.jsonl")
        for program, samples in ((TELLINGS, ours), ((bench.release,), theirs)):
            bench.fresh("cache")
            samples.append(timed(*program, "accounts", source, event.question))
    yield faster("A first `accounts` answer on real news", ours, "version 0.1", theirs, 1)
