"""Texts labelled with source, cue and content spans, as PolNeAR and GUM are."""

import gzip
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tellings.attribution.reading import read
from tellings.attribution.speakers import attribute
from tellings.attribution.tagger import CONTENT, CUE, SOURCE, Integers
from tellings.attribution.tokens import Tokens
from tellings.attribution.weights import Model
from tellings.core.documents import Document, Span
from tellings.evaluation.figures import Figures, f_measure, share

Json = dict[str, Any]
_ROLES = {"source": SOURCE, "cue": CUE, "content": CONTENT}


def document_of(record: Json) -> Document:
    """A labelled text with its offsets kept, and a passage for each line."""
    text = record["text"]
    spans = tuple(Span(*line.span()) for line in re.finditer(r"\S(?:.*\S)?", text))
    return Document(record["id"], record["id"], text, spans)


def read_spans(path: Path) -> Iterator[tuple[Document, list[Json]]]:
    """Each text of a gzipped JSON Lines file, with its attributions."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            yield document_of(record), record["attributions"]


def read_articles(event: Path) -> list[Document]:
    """The articles of a labelled event."""
    with (event / "articles.jsonl").open(encoding="utf-8") as lines:
        return [document_of(record) for record in map(json.loads, lines)]


def labelled_roles(tokens: Tokens, attributions: Sequence[Json]) -> Integers:
    """Each token's role. Within another's content, a source or a cue keeps its own."""
    roles, starts = np.zeros(len(tokens.words), np.int64), np.array(tokens.starts)
    marked = [(CONTENT, span) for found in attributions for span in found["content"]]
    for role, key in ((CUE, "cue"), (SOURCE, "source")):
        marked += [(role, found[key]) for found in attributions if found[key]]
    for role, span in marked:
        roles[slice(*np.searchsorted(starts, span))] = role
    return roles


def score_spans(texts: Iterable[tuple[Document, list[Json]]], model: Model) -> Figures:
    """F1 over tokens for each role, and how well sentences with content are given a speaker."""
    right, found, wanted = Counter[str](), Counter[str](), Counter[str]()
    for document, attributions in texts:
        reading = read(document, model)
        tagged, gold = reading.roles.argmax(axis=1), labelled_roles(reading.tokens, attributions)
        pairs = {name: (tagged == role, gold == role) for name, role in _ROLES.items()}
        statements = attribute([document], model=model).statements[document.id]
        pairs["sentence"] = (
            np.array([bool(statement.voices) for statement in statements]),
            np.array([CONTENT in gold[s.first : s.last] for s in reading.tokens.sentences]),
        )
        for name, (ours, theirs) in pairs.items():
            right[name] += int((ours & theirs).sum())
            found[name] += int(ours.sum())
            wanted[name] += int(theirs.sum())
    precision = {name: share(right[name], found[name]) for name in right}
    recall = {name: share(right[name], wanted[name]) for name in right}
    figures: Figures = {name: f_measure(precision[name], recall[name]) for name in _ROLES}
    return figures | {"precision": precision["sentence"], "recall": recall["sentence"]}
