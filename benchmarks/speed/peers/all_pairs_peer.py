"""Disputes the plain way, with sentence-transformers on torch: `SENTENCES_JSON`.

It encodes every sentence, and runs inference once on each pair with a cosine over .3. It is handed
the sentences ready split, with the models' names and revisions.
"""

import json
import sys
from pathlib import Path

import numpy as np
from sentence_transformers import CrossEncoder, SentenceTransformer

if __name__ == "__main__":
    job = json.loads(Path(sys.argv[1]).read_text())
    sentences = job["sentences"]
    encoder = SentenceTransformer(**job["encoder"], device="cpu")
    vectors = encoder.encode(sentences, normalize_embeddings=True)
    close = np.argwhere(np.triu(vectors @ vectors.T > 0.3, 1))
    judge = CrossEncoder(**job["inference"], device="cpu")
    verdicts = judge.predict([(sentences[a], sentences[b]) for a, b in close], apply_softmax=True)
    contradictions = verdicts[:, judge.config.label2id["contradiction"]] > 0.9
    print(f"{len(sentences)} sentences, {len(close)} pairs, {contradictions.sum()} contradictions")
