"""The measurements. Each yields its rows of the table."""

import json
import math
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks.common import score
from benchmarks.speed.inputs import CAR, CAR_PARAGRAPHS, FERRY, GROWTH, wikipedia
from benchmarks.speed.timing import (
    Sample,
    faster,
    growth,
    in_turns,
    median_seconds,
    tellings,
    timed,
)

Rows = Iterator[tuple[str, ...]]

PEERS = Path(__file__).parent / "peers"
ENGINES = {"bm25s": PEERS / "bm25s_peer.py", "PISA": PEERS / "pisa_peer.py"}
FILES = 20_000
FULL_CAR = 29_794_697  # paragraphs in paragraphCorpus v2.0


@dataclass
class Bench:
    folder: Path
    peers: Path  # the Python that has bm25s and PISA
    passages: int
    repeats: int
    release: Path | None
    notes: list[str] = field(default_factory=list)

    def fresh(self, name: str) -> Path:
        shutil.rmtree(self.folder / name, ignore_errors=True)
        return self.folder / name

    def index(self, name: str, corpus: str) -> Sample:
        return tellings("index", self.fresh(name), self.folder / corpus)

    def index_peer(self, name: str, corpus: str) -> Sample:
        return timed(self.peers, ENGINES[name], "index", self.folder / corpus, self.fresh(name))

    def size(self, name: str) -> float:
        return sum(path.stat().st_size for path in (self.folder / name).rglob("*")) / 1e6


def index(bench: Bench) -> Rows:
    jobs = {name: partial(bench.index_peer, name, "small.jsonl") for name in ENGINES}
    jobs = {"Tellings": partial(bench.index, "Tellings", "small.jsonl"), **jobs}
    samples = in_turns(jobs, bench.repeats)
    work = f"Index {bench.passages:,} paragraphs"
    yield faster(work, samples["Tellings"], "bm25s", samples["bm25s"], 2)
    yield faster(work, samples["Tellings"], "PISA, no text stored", samples["PISA"], 2.2)
    bench.notes.append("On disk: " + ", ".join(f"{n} {bench.size(n):,.0f} MB" for n in jobs) + ".")


def queries(bench: Bench) -> Rows:
    topics = bench.folder / "topics.tsv"
    runs = {name: bench.folder / f"{name}.run" for name in ("Tellings", *ENGINES)}
    bench.index("Tellings", "judged.jsonl")
    search = ("search", bench.folder / "Tellings", "--topics", topics, "--limit", 100)
    jobs = {"Tellings": partial(tellings, *search, "-o", runs["Tellings"])}
    for name, script in ENGINES.items():
        bench.index_peer(name, "judged.jsonl")
        command = (bench.peers, script, "search", bench.folder / name, topics, runs[name])
        jobs[name] = partial(timed, *command)
    # Numba compiles anew in every process, which is most of that peer's time.
    jobs["plain bm25s"] = partial(timed, *jobs["bm25s"].args, "numpy")
    samples = in_turns(jobs, bench.repeats)
    work = f"{len(topics.read_text('utf-8').splitlines()):,} queries, top 100"
    yield faster(work, samples["Tellings"], "bm25s with numba", samples["bm25s"], 1.5)
    yield faster(work, samples["Tellings"], "bm25s without", samples["plain bm25s"], None)
    yield faster(work, samples["Tellings"], "PISA", samples["PISA"], 2.5)
    qrels = CAR / "train.pages.cbor-hierarchical.qrels"
    maps = (f"{name} {score('run', qrels, run)['map']:.3f}" for name, run in runs.items())
    bench.notes.append(f"MAP of those runs: {', '.join(maps)}.")


def edits(bench: Bench) -> Rows:
    (folder := bench.fresh("files")).mkdir()
    for number, record in enumerate(islice(wikipedia(), FILES)):
        (folder / f"{number}.txt").write_text(record["text"], "utf-8")
    search, files = partial(tellings, "search", folder, "river bridge"), folder.iterdir()
    search()

    def after(change: Callable[[Path], object]) -> Sample:
        change(next(files))
        return search()

    changes = {"edited": lambda file: file.write_text("A new bridge."), "deleted": Path.unlink}
    jobs = {name: partial(after, change) for name, change in changes.items()}
    samples = in_turns({"none": search, **jobs}, bench.repeats)
    for name in changes:
        work = f"Search after one of {FILES:,} files is {name}"
        yield growth(work, samples[name], "no change", samples["none"], 1.5)


def scale(bench: Bench) -> Rows:
    sizes = ("small", "large")
    jobs = {size: partial(bench.index, size, f"{size}.jsonl") for size in sizes}
    samples = in_turns(jobs, bench.repeats)
    many, few = bench.passages * GROWTH, f"{bench.passages:,}"
    yield growth(f"Index {many:,} passages", samples["large"], few, samples["small"], 12, 1500)
    bench.notes.append(_estimate(bench, *(median_seconds(samples[size]) for size in sizes)))


def questions(bench: Bench) -> Rows:
    """On the libraries that `scale` left, with documents added that hold the answers."""
    for size in ("small", "large"):
        corpus = bench.folder / f"{size}.jsonl"
        tellings("index", bench.folder / size, corpus, CAR_PARAGRAPHS, FERRY / "articles")

    def ask(command: str, size: str, question: object) -> Sample:
        for path in (bench.folder / size).glob("cache.sqlite*"):
            path.unlink()
        return tellings(command, bench.folder / size, question)

    many, few = bench.passages * GROWTH, f"{bench.passages:,}"
    for command, question in (
        ("accounts", ferry_topic()),
        ("outline", bench.folder / "outline.md"),
    ):
        jobs = {size: partial(ask, command, size, question) for size in ("small", "large")}
        samples = in_turns(jobs, bench.repeats)
        yield growth(f"`{command}` on {many:,}", samples["large"], few, samples["small"], 1.5)


def ferry_topic() -> str:
    return json.loads((FERRY / "gold.json").read_text())["topic"]


def _estimate(bench: Bench, small: float, large: float) -> str:
    """Time as a power of size, fitted to the two measurements; never better than linear."""
    times = FULL_CAR / (bench.passages * GROWTH)
    power = max(math.log(large / small, GROWTH), 1)
    megabytes = bench.size("large")
    return (
        f"Estimate for {FULL_CAR:,} paragraphs: {large * times**power / 60:,.0f} minutes (time "
        f"grows as size to the power {power:.2f}) and {megabytes * times / 1000:.0f} GB, "
        f"from {megabytes:,.0f} MB for {bench.passages * GROWTH:,}."
    )
