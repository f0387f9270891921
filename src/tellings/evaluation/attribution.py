"""Texts labelled with source, cue and content spans, as PolNeAR and GUM are."""

import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tellings.core.documents import Document, Span

Json = dict[str, Any]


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
