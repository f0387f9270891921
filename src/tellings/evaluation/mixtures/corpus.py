"""From documents to the scenarios that mixtures are made of: each document's opening sentences."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from tellings.core.documents import Document
from tellings.core.errors import InputError
from tellings.core.progress import SILENT, Progress
from tellings.evaluation.mixtures.files import json_lines
from tellings.evaluation.mixtures.mixture import Sentences
from tellings.readers.discovery import discover
from tellings.readers.options import SourceFile
from tellings.readers.reader import Reader, ReadOptions
from tellings.text.sentences import split_sentences

FEWEST = 3
LENGTHS = (7, 12)  # around the 9.5 sentences of the paper's news scenarios
SPLITS = {"train": 0.85, "dev": 0.05, "test": 0.10}


def read_scenarios(
    paths: Sequence[Path],
    *,
    seed: int = 0,
    options: ReadOptions | None = None,
    progress: Progress = SILENT,
) -> list[Sentences]:
    """One scenario a document. A JSONL record may give its `sentences` as a list, ready split."""
    options, rng = options or ReadOptions(), random.Random(seed)
    scenarios: list[Sentences] = []
    with Reader(options) as reader:
        for file in discover(paths, language=options.language, encoding=options.encoding):
            if not isinstance(file, SourceFile):
                progress.notice(f"{file.source}: {file.reason}")
                continue
            try:
                for sentences in _openings(file, reader, options.language, progress):
                    scenarios.append(sentences[: rng.randint(*LENGTHS)])
                    progress.update("Reading documents", len(scenarios))
            except InputError as error:
                progress.notice(str(error))
    return without_repeats(scenarios)


def _openings(
    file: SourceFile, reader: Reader, language: str, progress: Progress
) -> Iterator[Sentences]:
    if _is_presplit(file):
        for line in json_lines(file.path):
            sentences = line.fields.get("sentences")
            if not isinstance(sentences, list) or not all(isinstance(s, str) for s in sentences):
                raise line.refuse("sentences", "a list of sentences")
            yield tuple(sentence for sentence in sentences if sentence.strip())
        return
    for document in reader.read(file):
        if isinstance(document, Document):
            yield opening(document, language)
        else:
            progress.notice(f"{document.source}: {document.reason}")


def _is_presplit(file: SourceFile) -> bool:
    if ".jsonl" not in file.path.suffixes:
        return False
    try:
        first = next(json_lines(file.path), None)
    except InputError:
        return False
    return first is not None and isinstance(first.fields.get("sentences"), list)


def opening(document: Document, language: str = "en", length: int = LENGTHS[1]) -> Sentences:
    """The first whole sentences, without the captions and cross-heads among them."""
    found: list[str] = []
    for span in document.spans:
        text = document.text[span.start : span.end]
        sentences = (" ".join(text[a:b].split()) for a, b in split_sentences(text, language))
        found += (s for s in sentences if s.rstrip("\"'”’)").endswith((".", "?", "!")) and " " in s)
        if len(found) >= length:
            break
    return tuple(found[:length])


def without_repeats(scenarios: Sequence[Sentences]) -> list[Sentences]:
    """Each sentence only where it first stands, so that a wire copy cannot straddle a split."""
    seen: set[str] = set()
    kept = []
    for scenario in scenarios:
        fresh = tuple(sentence for sentence in dict.fromkeys(scenario) if sentence not in seen)
        if len(fresh) >= max(FEWEST, 0.7 * len(scenario)):
            kept.append(fresh)
            seen.update(fresh)
    return kept


def split(scenarios: Sequence[Sentences], seed: int) -> dict[str, list[Sentences]]:
    """85/5/10 by source document, before any mixing."""
    shuffled = random.Random(seed).sample(list(scenarios), len(scenarios))
    dev = round(len(shuffled) * SPLITS["dev"])
    held_out = dev + round(len(shuffled) * SPLITS["test"])
    return {"train": shuffled[held_out:], "dev": shuffled[:dev], "test": shuffled[dev:held_out]}
