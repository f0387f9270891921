"""Who a tagged source is. "A lawyer for Voss" is not Voss, and "her lawyer, Lee," is Lee."""

from collections.abc import Iterator
from itertools import groupby

from tellings.attribution import words as lists
from tellings.attribution.descriptions import POSSIBLE, unnamed_voice
from tellings.attribution.identities import Voice
from tellings.attribution.lexicon import is_person
from tellings.attribution.reading import DESCRIPTION, NAME, Mention, Reading
from tellings.attribution.tagger import CUE, SOURCE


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
                    head.voice = unnamed_voice(reading, head, places[-1] + 1, unnamed)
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
        if (
            mention.voice
            and mention.voice.full_name
            and _is_meant(words, phrases[0], start, mention)
        ):
            return [mention]
    first, last = phrases[0]
    for mention in found:  # "Ann Lee, a pilot, said", where only the pilot was tagged
        set_off = (
            mention.last == first - 1 and words[first - 1] == "," and "," in words[last : last + 1]
        )
        if set_off and mention.voice and mention.voice.personal and words[first] in ("a", "an"):
            return [mention]
    if head is None:
        found.append(head := Mention(DESCRIPTION, number, *phrases[0]))
    return [head]


def _is_meant(words: list[str], opening: tuple[int, int], start: int, name: Mention) -> bool:
    """Whether a source is the name in its phrase at `start`, whatever it opens with."""
    first, last = opening
    if words[last:start].count(",") > 1:  # "Lee, a lawyer for the mayor, Ann Voss,"
        return False
    # "her lawyer, Ann Lee", "envoy to the Hague Ann Lee" and "candidate and Mayor Ann Lee"
    if words[start - 1] in (",", "and", ")") or words[start] in ("the", "'s"):
        return True
    if words[start - 1] in ("by", "from") and not lists.WRITINGS.isdisjoint(words[first:last]):
        return start == last + 1
    # "Ambassador to Peru Ann Lee", but not "Counsel for Mayor Ann Lee" or "a lawyer for her"
    before = words[name.first : name.last - len(name.voice.key.split() if name.voice else ())]
    office = words[last - 1] in lists.TITLES and words[first] not in ("a", "an")
    return office and start == last + 1 and bool(before) and not any(map(is_person, before))


def _phrases(words: list[str], source: range, named: set[int]) -> Iterator[tuple[int, int]]:
    def divides(n: int) -> bool:
        word = words[n]
        mark = not (word[0].isalnum() or word == "'s")
        manner = word.endswith("ally") or (word.endswith(("ly", "ed")) and n - 1 in named)
        adverb = n == source[-1] != source[0] and (word in lists.ADVERBS or manner)
        return (mark or adverb or word in lists.PREPOSITIONS or word == "and") and n not in named

    for divided, run in groupby(source, divides):
        if not divided:
            places = list(run)
            yield places[0], places[-1] + 1
