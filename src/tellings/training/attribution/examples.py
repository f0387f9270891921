"""The resolver's examples, from events in which three speakers' sentences are labelled."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tellings.attribution.features import OWN, Features, candidates, describe, nearest_cue
from tellings.attribution.mentions import Reading, link, outside, read
from tellings.attribution.names import typed_name
from tellings.attribution.resolver import stretches
from tellings.attribution.tagger import CUE
from tellings.attribution.tokens import INSIDE
from tellings.attribution.voices import Voice, same_person
from tellings.attribution.weights import Model
from tellings.evaluation.attribution import Json, read_articles
from tellings.models.arrays import Floats

_OTHERS = 3
_OTHERS_WEIGHT = 0.3
_PLAIN_CUES = ("said", "says", "told", "wrote", "added", "according")


class Example(NamedTuple):
    """`speaks` and `weight` run over voices, then sentences. No weight means no label."""

    features: Features
    speaks: Floats
    weight: Floats


def event_examples(event: Path, model: Model) -> Iterator[Example]:
    gold = json.loads((event / "gold.json").read_text("utf-8"))
    readings = [read(document, model) for document in read_articles(event)]
    voices = list(dict.fromkeys(link(readings).values()))
    labelled = {v: s for s in gold["speakers"] if (v := _voice_of(s["name"], voices))}
    random = np.random.default_rng(0)
    for reading in readings:
        if reading.document.id in gold["off_topic"]:
            continue
        for seen, _ in stretches(len(reading.tokens.sentences)):
            present = candidates(reading, seen)
            chosen = [row for row, voice in enumerate(present) if voice in labelled]
            others = [row for row, voice in enumerate(present) if voice not in labelled]
            chosen += random.permutation(others)[:_OTHERS].tolist()
            if chosen:
                features = describe(reading, seen, present)
                features.voices = [present[row] for row in chosen]
                features.slots, features.pairs = features.slots[chosen], features.pairs[chosen]
                yield _labelled(reading, seen, features, labelled)


def _voice_of(name: str, voices: Sequence[Voice]) -> Voice | None:
    wanted = typed_name(name)
    fitting = [v for v in voices if any(same_person(wanted, form) for form in v.forms)]
    return max(fitting, key=lambda voice: voice.aliases.total(), default=None)


def _labelled(
    reading: Reading, seen: range, features: Features, gold: dict[Voice, Json]
) -> Example:
    sentences = reading.tokens.sentences[seen.start : seen.stop]

    def marked(spans: list[list[str | int]]) -> Floats:
        own = np.array([span[1:] for span in spans if span[0] == reading.document.id]).reshape(
            -1, 2
        )
        overlaps = [
            np.minimum(own[:, 1], s.end) - np.maximum(own[:, 0], s.start) for s in sentences
        ]
        return np.array([(overlap > 0).any() for overlap in overlaps], np.float32)

    speaks = np.zeros(features.slots.shape[:2], np.float32)
    weight = np.zeros_like(speaks)
    taken = marked([span for speaker in gold.values() for span in speaker["said"]])
    for row, voice in enumerate(features.voices):
        if voice in gold:
            speaks[row], weight[row] = (
                marked(gold[voice]["said"]),
                1 - marked(gold[voice]["unclear"]),
            )
            continue
        # Of anyone else, only this is known: a labelled speaker's words are not theirs, and a
        # plain "Voss said" is, with the rest of its quotation.
        for column, sentence in enumerate(sentences):
            mention = features.mentions[features.slots[row, column, OWN]]
            if mention and mention.heads:
                cue = nearest_cue(reading, mention)
                plain = reading.folded[cue] in _PLAIN_CUES and reading.roles[cue, CUE] > 0.9
                speaks[row, column] = weight[row, column] = plain and not taken[column]
            elif taken[column]:
                weight[row, column] = 1
            elif column and speaks[row, column - 1] and not outside(reading.tokens, sentence):
                same_line = sentence.line == sentences[column - 1].line
                runs_on = same_line or reading.tokens.quoting[sentence.first - 1] == INSIDE
                speaks[row, column] = weight[row, column] = runs_on
        weight[row] *= _OTHERS_WEIGHT
    return Example(features, speaks, weight)
