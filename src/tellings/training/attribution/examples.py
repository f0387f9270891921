"""The resolver's examples, from events in which three speakers' sentences are labelled."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tellings.attribution.features import OWN, Features, candidates, describe
from tellings.attribution.identities import Voice, same_person
from tellings.attribution.mentions import link
from tellings.attribution.names import typed_name
from tellings.attribution.reading import NAME, Mention, Reading, read
from tellings.attribution.resolver import stretches
from tellings.attribution.tagger import CUE
from tellings.attribution.tokens import INSIDE
from tellings.attribution.weights import Model
from tellings.evaluation.attribution import Json, read_articles
from tellings.models.arrays import Floats

_OTHERS = 4
_OTHERS_WEIGHT = 0.3
_PLAIN_CUES = ("said", "says", "told", "wrote", "added", "according")


class SpeechExample(NamedTuple):
    """`speaks` and `weight` run over voices, then sentences. No weight means no label."""

    features: Features
    speaks: Floats
    weight: Floats


def event_examples(event: Path, model: Model) -> Iterator[SpeechExample]:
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
) -> SpeechExample:
    speaks = np.zeros(features.slots.shape[:2], np.float32)
    weight = np.zeros_like(speaks)
    taken = _marked(reading, seen, [span for speaker in gold.values() for span in speaker["said"]])
    for row, voice in enumerate(features.voices):
        if voice in gold:
            speaks[row] = _marked(reading, seen, gold[voice]["said"])
            weight[row] = 1 - _marked(reading, seen, gold[voice]["unclear"])
            # A spokesman's words are labelled unclear, but must never get his employer's name.
            for_them = False
            for column, slot in enumerate(features.slots[row, :, OWN]):
                own = features.mentions[slot]
                for_them = not weight[row, column] and (own.spoken_for if own else for_them)
                weight[row, column] += for_them
            continue
        spoke = False
        for column, number in enumerate(seen):
            own = features.mentions[features.slots[row, column, OWN]]
            label = _evident(reading, number, own, spoke, bool(taken[column]))
            speaks[row, column] = spoke = bool(label)
            weight[row, column] = 0 if label is None else _OTHERS_WEIGHT
    return SpeechExample(features, speaks, weight)


def _evident(
    reading: Reading, number: int, own: Mention | None, spoke: bool, taken: bool
) -> bool | None:
    """Whether an unlabelled voice speaks, where that is plain. `taken` is a labelled speaker's.

    The labelled speakers all say much. Without these, whoever is named would seem to speak.
    """
    span, sentences = reading.span(number), reading.tokens.sentences
    if own and own.heads:
        return True if _plainly_says(reading, own) and not taken else None
    if taken or not span or (own and own.spoken_for):
        return False
    if not reading.narrated_words(number):
        same_line = sentences[number].line == sentences[number - 1].line
        runs_on = same_line or reading.tokens.quoting[span.start - 1] == INSIDE
        return True if spoke and runs_on else None
    others = [mention for mention in reading.mentions[number] if mention.heads]
    if others and all(m.kind == NAME and _plainly_says(reading, m) for m in others):
        return False
    no_cue = reading.roles[span.start : span.stop, CUE].max() < 0.3
    return False if no_cue and all(map(reading.narrated, span)) else None


def _plainly_says(reading: Reading, mention: Mention) -> bool:
    cue = reading.cue_of(mention)
    plain = reading.folded[cue] in _PLAIN_CUES and reading.roles[cue, CUE] > 0.8
    return bool(plain and reading.narrated(mention.first))


def _marked(reading: Reading, seen: range, spans: list[list[str | int]]) -> Floats:
    own = [(int(start), int(end)) for id, start, end in spans if id == reading.document.id]
    sentences = reading.tokens.sentences[seen.start : seen.stop]
    return np.array([any(a < s.end and b > s.start for a, b in own) for s in sentences], np.float32)
