"""Whatever may stand for a speaker: names, pronouns, and descriptions such as "the mayor"."""

from collections.abc import Iterator, Mapping, Sequence

from tellings.attribution import words as lists
from tellings.attribution.descriptions import POSSIBLE
from tellings.attribution.identities import Voice, join_names
from tellings.attribution.names import Name
from tellings.attribution.reading import DESCRIPTION, NAME, PRONOUN, Mention, Reading
from tellings.attribution.sources import mark_sources
from tellings.attribution.tagger import SOURCE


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
    for number, found in enumerate(reading.mentions):
        found.extend(list(_pronouns_and_titles(reading, number)))
        mark_sources(reading, number, unnamed)
        found.sort(key=lambda mention: mention.first)


def _pronouns_and_titles(reading: Reading, number: int) -> Iterator[Mention]:
    span, words = reading.span(number), reading.folded
    taken = {n for name in reading.mentions[number] for n in range(name.first - 1, name.last)}
    for n in span:
        if words[n] in lists.PRONOUNS and reading.narrated(n):
            if lists.PRONOUNS[words[n]] or reading.roles[n, SOURCE] > POSSIBLE:
                yield Mention(PRONOUN, number, n, n + 1)
        elif words[n] in lists.TITLES and n not in taken and reading.narrated(n):
            articles = [k for k in range(max(span.start, n - 3), n) if words[k] == "the"]
            if articles and lists.TITLES.isdisjoint(words[n + 1 : n + 2]):
                yield Mention(DESCRIPTION, number, articles[-1], n + 1)


def _count_genders(reading: Reading) -> None:
    """A pronoun that follows only one person's name is evidence of that person's gender."""
    people: set[Voice] = set()
    for mentions in reading.mentions:
        earlier, people = people, set()
        for mention in mentions:
            voice = mention.voice
            if voice and voice.personal and reading.narrated(mention.first):
                people.add(voice)
            elif mention.kind == PRONOUN and len(people or earlier) == 1:
                gender = lists.PRONOUNS[reading.folded[mention.first]]
                next(iter(people or earlier)).genders[gender] += abs(gender)
