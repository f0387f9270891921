"""How late in its story a sentence tends to stand, from its words and their shapes alone."""

import re
from itertools import pairwise
from zlib import crc32

import numpy as np

from tellings.scenario.surface_features import MAX_CHARACTERS

PLACE_BUCKETS = 1 << 18
_TOKEN = re.compile(r"[\w']+|[^\w\s]")
_STRAIGHT = str.maketrans("’“”", '\'""')


def phrases_of(text: str) -> np.ndarray:
    """The buckets of its words, word pairs, and runs of three shapes, such as "X X said"."""
    tokens = _TOKEN.findall(text[:MAX_CHARACTERS].translate(_STRAIGHT))
    words = ["^", *(token.lower() for token in tokens), "$"]
    shapes = ["^", *map(_shape, tokens), "$"]
    phrases = {
        *words,
        *map(" ".join, pairwise(words)),
        *("~" + " ".join(shapes[i : i + 3]) for i in range(len(tokens))),
        "~" + " ".join(shapes[:4]),
        f"~{len(tokens) // 4}",
    }
    hashes = sorted(crc32(phrase.encode("utf-8", "replace")) for phrase in phrases)
    return np.array([value % PLACE_BUCKETS for value in hashes], np.int32)


def _shape(token: str) -> str:
    if token[0].isupper():
        return "X"
    if token[0].isdigit():
        return "0"
    return token if len(token) < 5 else "x"
