"""How far each sentence goes on in the voice of the one before it."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tellings.models.arrays import Floats
from tellings.retrieval.document_sentences import Sentence
from tellings.text.sentences import leans_on_previous
from tellings.text.speech import is_attributed, is_quoted

_TURN = re.compile(
    r"\W*(?:but|however|yet|others?|another|the other|by contrast|meanwhile|critics|both)\b"
    r"|.{0,80}\b(?:instead|however|replied|countered|disagree[sd]?|disputes?|den(?:y|ies|ied))\b",
    re.IGNORECASE,
)
_PRONOUN = re.compile(r"\W*(?:he|she|they|his|her|their|its?)\b", re.IGNORECASE)
_FARTHEST = 12  # sentences


def continuity(sentences: Sequence[Sentence]) -> Floats:
    """For each sentence, the chance that it takes the side of the one before it, if any."""
    pairs = pairwise(sentences)
    return np.array([0.0, *(_goes_on(*pair) for pair in pairs)][: len(sentences)], np.float32)


def neighbourhood(sentences: Sequence[Sentence]) -> Floats:
    """For each two sentences, the chance that one voice runs unbroken between them."""
    links = continuity(sentences)
    near = np.zeros((len(links), len(links)), np.float32)
    unbroken = np.ones(len(links), np.float32)
    for step in range(1, min(_FARTHEST, len(links))):
        unbroken = unbroken[:-1] * links[step:]
        rows = np.arange(len(unbroken))
        near[rows, rows + step] = near[rows + step, rows] = unbroken
    return near


def _goes_on(earlier: Sentence, later: Sentence) -> float:
    gap = later.passage.index - earlier.passage.index
    speakers = {s.passage.span.metadata.get("speaker") for s in (earlier, later)}
    if earlier.document != later.document or len(speakers) > 1:
        return 0.0
    text = later.text
    if gap > 1:
        return 0.2
    if _PRONOUN.match(text) or (leans_on_previous(text) and not _TURN.match(text)):
        return 0.95 if gap == 0 else 0.8
    if _TURN.match(text):
        return 0.3
    if gap == 0:
        return 0.75 if is_attributed(text) else 0.9
    return 0.35 if is_attributed(text) and not is_quoted(text) else 0.6
