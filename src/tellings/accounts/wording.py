"""What a sentence's own wording says of its role, by three readings that err differently:
the tuned re-ranker's of it beside the question, and linear probes on its vector and its phrases.
"""

import re
from itertools import pairwise
from zlib import crc32

import numpy as np
from scipy import sparse

from tellings.judge.read_pool import ReadPool
from tellings.models.arrays import Floats
from tellings.models.catalogue import RERANKER
from tellings.models.learned import Learned
from tellings.models.runtime import Models

PHRASES = 2**16
# Each reading gives: takes a side, is core, is mixed, is contested, and defends (or accuses).
TARGETS = 5
_TOKEN = re.compile(r"[^\W\d_]+(?:'t)?|\d+|[\"?:—]")
_PLAIN = str.maketrans("“”’", '""\'')


def read_wording(event: ReadPool, models: Models, weights: Learned) -> Floats:
    """TARGETS columns from each reading."""
    tuned = models.tuned(RERANKER, weights.part("tuning"), questioned(event))
    tuned[:, -1] = np.tanh(tuned[:, -1] / 2)  # as the probes give it
    return np.hstack(
        [
            tuned,
            meaning_features(event) @ weights["meaning_probes"],
            phrase_features(event) @ weights["phrase_probes"],
        ],
        dtype=np.float32,
    )


def questioned(event: ReadPool) -> list[tuple[str, str]]:
    return [(event.question, statement.wording) for statement in event.statements]


def meaning_features(event: ReadPool) -> Floats:
    """Less the event's mean, a vector tells the kind of sentence and not its subject."""
    return np.asarray(event.pool.vectors - event.pool.vectors.mean(axis=0), np.float32)


def phrase_features(event: ReadPool) -> sparse.csr_array:
    """Hashed words and word pairs, with names and the question's words masked."""
    asked = {word.lower()[:5] for word in _TOKEN.findall(event.question) if len(word) > 4}
    rows = [_phrases(text, asked) for text in event.pool.texts]
    sizes = np.array([len(row) for row in rows])
    values = np.repeat((sizes + 10.0) ** -0.5, sizes).astype(np.float32)
    starts = np.concatenate([[0], sizes.cumsum()])
    return sparse.csr_array((values, np.concatenate(rows), starts), (len(rows), PHRASES))


def _phrases(text: str, asked: set[str]) -> list[int]:
    words = ["^"]
    for place, token in enumerate(_TOKEN.findall(text.translate(_PLAIN))):
        opens = place == 0 or words[-1] == '"'
        if token.isdigit():
            words.append("0")
        elif token[0].isupper() and token != "I" and not opens:
            words += ["N"] * (words[-1] != "N")
        else:
            words.append("Q" if token.lower()[:5] in asked else token.lower())
    phrases = {*(word[:6] for word in words), *map(" ".join, pairwise([*words, "$"]))}
    return sorted({crc32(phrase.encode(errors="replace")) % PHRASES for phrase in phrases})
