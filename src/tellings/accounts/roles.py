"""What part a sentence plays: it states an account, it takes a side, or it is background.

Two logistic models decide, from a sentence's wording, its vector and its neighbours.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tellings.accounts.weights import weights
from tellings.models.arrays import Floats, unit
from tellings.retrieval.continuity import continuity
from tellings.retrieval.pool import Pool
from tellings.scenario.array_ops import sigmoid
from tellings.text.sentences import leans_on_previous
from tellings.text.speech import gives_cause, is_attributed, is_denial, is_negated, is_quoted

_CUES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # A position that someone holds.
        r"\b(?:believ\w+|thinks?|argu\w+|insist\w+|maintain(?:s|ed)|claim(?:s|ed)|alleg\w+|charged"
        r"|accus\w+|conclu\w+|suspect(?:s|ed)?|contend\w+|theory|convinced|certain|sure|indicate\w*"
        r"|suggest\w*|appear(?:s|ed)|probably|likely|replied|counsel|barrister|lawyer|attorney)\b",
        # Evidence.
        r"\b(?:found|show(?:s|ed)?|saw|seen|heard|record(?:s|ed|ing)?|footage|match\w*|test(?:s|ed)"
        r"|samples?|traces?|logs?|evidence|proof|noted|obtained|leaked|produced|described)\b",
        r"\bhad (?:\w+ )?\w+(?:ed|en)\b",
        # What is to come, and standing facts.
        r"\b(?:will|is (?:due|expected|set)|are (?:due|expected|asked|advised)|plans?|next)\b",
        r"\b(?:is|are|has|have)\b",
        r"\d",
    )
]


class Roles(NamedTuple):
    """Log odds for each sentence."""

    thesis: Floats
    sided: Floats


def judge_roles(pool: Pool) -> Roles:
    fitted = weights()
    own = own_features(pool, fitted["probes"])
    thesis, sided = (own @ fitted["own"].T).T
    return Roles(thesis, context_features(pool, thesis, sided) @ fitted["context"])


def own_features(pool: Pool, probes: Floats) -> Floats:
    """`probes` are the directions in which the vectors of theses and of evidence lean."""
    sentences, vectors = pool.sentences, pool.vectors
    opens = [s.start == s.passage.span.start for s in sentences]
    closes = [2 <= s.passage.index == len(s.passage.document.spans) - 1 for s in sentences]
    centred = vectors - vectors.mean(axis=0)
    columns = [
        np.ones(len(sentences)),
        *(centred @ probes.T).T,
        4 * (pool.relevance - pool.relevance.mean()),
        4 * (centred @ unit(vectors.mean(axis=0))),
        opens,
        pool.leads,
        closes,
        *zip(*(_wording(text) for text in pool.texts), strict=True),
    ]
    return np.array(columns, np.float32).T


def context_features(pool: Pool, thesis: Floats, sided: Floats) -> Floats:
    """A sentence's own odds, with those of its neighbours and of the theses that it resembles."""
    links = continuity(pool.sentences)
    onward = np.roll(links, -1)
    chances = sigmoid(sided) - 0.5
    carried = np.zeros(len(links), np.float32)  # a thesis's hold on what follows it
    for row in range(1, len(links)):
        carried[row] = links[row] * max(carried[row - 1], sigmoid(thesis[row - 1 : row])[0])
    paragraphs = same([sentence.passage.id for sentence in pool.sentences])
    np.fill_diagonal(paragraphs, 0)
    centred = unit(pool.vectors - pool.vectors.mean(axis=0))
    alike = np.maximum(centred @ centred.T, 0) ** 2
    alike *= 1 - same([sentence.origin for sentence in pool.sentences])
    columns = [
        np.ones(len(links)),
        sided,
        sigmoid(thesis),
        links * np.roll(chances, 1),
        onward * np.roll(chances, -1),
        carried,
        paragraphs @ chances / np.maximum(paragraphs.sum(axis=1), 1),
        4 * alike @ chances / (alike.sum(axis=1) + 0.1),
    ]
    return np.array(columns, np.float32).T


def same(labels: Sequence[str]) -> Floats:
    """One for each two places with equal labels."""
    _, codes = np.unique(labels, return_inverse=True)
    return np.asarray(codes[:, None] == codes[None, :], np.float32)


def _wording(text: str) -> list[float]:
    words = len(text.split())
    return [
        gives_cause(text),
        *(cue.search(text) is not None for cue in _CUES),
        is_attributed(text) and not is_quoted(text),
        is_quoted(text),
        is_denial(text),
        is_negated(text),
        leans_on_previous(text),
        min(words, 22) / 8 - 2,
    ]
