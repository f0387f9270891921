"""PISA, which stores no text: `index CORPUS FOLDER` or `search FOLDER TOPICS RUN`."""

import json
import os
import sys
from pathlib import Path

import pandas as pd
from pyterrier_pisa import PisaIndex


def opened(folder):
    return PisaIndex(str(folder), text_field="text", threads=os.cpu_count())


def index(corpus, folder):
    with corpus.open(encoding="utf-8") as lines:
        records = map(json.loads, lines)
        opened(folder).index({"docno": r["id"], "text": r["text"]} for r in records)
    opened(folder).bm25(k1=1.2, b=0.75)  # The first retriever compresses the index, once.


def search(folder, topics, run):
    queries = [line.split("\t") for line in topics.read_text("utf-8").splitlines()]
    retriever = opened(folder).bm25(k1=1.2, b=0.75, num_results=100)
    found = retriever(pd.DataFrame(queries, columns=["qid", "query"]))
    columns = (found[name].tolist() for name in ("qid", "docno", "rank", "score"))
    with run.open("w") as output:
        for topic, passage, rank, score in zip(*columns, strict=True):
            output.write(f"{topic} Q0 {passage} {rank + 1} {score} pisa\n")


if __name__ == "__main__":
    {"index": index, "search": search}[sys.argv[1]](*map(Path, sys.argv[2:]))
