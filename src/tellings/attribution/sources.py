"""Who a tagged source is. "A lawyer for Voss" is not Voss, and "her lawyer, Lee," is Lee."""

from collections.abc import Iterator
from itertools import groupby

from tellings.attribution import words as lists
from tellings.attribution.names import fold
from tellings.attribution.reading import DESCRIPTION, NAME, Mention, Reading
from tellings.attribution.tagger import CUE, SOURCE
from tellings.attribution.voices import Voice
from tellings.text.language import word_set

# Below even odds, so that the resolver gets to weigh the doubtful sources too.
POSSIBLE = 0.3
_NEW = word_set("a an another one two three several some many other others")
_ADVERBS = word_set("then also later now first never himself herself itself both all")
_LONGEST_DESCRIPTION = 12


def mark_sources(reading: Reading, number: int, unnamed: dict[str, Voice]) -> None:
    """Mark the mentions that head a sentence's sources, adding any that are only described.

    `unnamed` holds the document's unnamed sources so far, by their noun.
    """
    span = reading.span(number)
    sourced = (reading.roles[span.start : span.stop, SOURCE] > POSSIBLE).tolist()
    for mention in reading.mentions[number]:  # A name is in a source whole or not at all.
        place = slice(mention.first - span.start, mention.last - span.start)
        sourced[place] = [any(sourced[place][-2:])] * len(sourced[place])
    for is_source, run in groupby(span, lambda n: sourced[n - span.start]):
        if is_source:
            places = list(run)
            heads = _heads(reading, number, places[0], places[-1] + 1)
            for head in heads:
                head.heads = True
                if head.kind == DESCRIPTION:
                    head.voice = _unnamed(reading, head, places[-1] + 1, unnamed)
            if any(reading.folded[head.last - 1] not in lists.WRITINGS for head in heads):
                for mention in reading.mentions[number]:
                    mention.spoken_for |= mention.first in places and not mention.heads


def _heads(reading: Reading, number: int, first: int, last: int) -> list[Mention]:
    found, words = reading.mentions[number], reading.folded
    ending = {m.last: m for m in found if first < m.last <= last}
    named = {n for m in ending.values() if m.kind == NAME for n in range(m.first, m.last)}
    phrases = list(_phrases(words, range(first, last), named))
    if not phrases:
        return []
    head = ending.get(phrases[0][1])
    later = [(start, mention) for start, end in phrases[1:] if (mention := ending.get(end))]
    names = [(start, mention) for start, mention in later if mention.kind == NAME]
    for start, mention in names[-1:]:  # "Speaking beside Lind, Ann Voss said"
        verb_follows = reading.roles[mention.last : mention.last + 1, CUE].sum() > POSSIBLE
        if words[start - 1] == "," and verb_follows:
            return [mention]
    if head and head.kind != DESCRIPTION and not (head.voice and head.voice.body):
        return [head, *(mention for start, mention in names if words[start - 1] == "and")]
    for start, mention in names:
        # "her lawyer, Ann Lee", "envoy to the Hague Ann Lee" and "candidate and Mayor Ann Lee"
        apposed = words[start - 1] in (",", "and") or words[start] in ("the", "'s")
        if apposed and mention.voice and mention.voice.full_name:
            return [mention]
    if head is None:
        found.append(head := Mention(DESCRIPTION, number, *phrases[0]))
    return [head]


def _phrases(words: list[str], source: range, named: set[int]) -> Iterator[tuple[int, int]]:
    def divides(n: int) -> bool:
        word = words[n]
        mark = not (word[0].isalnum() or word == "'s")
        manner = word.endswith("ally") or (word.endswith("ly") and n - 1 in named)
        adverb = n == source[-1] != source[0] and (word in _ADVERBS or manner)
        return (mark or adverb or word in lists.PREPOSITIONS or word == "and") and n not in named

    for divided, run in groupby(source, divides):
        if not divided:
            places = list(run)
            yield places[0], places[-1] + 1


def _unnamed(reading: Reading, mention: Mention, end: int, known: dict[str, Voice]) -> Voice | None:
    """The voice of "the official" is the last official's, and "another official" is a new one."""
    words, tokens, first = reading.folded, reading.tokens, mention.first
    noun, phrase = words[mention.last - 1], words[first : mention.last]
    stray = noun in lists.NEVER_NAMES or not noun.isalpha() or phrase[0] == "'s"
    cue = reading.cue_of(mention)
    speaks = reading.roles[cue, CUE] > POSSIBLE and words[cue].isalpha()
    if stray or not speaks or not reading.narrated(first):
        return None
    again = [[noun], ["the", noun], fold(known[noun].name).split()] if noun in known else []
    if phrase in again and phrase[0] not in _NEW:
        return known[noun]
    end = next((n for n in range(mention.last, end) if words[n] in (",", "who", "(", ".")), end)
    dangling = words[end - 1] in lists.PREPOSITIONS | lists.NEVER_NAMES | _ADVERBS
    if dangling or end - first > _LONGEST_DESCRIPTION:
        end = mention.last
    written = " ".join(reading.document.text[tokens.starts[first] : tokens.end(end - 1)].split())
    if phrase[0] in _NEW or phrase[0] in lists.NEVER_NAMES:
        written = written[0].lower() + written[1:]
    known[noun] = Voice(f"{reading.document.id}@{tokens.starts[first]}", written, named=False)
    return known[noun]
