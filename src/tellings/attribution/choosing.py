"""From the resolver's chances to each sentence's speakers. A wrong name is worse than none."""

from collections.abc import Iterator, Sequence, Set
from math import inf

import numpy as np

from tellings.attribution import words as lists
from tellings.attribution.features import candidates, describe
from tellings.attribution.furniture import is_furniture, tweeter
from tellings.attribution.identities import Voice
from tellings.attribution.lexicon import is_group, is_person
from tellings.attribution.names import typed_name
from tellings.attribution.reading import NAME, PRONOUN, Mention, Reading
from tellings.attribution.resolver import resolve, stretches
from tellings.attribution.tagger import CUE
from tellings.attribution.tokens import INSIDE
from tellings.attribution.weights import Model

# Both were chosen on training events, to favour precision.
SURE = 0.6
_LEAST_CUE = 0.05


def speaking(reading: Reading, model: Model) -> Iterator[tuple[int, tuple[Voice, ...], float]]:
    """Each sentence's number, its speakers with the main one first, and the best chance."""
    aside: set[Voice | None] = set()
    tagged_yet: set[Voice | None] = set()
    before: tuple[Voice, ...] = ()
    opener, openers = 0, before  # the sentence in which a quotation began, and its speakers
    for seen, decided in stretches(len(reading.tokens.sentences)):
        voices = candidates(reading, seen)
        if not voices:
            yield from ((number, (), 0.0) for number in decided)
            continue
        chances = resolve(describe(reading, seen, voices), model.weights)
        for number in decided:
            column = chances[:, number - seen.start]
            mentions = _narrated(reading, number)
            # After "a lawyer for Voss said", "he" is the lawyer until Voss is named again.
            aside |= {mention.voice for mention in mentions if mention.spoken_for}
            aside -= {mention.voice for mention in mentions if not mention.spoken_for}
            tagged_yet |= {mention.voice for mention in mentions if mention.heads}
            rows = (row for row in np.argsort(-column, kind="stable") if column[row] >= SURE)
            sure = [
                voices[row]
                for row in rows
                # Of all that has a capital letter, only people need not be tagged to speak.
                if (voices[row] in tagged_yet or voices[row].personal or voices[row].full_name)
                and _may_report(reading, number, voices[row], before)
                and _may_speak(reading, number, voices[row], voices, aside, before)
            ]
            if runs_on := _runs_on(reading, number):
                sure = _as_tagged(reading, opener, openers, sure, voices)
            tagged = {m.voice: m.first for m in reversed(mentions) if m.heads}
            sure.sort(key=lambda voice: (not voice.named, tagged.get(voice, inf)))
            aside -= set(sure)
            # A second speaker must have a tag of their own, or is a rival for the same words.
            others = (voice for voice in sure[1:] if voice.named and voice in tagged)
            before = (*sure[:1], *others)
            if not runs_on:
                opener, openers = number, before
            yield number, before, float(column.max())


def _runs_on(reading: Reading, number: int) -> bool:
    """Whether all of a sentence lies in a quotation that an earlier one opened."""
    first = reading.tokens.sentences[number].first
    return reading.tokens.quoting[first] == INSIDE and not reading.narrated_words(number)


def _as_tagged(
    reading: Reading,
    opener: int,
    openers: Sequence[Voice],
    sure: list[Voice],
    everyone: Sequence[Voice],
) -> list[Voice]:
    """The tag that opens a quotation holds until it closes."""
    if not any(mention.heads for mention in _narrated(reading, opener)):
        return sure
    if openers:
        return [voice for voice in sure if voice in openers]
    return [voice for voice in sure if _may_speak(reading, opener, voice, everyone, set(), ())]


def _may_report(reading: Reading, number: int, voice: Voice, before: Sequence[Voice]) -> bool:
    """False for a link or a credit, and a sentence with no sign of speech."""
    sentence, span, text = (
        reading.tokens.sentences[number],
        reading.span(number),
        reading.document.text,
    )
    if is_furniture(text[sentence.start : sentence.end]):
        return False
    if not any(reading.folded[n][0].isalnum() for n in span):
        return False
    if _tweeter(reading, number):
        return True
    cued = reading.roles[span.start : span.stop, CUE].max() >= _LEAST_CUE
    runs_on = voice in before and not any(m.voice is voice for m in _narrated(reading, number))
    return (
        bool(cued)
        or runs_on
        or not all(map(reading.narrated, span))
        or ":" in reading.folded[span.start : span.stop]
    )


def _may_speak(
    reading: Reading,
    number: int,
    voice: Voice,
    everyone: Sequence[Voice],
    aside: Set[Voice | None],
    before: Sequence[Voice],
) -> bool:
    """False where every tag in the sentence is plainly someone else's."""
    mentions = _narrated(reading, number)
    own = [mention for mention in mentions if mention.voice is voice]
    if any(mention.heads for mention in own):
        return not _only_relays(reading, own[-1], mentions)
    if writer := _tweeter(reading, number):
        return voice.key.removesuffix(" jr").split()[-1] in typed_name(writer).parts
    if own and all(mention.spoken_for for mention in own):
        return False
    tags = [m for m in mentions if m.heads and reading.source_chance(m) >= SURE]
    if not tags:
        # A place or a body is seldom an untagged speaker, and is often the last thing named.
        return voice in before if voice.thing and not own else bool(own) or voice not in aside
    writings = [tag for tag in tags if reading.folded[tag.last - 1] in lists.WRITINGS]
    if any(_says(reading, m) or any(t.first <= m.first < t.last for t in writings) for m in own):
        return True
    subjects = (m for m in mentions if reading.folded[m.first] not in ("his", "her"))
    tags += [m for m in subjects if m.kind == PRONOUN and _says(reading, m)]
    if own and voice.named and voice not in before:  # In "he told Voss", he is not Voss.
        tags = [tag for tag in tags if own[0].first < tag.first]
    return any(
        _may_mean(reading, tag, voice, everyone, before)
        and (voice not in aside or reading.folded[tag.first] == "the")
        for tag in tags
    )


def _only_relays(reading: Reading, outlet: Mention, mentions: Sequence[Mention]) -> bool:
    """In "“It sank,” Voss said, according to the Post", the quotation is not the Post's."""
    words, span = reading.folded, reading.span(outlet.sentence)
    around = words[max(outlet.first - 3, 0) : outlet.last + 1]
    if not (
        outlet.voice and outlet.voice.thing and ("according" in around or "reported" in around)
    ):
        return False
    earlier = (m for m in mentions if m.first < outlet.first and m.voice is not outlet.voice)
    return not all(map(reading.narrated, span)) and any(_says(reading, m) for m in earlier)


def _may_mean(
    reading: Reading, tag: Mention, voice: Voice, everyone: Sequence[Voice], before: Sequence[Voice]
) -> bool:
    """Whether "she", "it" or "the mayor" can stand for a voice."""
    opening, noun = reading.folded[tag.first], reading.folded[tag.last - 1]
    if tag.kind == NAME:
        return False
    if gender := lists.PRONOUNS.get(opening, 0):
        own = tag.kind == PRONOUN or noun in lists.WRITINGS
        return own and not voice.thing and gender * voice.gender > -0.5
    if tag.kind == PRONOUN:
        return not (voice.full_name and voice.personal) or (opening == "they" and voice in before)
    if opening != "the":
        return False
    if not voice.named or noun in lists.WRITINGS or noun in voice.key.split():
        return True
    if voice.thing:
        return is_group(noun) or not is_person(noun)
    gender = (noun in lists.MALE) - (noun in lists.FEMALE)
    taken = noun in lists.TITLES and any(other.titles[noun] for other in everyone)
    if gender * voice.gender < -0.5 or (taken and not voice.titles[noun]):
        return False
    return not (voice.full_name and voice.personal and (is_group(noun) or noun in lists.RECORDS))


def _says(reading: Reading, mention: Mention) -> bool:
    """Whether a verb of saying is beside a mention, which the tagger may have passed over."""
    after = slice(mention.last, mention.last + 2)
    words = reading.folded[after] + reading.folded[mention.first - 1 : mention.first]
    return not lists.SAYING.isdisjoint(words) or bool((reading.roles[after, CUE] > SURE).any())


def _tweeter(reading: Reading, number: int) -> str | None:
    sentence = reading.tokens.sentences[number]
    return tweeter(
        reading.document.text, sentence.start, reading.document.spans[sentence.passage].end
    )


def _narrated(reading: Reading, number: int) -> list[Mention]:
    return [mention for mention in reading.mentions[number] if reading.narrated(mention.first)]
