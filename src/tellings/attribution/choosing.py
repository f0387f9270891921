"""From the resolver's chances to each sentence's speakers. A wrong name is worse than none."""

from collections.abc import Iterator
from math import inf

import numpy as np

from tellings.attribution.features import candidates, describe
from tellings.attribution.reading import NAME, PRONOUN, Reading
from tellings.attribution.resolver import resolve, stretches
from tellings.attribution.voices import Voice
from tellings.attribution.weights import Model

# Chosen on held-out training events, to favour precision.
SURE = 0.6


def speaking(reading: Reading, model: Model) -> Iterator[tuple[int, tuple[Voice, ...], float]]:
    """Each sentence's number, its speakers with the main one first, and the best chance."""
    aside: set[Voice | None] = set()
    for seen, decided in stretches(len(reading.tokens.sentences)):
        voices = candidates(reading, seen)
        if not voices:
            yield from ((number, (), 0.0) for number in decided)
            continue
        chances = resolve(describe(reading, seen, voices), model.weights)
        for number in decided:
            column = chances[:, number - seen.start]
            mentions = [m for m in reading.mentions[number] if reading.narrated(m.first)]
            # After "a lawyer for Voss said", "he" is the lawyer until Voss is named again.
            aside |= {mention.voice for mention in mentions if mention.spoken_for}
            aside -= {mention.voice for mention in mentions if not mention.spoken_for}
            rows = (row for row in np.argsort(-column, kind="stable") if column[row] >= SURE)
            sure = [voices[r] for r in rows if _may_speak(reading, number, voices[r], aside)]
            tagged = {m.voice: m.first for m in reversed(mentions) if m.heads}
            sure.sort(key=lambda voice: (not voice.named, tagged.get(voice, inf)))
            aside -= set(sure)
            # A second speaker must have a tag of their own, or is a rival for the same words.
            others = (voice for voice in sure[1:] if voice.named and voice in tagged)
            yield number, (*sure[:1], *others), float(column.max())


def _may_speak(reading: Reading, number: int, voice: Voice, aside: set[Voice | None]) -> bool:
    """False where every tag in the sentence is plainly someone else's."""
    words, mentions = reading.folded, reading.mentions[number]
    if not any(words[n][0].isalnum() for n in reading.span(number)):
        return False
    if own := [mention for mention in mentions if mention.voice is voice]:
        return not all(mention.spoken_for for mention in own)
    free = [m for m in mentions if m.kind != NAME and not m.spoken_for]
    if any(words[mention.first] == "the" for mention in free):
        return True
    tags = (m for m in mentions if m.heads and reading.narrated(m.first))
    tagged = any(reading.source_chance(mention) >= SURE for mention in tags)
    return voice not in aside and (not tagged or any(m.kind == PRONOUN for m in free))
