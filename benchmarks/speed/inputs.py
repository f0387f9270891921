"""Makes the benchmark's input files: `python -m benchmarks.speed.inputs FOLDER PASSAGES`.

It runs as a process of its own, since a child's peak memory starts from its parent's.
"""

import gzip
import hashlib
import json
import random
import re
import sys
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path

from benchmarks.common import DATA
from tellings.core.documents import Document
from tellings.models.catalogue import ENCODER, INFERENCE, RERANKER
from tellings.readers.discovery import discover
from tellings.readers.outlines.outline_files import read_outlines
from tellings.readers.reader import Reader
from tellings.text.sentences import split_sentences

CAR = DATA / "car/test200-v2.0"
CAR_PARAGRAPHS = CAR / "train.pages.cbor-paragraphs.cbor"
FERRY = DATA / "folders/ferry"
GROWTH = 10


def read(path: Path) -> list[Document]:
    with Reader() as reader:
        return [
            d for file in discover([path]) for d in reader.read(file) if isinstance(d, Document)
        ]


def wikipedia() -> Iterator[dict[str, str]]:
    for path in sorted((DATA / "wikipedia").glob("*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)


def recombined(texts: Sequence[str], rounds: int) -> Iterator[dict[str, str]]:
    """One paragraph's first sentences and another's last, so lengths stay as they were."""
    rng, halves = random.Random(0), []
    for text in texts:
        sentences = re.split(r"(?<=[.!?]) (?=[A-Z])", text)
        middle = (len(sentences) + 1) // 2
        halves.append((" ".join(sentences[:middle]), " ".join(sentences[middle:])))
    for turn in range(rounds):
        endings = rng.sample([ending for _, ending in halves], len(halves))
        for number, ((opening, _), ending) in enumerate(zip(halves, endings, strict=True)):
            id_ = hashlib.sha1(f"{turn} {number}".encode()).hexdigest()
            yield {"id": id_, "text": f"{opening} {ending}".strip()}


def write_corpora(folder: Path, passages: int) -> None:
    records = list(islice(wikipedia(), passages))
    lines = [json.dumps(record) + "\n" for record in records]
    (folder / "small.jsonl").write_text("".join(lines))
    judged = {d.id: d.text for d in read(CAR_PARAGRAPHS)} | {r["id"]: r["text"] for r in records}
    with (folder / "judged.jsonl").open("w") as file:
        file.writelines(json.dumps({"id": i, "text": text}) + "\n" for i, text in judged.items())
    with (folder / "large.partial").open("w") as large:
        large.writelines(lines)
        made = recombined([record["text"] for record in records], GROWTH - 1)
        large.writelines(json.dumps(record) + "\n" for record in made)
    (folder / "large.partial").rename(folder / "large.jsonl")


def write_questions(folder: Path) -> None:
    roots = read_outlines(CAR / "train.pages.cbor-outlines.cbor")
    topics = [f"{h.id}\t{' '.join(h.path)}\n" for root in roots for h in root.walk()]
    (folder / "topics.tsv").write_text("".join(topics), "utf-8")
    # The first outline of the mean size.
    typical = min(roots, key=lambda root: abs(len(list(root.walk())) - len(topics) / len(roots)))
    headings = [f"{'#' * len(h.path)} {h.path[-1]}\n" for h in typical.walk()]
    (folder / "outline.md").write_text("".join(headings), "utf-8")


def write_model_job(folder: Path) -> None:
    ferry = [d.passage(n).text for d in read(FERRY / "articles") for n in range(len(d.spans))]
    paragraphs = [record["text"] for record in islice(wikipedia(), 1_000)]
    sentences = list(dict.fromkeys(sentences_of(paragraphs)))
    queries = [line.split("\t")[1] for line in (folder / "topics.tsv").read_text().splitlines()]
    models = {"encode": ENCODER, "rerank": RERANKER, "infer": INFERENCE}
    job = {
        "models": {
            task: {name: getattr(model, name) for name in ("repository", "revision", "max_tokens")}
            for task, model in models.items()
        },
        "ferry": sentences_of(ferry),
        "encode": sentences[:2_000],
        "rerank": list(zip(queries, paragraphs[:400], strict=False)),
        "infer": list(pairwise(sentences_of(ferry)[:121])),
    }
    (folder / "job.json").write_text(json.dumps(job))


def sentences_of(texts: Sequence[str]) -> list[str]:
    return [text[start:end] for text in texts for start, end in split_sentences(text)]


if __name__ == "__main__":
    destination = Path(sys.argv[1])
    if not (destination / "large.jsonl").exists():
        write_corpora(destination, int(sys.argv[2]))
    write_questions(destination)
    write_model_job(destination)
