"""sentence-transformers on torch in fp32: `JOB_JSON TASK`. It prints the seconds of work alone.

The task `all-pairs` finds disputes the plain way: it encodes sentences, which it is handed
ready split, and runs inference once on each pair with a cosine over .3.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
import torch
from sentence_transformers import CrossEncoder, SentenceTransformer


def load(kind, model):
    loaded = kind(
        model["repository"],
        revision=model["revision"],
        device="cpu",
        model_kwargs={"dtype": torch.float32},
    )
    loaded.max_seq_length = model["max_tokens"]
    return loaded


def all_pairs(job):
    sentences = job["ferry"]
    encoder = load(SentenceTransformer, job["models"]["encode"])
    vectors = encoder.encode(sentences, normalize_embeddings=True)
    close = np.argwhere(np.triu(vectors @ vectors.T > 0.3, 1))
    judge = load(CrossEncoder, job["models"]["infer"])
    judge.predict([(sentences[a], sentences[b]) for a, b in close], apply_softmax=True)
    print(len(close))


def one_model(job, task):
    model = load(SentenceTransformer if task == "encode" else CrossEncoder, job["models"][task])
    run = model.encode if task == "encode" else model.predict
    run(job[task][:1])
    start = time.perf_counter()
    run(job[task][1:])
    print(time.perf_counter() - start)


if __name__ == "__main__":
    job, task = json.loads(Path(sys.argv[1]).read_text()), sys.argv[2]
    all_pairs(job) if task == "all-pairs" else one_model(job, task)
