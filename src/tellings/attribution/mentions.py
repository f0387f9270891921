"""Whatever may stand for a speaker: names, pronouns, and descriptions such as "the mayor"."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from tellings.attribution import words as lists
from tellings.attribution.names import Name, find_names, fold
from tellings.attribution.tagger import SOURCE, Integers, tag, token_codes
from tellings.attribution.tokens import OUTSIDE, Sentence, Tokens, tokenise
from tellings.attribution.voices import Voice, join_names
from tellings.attribution.weights import Model
from tellings.core.documents import Document
from tellings.models.arrays import Floats
from tellings.text.language import word_set

NAME, PRONOUN, DESCRIPTION = range(3)
_NEW = word_set("a an another one two three several some many other others")
_LONGEST_DESCRIPTION = 12
# Below even odds, so that the resolver gets to weigh the doubtful sources too.
_POSSIBLE_SOURCE = 0.3


@dataclass(slots=True, eq=False)
class Mention:
    """`first:last` are its tokens. It `heads` a source if the source is it, not just near it."""

    kind: int
    sentence: int
    first: int
    last: int
    voice: Voice | None = None
    heads: bool = False


@dataclass(slots=True)
class Reading:
    """What the tagger made of a document."""

    document: Document
    tokens: Tokens
    folded: list[str]
    codes: Integers
    roles: Floats
    states: Floats
    names: list[Name]
    mentions: list[list[Mention]] = field(default_factory=list)  # for each sentence


def read(document: Document, model: Model) -> Reading:
    tokens = tokenise(document)
    codes = token_codes(tokens, model.vocabulary)
    names = find_names(document.text, tokens, model.common)
    folded = [fold(word) for word in tokens.words]
    return Reading(document, tokens, folded, codes, *tag(codes, model.weights), names)


def link(readings: Sequence[Reading], labels: Sequence[Sequence[Name]] = ()) -> dict[Name, Voice]:
    """Find each reading's mentions, with one voice for one name throughout them and `labels`."""
    voices = join_names([*(reading.names for reading in readings), *labels])
    for reading in readings:
        _find_mentions(reading, voices)
        _count_genders(reading)
    return voices


def _find_mentions(reading: Reading, voices: Mapping[Name, Voice]) -> None:
    reading.mentions = [[] for _ in reading.tokens.sentences]
    for name in reading.names:
        mention = Mention(NAME, name.sentence, name.first, name.last, voices[name])
        reading.mentions[name.sentence].append(mention)
    unnamed: dict[str, Voice] = {}
    sourced = (reading.roles[:, SOURCE] > _POSSIBLE_SOURCE).tolist()
    for number, sentence in enumerate(reading.tokens.sentences):
        found = reading.mentions[number]
        found += _pronouns_and_titles(reading, number, found)
        for is_source, run in groupby(range(sentence.first, sentence.last), sourced.__getitem__):
            span = list(run)
            if is_source and (described := _head(reading, number, span[0], span[-1] + 1)):
                described.voice = _unnamed(reading, described, span[-1] + 1, unnamed)
        found.sort(key=lambda mention: mention.first)


def _pronouns_and_titles(reading: Reading, number: int, names: list[Mention]) -> list[Mention]:
    sentence, words = reading.tokens.sentences[number], reading.folded
    taken = {n for name in names for n in range(name.first - 1, name.last)}
    found = []
    for n in range(sentence.first, sentence.last):
        if reading.tokens.quoting[n] != OUTSIDE:
            continue
        if words[n] in lists.PRONOUNS:
            if lists.PRONOUNS[words[n]] or reading.roles[n, SOURCE] > _POSSIBLE_SOURCE:
                found.append(Mention(PRONOUN, number, n, n + 1))
        elif words[n] in lists.TITLES and n not in taken:
            articles = [k for k in range(max(sentence.first, n - 3), n) if words[k] == "the"]
            if articles and not lists.TITLES.intersection(words[n + 1 : n + 2]):
                found.append(Mention(DESCRIPTION, number, articles[-1], n + 1))
    return found


def _head(reading: Reading, number: int, first: int, last: int) -> Mention | None:
    """Mark who the source `first:last` is. Returns its description if it gives no name."""
    found, words = reading.mentions[number], reading.folded
    ending = {m.last: m for m in found if m.first < last and m.last > first}
    named = {n for m in ending.values() if m.kind == NAME for n in range(m.first, m.last)}
    last = max([last, *ending])
    phrases = list(_phrases(words, first, last, named))
    if not phrases:
        return None
    heads = [
        ending.get(end)
        for start, end in phrases
        if start == phrases[0][0] or words[start - 1] == "and"
    ]
    if heads[0] is None or heads[0].kind == DESCRIPTION:  # "his lawyer, Ann Voss,"
        apposed = (ending.get(end) for start, end in phrases[1:] if words[start - 1] == ",")
        heads = [next((m for m in apposed if m and _is_person(m)), heads[0])]
    if heads[0] is None:
        heads = [Mention(DESCRIPTION, number, *phrases[0])]
        found.append(heads[0])  # type: ignore[arg-type]
    for mention in filter(None, heads):
        mention.heads = True
    return heads[0] if heads[0] and heads[0].kind == DESCRIPTION else None


def _phrases(words: list[str], first: int, last: int, named: set[int]) -> Iterator[tuple[int, int]]:
    def parts(n: int) -> bool:
        word = words[n]
        joins = (
            word in lists.PREPOSITIONS or word == "and" or not (word[0].isalnum() or word == "'s")
        )
        return joins and n not in named

    for parted, run in groupby(range(first, last), parts):
        if not parted:
            span = list(run)
            yield span[0], span[-1] + 1


def _is_person(mention: Mention) -> bool:
    voice = mention.voice
    return mention.kind == NAME and voice is not None and not voice.body and " " in voice.key


def _unnamed(reading: Reading, mention: Mention, end: int, known: dict[str, Voice]) -> Voice | None:
    """ "The official" is the last official, and "another official" is a new one."""
    words, tokens = reading.folded, reading.tokens
    noun, phrase = words[mention.last - 1], words[mention.first : mention.last]
    if noun in lists.NEVER_NAMES or noun == "'s":
        return None
    again = [[noun], ["the", noun], fold(known[noun].name).split()] if noun in known else []
    if phrase in again and phrase[0] not in _NEW:
        return known[noun]
    end = next((n for n in range(mention.last, end) if words[n] in (",", "who", "(", ".")), end)
    if (
        end - mention.first > _LONGEST_DESCRIPTION
        or end < mention.last
        or words[end - 1] in lists.PREPOSITIONS
    ):
        end = mention.last
    written = " ".join(
        reading.document.text[tokens.starts[mention.first] : tokens.end(end - 1)].split()
    )
    if phrase[0] in _NEW or phrase[0] in lists.NEVER_NAMES:
        written = written[0].lower() + written[1:]
    key = f"{reading.document.id}@{tokens.starts[mention.first]}"
    known[noun] = Voice(key, written, named=False)
    return known[noun]


def _count_genders(reading: Reading) -> None:
    """A pronoun that follows only one person's name is evidence of that person's gender."""
    people: set[Voice] = set()
    for mentions in reading.mentions:
        earlier, people = people, set()
        for mention in mentions:
            voice = mention.voice
            if reading.tokens.quoting[mention.first] != OUTSIDE:
                continue
            if voice and mention.kind == NAME and is_personal(voice):
                people.add(voice)
            elif mention.kind == PRONOUN and len(people or earlier) == 1:
                gender = lists.PRONOUNS[reading.folded[mention.first]]
                next(iter(people or earlier)).genders[gender] += abs(gender)


def is_personal(voice: Voice) -> bool:
    """Whether a name has a title or a short form, as a place's has not."""
    titled = not lists.TITLES.isdisjoint(voice.titles)
    return voice.named and not voice.body and (titled or len(voice.aliases) > 1)


def outside(tokens: Tokens, sentence: Sentence) -> int:
    """How many of a sentence's words stand outside quotation marks."""
    span = range(sentence.first, sentence.last)
    return sum(tokens.quoting[n] == OUTSIDE and tokens.words[n][0].isalnum() for n in span)
