"""What the resolver sees of a stretch of sentences, for each voice that may speak in it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tellings.attribution import words as lists
from tellings.attribution.identities import Voice
from tellings.attribution.reading import DESCRIPTION, NAME, PRONOUN, Mention, Reading
from tellings.attribution.tagger import CONTENT, CUE, Integers
from tellings.attribution.tokens import CLOSES, INSIDE, OPENS
from tellings.models.arrays import Floats

# A voice's own mention, the sentence's pronoun, its description, and the best other name.
OWN, BY_PRONOUN, BY_DESCRIPTION, RIVAL = range(4)
MENTION_FACTS, MENTION_WORDS, PAIR_FACTS = 17, 5, 38
_FIRST_PERSON = frozenset({"i", "we", "my", "our", "me", "i'm", "we're", "i've"})


@dataclass(slots=True)
class Features:
    """`slots` and `pairs` run over voices, then sentences. Mention row zero stands for none."""

    voices: list[Voice]
    mentions: list[Mention | None]
    facts: Floats
    words: Integers
    slots: Integers
    pairs: Floats


def candidates(reading: Reading, sentences: range) -> list[Voice]:
    found = {
        mention.voice: None
        for number in sentences
        for mention in reading.mentions[number]
        if mention.voice
        and (mention.heads or mention.voice.personal or reading.source_chance(mention) > 0.05)
    }
    return list(found)


def describe(reading: Reading, sentences: range, voices: Sequence[Voice]) -> Features:
    rows = {voice: row for row, voice in enumerate(voices)}
    genders = np.array([voice.gender for voice in voices], np.float32)
    slots = np.zeros((len(voices), len(sentences), 4), np.int64)
    pairs = np.zeros((len(voices), len(sentences), PAIR_FACTS), np.float32)
    pairs[..., 0] = np.array([voice.body for voice in voices])[:, None]
    pairs[..., 1] = np.array([voice.personal or not voice.named for voice in voices])[:, None]
    kept: dict[Mention, int] = {}
    for column, number in enumerate(sentences):
        slot, pair = slots[:, column], pairs[:, column]
        pair[:, 16:] = _sentence_facts(reading, number)
        mentions = reading.mentions[number]
        ranked = sorted(mentions, key=lambda m: -_prominence(reading, m))
        pronoun, description = (
            next((m for m in ranked if m.kind == kind), None) for kind in (PRONOUN, DESCRIPTION)
        )
        # "An official" is someone else, as a name is. "The mayor" may be anyone already named.
        names = [
            m
            for m in ranked
            if m.voice in rows and (m.kind == NAME or not _is_definite(reading, m))
        ]
        for mention in reversed(ranked):
            if mention.voice in rows:
                slot[rows[mention.voice], OWN] = kept.setdefault(mention, len(kept) + 1)
                pair[rows[mention.voice], 2] += 0.5
        if names:
            slot[:, RIVAL] = kept[names[0]]
            second = next((m for m in names if m.voice is not names[0].voice), None)
            slot[_row(names[0], rows), RIVAL] = kept[second] if second else 0
            pair[:, 3] = genders * genders[_row(names[0], rows)]
            pair[_row(names[0], rows), 3:5] = 0, 1
        spoken_of = [m for m in names if reading.narrated(m.first)]
        people = [m for m in spoken_of if m.voice and (m.voice.personal or not m.voice.named)]
        if people:
            subject = _row(min(people, key=lambda m: m.first), rows)
            pair[:, 5], pair[:, 6] = 1, genders * genders[subject]
            pair[subject, 5:8] = 0, 0, 1
        if pronoun:
            slot[:, BY_PRONOUN] = kept.setdefault(pronoun, len(kept) + 1)
            gender = lists.PRONOUNS[reading.folded[pronoun.first]]
            pair[:, 8], pair[:, 9] = (
                np.maximum(genders * gender, 0),
                np.maximum(-genders * gender, 0),
            )
            before = {_row(m, rows) for m in people if m.first < pronoun.first}
            pair[:, 11] = sum(genders[row] * gender > -0.3 for row in before) > 0
            pair[list(before), 10:12] = 1, len(before) > 1
        if description:
            slot[:, BY_DESCRIPTION] = kept.setdefault(description, len(kept) + 1)
            pair[:, 12:16] = _fit(reading, description, voices)
            if description.voice in rows:
                slot[_row(description, rows), BY_DESCRIPTION] = 0
                pair[_row(description, rows), 12:16] = 0
    width = MENTION_FACTS + 2 * reading.states.shape[1]
    facts = np.zeros((len(kept) + 1, width), np.float32)
    words = np.zeros((len(kept) + 1, MENTION_WORDS), np.int64)
    for mention, row in kept.items():
        facts[row], words[row] = _mention_facts(reading, mention)
    return Features(list(voices), [None, *kept], facts, words, slots, pairs)


def _is_definite(reading: Reading, description: Mention) -> bool:
    return reading.folded[description.first] == "the"


def _row(mention: Mention, rows: dict[Voice, int]) -> int:
    assert mention.voice
    return rows[mention.voice]


def _prominence(reading: Reading, mention: Mention) -> float:
    unquoted = reading.narrated(mention.first)
    place = mention.first - reading.tokens.sentences[mention.sentence].first
    return reading.source_chance(mention) + mention.heads + unquoted / 2 - place / 200


def _fit(reading: Reading, description: Mention, voices: Sequence[Voice]) -> Floats:
    """How well "the mayor" suits each voice, from the titles that it has had."""
    *others, noun = reading.folded[description.first : description.last]
    held = np.array([voice.titles[noun] for voice in voices], np.float32)
    telling = [word for word in others if word not in lists.NEVER_NAMES]
    shared = [any(voice.titles[word] for word in telling) for voice in voices]
    inside = [voice.named and noun in voice.key.split() for voice in voices]
    share = held / max(float(held.max()), 1)
    return np.column_stack([held > 0, share, shared, inside]).astype(np.float32)


def _mention_facts(reading: Reading, mention: Mention) -> tuple[Floats, list[int]]:
    sentence, words = reading.tokens.sentences[mention.sentence], reading.folded
    first, last = mention.first, mention.last
    cue = reading.cue_of(mention)
    before = words[first - 1] if first > sentence.first else ""
    after = words[last] if last < sentence.last else ""
    facts = [
        1,
        mention.heads,
        mention.spoken_for,
        *reading.roles[last - 1, 1:],
        reading.roles[cue, CUE],
        1 / (1 + abs(cue - last)),
        cue < first,
        reading.narrated(first),
        after == "'s" or words[first] in ("his", "her"),
        before in lists.PREPOSITIONS,
        first == sentence.first,
        first > 0 and reading.tokens.quoting[first - 1] == CLOSES,
        after in lists.TITLES or after in lists.BODIES,
        words[first] in ("they", "it"),
        words[first] == "the",
    ]
    # A verb may follow an apposition: "Voss, the mayor, denied".
    commas = [n for n in range(last + 1, sentence.last) if words[n] in (",", ")")]
    verb = commas[0] + 1 if after in (",", "(") and commas else last
    places = (first - 1, verb, verb + 1, verb + 2, cue)
    around = [
        int(reading.codes[n, 0]) if sentence.first <= n < sentence.last else 0 for n in places
    ]
    states = reading.states
    return np.concatenate([np.array(facts, np.float32), states[last - 1], states[cue]]), around


def _sentence_facts(reading: Reading, number: int) -> list[float]:
    tokens, sentence = reading.tokens, reading.tokens.sentences[number]
    first, last = sentence.first, sentence.last
    if first == last:
        return [0] * (PAIR_FACTS - 16)
    quoting, words, roles = (
        tokens.quoting[first:last],
        reading.folded[first:last],
        reading.roles[first:last],
    )
    new_line = number == 0 or tokens.sentences[number - 1].line != sentence.line
    unquoted = reading.narrated_words(number)
    return [
        *roles.max(axis=0)[1:],
        roles[:, CONTENT].mean(),
        roles[0, CONTENT],
        roles[-1, CONTENT],
        quoting.count(INSIDE) / len(quoting),
        unquoted == 0,
        min(unquoted, 30) / 30,
        quoting[0] == INSIDE,
        quoting[0] == OPENS,
        quoting[-1] == INSIDE,
        quoting[-1] == CLOSES,
        OPENS in quoting,
        next((state for state in quoting if state >= OPENS), OPENS) == CLOSES,
        new_line,
        first > 0 and tokens.quoting[first - 1] == INSIDE,
        words[-1] == ":",
        not _FIRST_PERSON.isdisjoint(words),
        any(word[0] in "@#" for word in words) or "pic" in words,
        words[0] in "—–-",
        any(mention.heads for mention in reading.mentions[number]),
    ]
