"""Marks each word as a source, a cue, the content or none of them, with a dilated convolution."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from tellings.attribution.tokens import Tokens
from tellings.models.arrays import Floats, softmax

NEITHER, SOURCE, CUE, CONTENT = range(4)
# Together they see 34 words to each side, which is most of a news sentence.
DILATIONS = (1, 2, 4, 8, 16, 2, 1)
SUFFIXES, SHAPES, PLACES = 2048, 128, 12
Integers = NDArray[np.int64]

_REPEATS = re.compile(r"(.)\1+")


def token_codes(tokens: Tokens, vocabulary: Mapping[str, int]) -> Integers:
    """For each token, the embedding rows of its word, suffix, shape and place."""
    codes = np.zeros((len(tokens.words), 4), np.int64)
    if tokens.words:
        spelt = [spelling(word) for word in tokens.words]
        codes[:, 0] = [vocabulary.get(word, 0) for word, _, _ in spelt]
        codes[:, 1:3] = [row[1:] for row in spelt]
        codes[:, 3] = tokens.quoting
    line = -1
    for sentence in tokens.sentences:
        if sentence.first < sentence.last:
            codes[sentence.first, 3] += 4 if sentence.line == line else 8
            line = sentence.line
    return codes


@lru_cache(maxsize=1 << 16)
def spelling(word: str) -> tuple[str, int, int]:
    """A word's form in the vocabulary, and the rows of its suffix and its shape."""
    plain = '"' if word in "“”" else word.lower().replace("’", "'").replace("‘", "'")
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else "."
        for c in word[:12]
    )
    shape = _REPEATS.sub(r"\1\1", "".join(kinds))[:4]
    suffix = plain[-3:].encode(errors="replace")
    return plain, crc32(suffix) % SUFFIXES, crc32(shape.encode()) % SHAPES


def vocabulary_of(words: Sequence[str]) -> dict[str, int]:
    """Row zero is for unknown words."""
    return {word: row for row, word in enumerate(words, 1)}


def tag(codes: Integers, weights: Mapping[str, Floats]) -> tuple[Floats, Floats]:
    """Each token's chance of each role, and the hidden state that it was read from."""
    tables = [weights[f"tagger.embeddings.{n}.weight"][codes[:, n]] for n in range(4)]
    states: Floats = np.sum(tables, axis=0)
    for n, step in enumerate(DILATIONS):
        kernel = weights[f"tagger.layers.{n}.weight"]
        left, middle, right = np.split(kernel, 3, axis=1)
        level = _standardised(states)
        change = level @ middle.T + weights[f"tagger.layers.{n}.bias"]
        change[step:] += level[:-step] @ left.T
        change[:-step] += level[step:] @ right.T
        states += np.maximum(change, 0) / 2
    states = _standardised(states)
    return softmax(states @ weights["tagger.roles.weight"].T + weights["tagger.roles.bias"]), states


def _standardised(states: Floats) -> Floats:
    centred = states - states.mean(axis=1, keepdims=True)
    return np.asarray(centred / np.sqrt(np.square(centred).mean(axis=1, keepdims=True) + 1e-5))
