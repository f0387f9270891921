"""The chance that a reader can use a passage under a heading, which decides what a report shows.

The ranker's chances are relative: it assumes that every heading has some passage. A reader is
better served by an empty heading than by the least bad guess.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.special import expit, softmax

from tellings.core.documents import Passage
from tellings.models.feed_forward import FeedForward
from tellings.models.runtime import Models
from tellings.outline.learned.candidates import CONTEXT_CHARACTERS, CandidatePool
from tellings.outline.learned.lexical import rank
from tellings.outline.learned.priors import centred
from tellings.outline.learned.shortlist import EncodedShortlist
from tellings.retrieval.proper_names import count_names

# How many passages the re-ranker reads for a heading, and for its groups on top of those.
READ, READ_FOR_GROUPS = 16, 100
# The lowest chance at which cross-validation on reporters' outlines meets both aims:
# .65 of the top three useful, and .8 of the unanswerable headings empty.
LEAST_CHANCE = 0.4
_SENTENCE_END = re.compile(r"[.!?][\"'”’)\]]*\s*$")


@dataclass(frozen=True, slots=True)
class Ranked:
    """What the ranker made of a pool. `belongs` and `chances` have the shortlist's rows."""

    pool: CandidatePool
    shortlist: EncodedShortlist
    belongs: np.ndarray
    chances: np.ndarray


@dataclass(frozen=True, slots=True)
class HeadingReading:
    """The passages read for one heading, as rows of the pool, and their features."""

    rows: np.ndarray
    features: np.ndarray


def usefulness(
    network: FeedForward, pool: CandidatePool, read: Sequence[HeadingReading]
) -> np.ndarray:
    """The pool's passages by headings, with 0 for each pair that a reader should not see."""
    chances = np.zeros((len(pool.passages), len(read)))
    for column, reading in enumerate(read):
        chances[reading.rows, column] = expit(network(reading.features))
    chances[chances < LEAST_CHANCE] = 0
    # What serves a heading serves those above it too, so they give way (Cutter's rule).
    below = np.zeros_like(chances)
    for child, parent in reversed(list(enumerate(pool.wording.parents))[1:]):
        below[:, parent] = np.max([below[:, parent], below[:, child], chances[:, child]], axis=0)
    return np.asarray(chances * (1 - below))


def read_for_headings(
    models: Models, ranked: Ranked, per_heading: int, groups: Sequence[np.ndarray] = ()
) -> list[HeadingReading]:
    """The re-ranker reads each heading's likeliest passages, and each group's."""
    pool, shortlist = ranked.pool, ranked.shortlist
    bags = pool.bags.only(shortlist.rows)
    passages = [pool.passages[row] for row in shortlist.rows]
    outline_terms = set().union(*pool.wording.paths)
    fit = np.array([_says_something(terms, outline_terms) for terms in bags.terms])
    fit &= ~_on_another_subject(passages, pool.headings[0].path[0])

    terms = [pool.wording.title, *pool.wording.own[1:]]
    covered = bags.coverage(terms)
    alone = shortlist.passages @ shortlist.headings.T
    in_path = shortlist.passages @ shortlist.paths.T
    promise = alone + in_path - 0.5 * in_path[:, :1] + 0.3 * ranked.chances + 0.1 * covered
    members = [np.flatnonzero(np.isin(shortlist.rows, group) & fit) for group in groups]
    chosen = [_likeliest(own, np.flatnonzero(fit), members, per_heading) for own in promise.T]
    # Asked "Money: Unemployment", the re-ranker wants both. The ranker's chances know the path.
    queries = [heading.path[-1] for heading in pool.headings]
    pairs = [(q, passages[i].text) for q, rows in zip(queries, chosen, strict=True) for i in rows]
    logits = np.split(models.rerank(pairs), np.cumsum([len(rows) for rows in chosen])[:-1])

    apart = centred(shortlist.passages, ranked.belongs)
    beside = _neighbours(passages)
    around = beside @ alone / (beside.sum(axis=1, keepdims=True) + 0.5)
    matched = np.log1p(bags.reweighted(ranked.belongs).bm25(terms))
    own = np.column_stack([ranked.belongs, in_path[:, 0], _form(passages)])
    held = bags.counts.sum(axis=0) > 0
    read = []
    for column, (rows, logit) in enumerate(zip(chosen, logits, strict=True)):
        trust = softmax(logit / 2 + 5 * alone[rows, column]) if len(rows) else logit
        agreement = _agreement(apart[rows], trust)
        of_pair = [np.log(ranked.chances + 1e-3), alone, covered, around, matched]
        of_heading = [
            logit.max(initial=-12),
            agreement @ trust,
            covered[:, column].max(),
            np.mean([not held[bags.column[term]] for term in terms[column]] or [False]),
            np.log1p(len(terms[column])),
            shortlist.headings[column] @ shortlist.headings[0],
            ranked.belongs.mean(),
        ]
        columns = [logit, agreement, *(values[rows, column] for values in of_pair), own[rows]]
        features = np.column_stack([*columns, np.tile(of_heading, (len(rows), 1))])
        read.append(HeadingReading(shortlist.rows[rows], features.astype(np.float32)))
    return read


def _likeliest(
    promise: np.ndarray, rows: np.ndarray, groups: Sequence[np.ndarray], per_heading: int
) -> np.ndarray:
    """The best of `rows`. The groups then take turns."""
    best = rows[rank(promise[rows]) < max(READ, 2 * per_heading)]
    turns = sorted(
        (turn, -promise[row], row)
        for members in groups
        for row, turn in zip(members, rank(promise[members]), strict=True)
        if turn <= per_heading
    )
    return np.union1d(best, np.array([row for *_, row in turns[:READ_FOR_GROUPS]], dtype=np.int64))


def _agreement(vectors: np.ndarray, trust: np.ndarray) -> np.ndarray:
    """How like each passage is to the others, the trusted ones above all."""
    likeness = vectors @ vectors.T
    np.fill_diagonal(likeness, 0)
    return np.asarray(likeness @ trust / (1.1 - trust))


def _neighbours(passages: Sequence[Passage]) -> np.ndarray:
    """Which passages stand within two places of each other in a document."""
    documents = np.unique([passage.document.id for passage in passages], return_inverse=True)[1]
    places = np.array([passage.index for passage in passages])
    gaps = np.abs(places[:, None] - places)
    return np.asarray((documents[:, None] == documents) & (gaps > 0) & (gaps <= 2), dtype=float)


def _form(passages: Sequence[Passage]) -> np.ndarray:
    """Signs of a caption or a teaser, against the others' form: a chat has no full stops at all."""
    signs = []
    for passage in passages:
        words = passage.text.split() or [""]
        capitals = sum(word[:1].isupper() for word in words) / len(words)
        ended = bool(_SENTENCE_END.search(passage.text[-20:]))
        signs.append([np.log(min(len(words), 40)), capitals, ended])
    return np.asarray(signs - np.mean(signs, axis=0))


def _says_something(terms: Sequence[str], outline_terms: set[str]) -> bool:
    """Not a mere echo of a heading, nor the repeating captions of a photo gallery."""
    pairs = list(pairwise(terms[:600]))
    return len(set(terms) - outline_terms) >= 2 and len(set(pairs)) >= 0.66 * len(pairs)


def _on_another_subject(passages: Sequence[Passage], title: str) -> np.ndarray:
    """Marks the passages of look-alike articles, where the title holds a name.

    Such an article has names of its own, and none in common with any article that has the title's.
    """
    articles = {p.document.id: p.document for p in passages if len(p.document.spans) > 1}
    names = {
        key: set(count_names([document.text[:CONTEXT_CHARACTERS]]))
        for key, document in articles.items()
    }
    title_words = {"".join(filter(str.isalpha, word)) for word in title.lower().split()}
    known = set().union(*(own for own in names.values() if own & title_words))
    others = {key for key, own in names.items() if known and len(own) > 1 and not own & known}
    return np.array([passage.document.id in others for passage in passages], dtype=bool)
