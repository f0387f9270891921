"""bm25s as its README uses it: `index CORPUS FOLDER` or `search FOLDER TOPICS RUN [BACKEND]`."""

import json
import os
import sys
from pathlib import Path

import bm25s
import Stemmer


def tokenize(texts):
    stemmer = Stemmer.Stemmer("english")
    return bm25s.tokenize(texts, stopwords="en", stemmer=stemmer, show_progress=False)


def index(corpus, folder):
    with corpus.open(encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    retriever = bm25s.BM25(k1=1.2, b=0.75)
    retriever.index(tokenize([record["text"] for record in records]), show_progress=False)
    retriever.save(folder, corpus=records, show_progress=False)
    # A run needs only the ids, so the search is spared loading the text.
    (folder / "ids.json").write_text(json.dumps([record["id"] for record in records]))


def search(folder, topics, run, backend="numba"):
    queries = dict(line.split("\t") for line in topics.read_text("utf-8").splitlines())
    ids = json.loads((folder / "ids.json").read_text())
    retriever = bm25s.BM25.load(folder, override_params={"backend": str(backend)})
    found, scores = retriever.retrieve(
        tokenize(list(queries.values())), k=100, n_threads=os.cpu_count(), show_progress=False
    )
    with run.open("w") as output:
        for topic, numbers, values in zip(queries, found.tolist(), scores.tolist(), strict=True):
            for rank, (number, score) in enumerate(zip(numbers, values, strict=True), 1):
                output.write(f"{topic} Q0 {ids[number]} {rank} {score} bm25s\n")


if __name__ == "__main__":
    {"index": index, "search": search}[sys.argv[1]](*map(Path, sys.argv[2:]))
