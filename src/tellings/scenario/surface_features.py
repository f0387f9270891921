"""What a sentence's surface shows: its rare words, names, pronouns and shape."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from zlib import crc32

import numpy as np

from tellings.models.arrays import Floats
from tellings.retrieval.idf import idf

# Words that carry person, tense, negation or sequence, and little of the topic. Trained weights
# depend on their order.
FUNCTION_WORDS = """
    i me my we us our you your he him his she her it its they them their this that these those
    a an the some any each every all both another other others such one two first second last next
    is are was were be been being am has have had do does did will would can could may might must
    should not no never nothing nobody none n't 's and but or so because if while although though
    however yet also too still even only just then now later after before when since until once
    finally eventually soon again already always often ago instead meanwhile therefore thus
    unfortunately luckily suddenly of in on at to for from with by as about into over up out off
    back there here who which what why how more most very than said says told added according
    mr mrs ms today yesterday day night year monday tuesday wednesday thursday friday saturday
    sunday decided wanted went got
"""
_COLUMN = {word: column for column, word in enumerate(FUNCTION_WORDS.split())}
_WORD = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d_]+?(?=n't)|n't|'s\b|[^\W\d_]+")
# Not `text.stemming`: weights files, users' included, hold rarities under the hashes of these
# stems. Looked up by Snowball's, they lose .11 of F1 on news-4.
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|s|e|ly)$")
_SHAPES = [
    re.compile(pattern)
    for pattern in (r'^["“]', r'["”]$', r'["“”]', r"\?", "!", r"\d", r"\(", "[:;]", r"^\W?[A-Z]{3}")
]
SURFACE = 2 * len(_COLUMN) + len(_SHAPES) + 3
RARITY_BUCKETS = 1 << 17
MAX_CHARACTERS = 2000


@dataclass(frozen=True, slots=True)
class SurfaceFeatures:
    """Each array holds the sorted hashes of a set of words."""

    words: np.ndarray
    stems: np.ndarray  # of content words
    bigrams: np.ndarray
    names: np.ndarray
    numbers: np.ndarray
    full_names: np.ndarray  # the last word of "Abraham Lincoln"
    short_names: np.ndarray  # "Lincoln" alone
    introduced: np.ndarray  # stems soon after "a"
    known: np.ndarray  # stems soon after "the"
    surface: Floats


def wording_of(text: str) -> SurfaceFeatures:
    text = text[:MAX_CHARACTERS].strip().replace("’", "'")
    typed = _WORD.findall(text)
    words = [word.lower() for word in typed]
    stems = {i: _ENDING.sub("", word)[:7] for i, word in enumerate(words) if word not in _COLUMN}
    names = {i for i in stems if typed[i][0].isupper()}
    name_ends = {i for i in names if i + 1 not in names}

    def after(articles: tuple[str, ...]) -> np.ndarray:
        near = (i + step for i, word in enumerate(words) if word in articles for step in (1, 2))
        return _hashes(stems[i] for i in near if i in stems)

    surface = np.zeros(SURFACE, np.float32)
    surface[[_COLUMN[word] for word in words if word in _COLUMN]] = 1
    if words and words[0] in _COLUMN:
        surface[len(_COLUMN) + _COLUMN[words[0]]] = 1
    sizes = np.log1p([len(words), len(names), text.count(",")]) - [2.5, 1, 0.5]
    surface[2 * len(_COLUMN) :] = [*(bool(shape.search(text)) for shape in _SHAPES), *sizes]
    return SurfaceFeatures(
        words=_hashes(words),
        stems=_hashes(stems.values()),
        bigrams=_hashes(map(" ".join, pairwise(words))),
        names=_hashes(stems[i] for i in names),
        numbers=_hashes(word for word in words if word[0].isdigit()),
        full_names=_hashes(stems[i] for i in name_ends if i - 1 in names),
        short_names=_hashes(stems[i] for i in name_ends if i - 1 not in names),
        introduced=after(("a", "an")),
        known=after(("the", "this", "that")),
        surface=surface,
    )


def rarity_table(wordings: Iterable[SurfaceFeatures]) -> Floats:
    """By hash, from 0 for a stem in every sentence to 1 for one in none."""
    counts, total = Counter[int](), 0
    for wording in wordings:
        counts.update((wording.stems % RARITY_BUCKETS).tolist())
        total += 1
    table = np.ones(RARITY_BUCKETS, np.float32)
    # Smoothed so that a stem in no sentence would have log(total + 2).
    table[list(counts)] = idf(np.array(list(counts.values())) + 0.5, total + 1) / np.log(total + 2)
    return table


def _hashes(words: Iterable[str]) -> np.ndarray:
    return np.array(sorted({crc32(word.encode()) for word in words}), np.int64)
