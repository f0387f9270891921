"""Sources with no name: their words as written, and whether those tell a reader who speaks."""

from tellings.attribution import words as lists
from tellings.attribution.identities import Voice
from tellings.attribution.lexicon import is_group, is_person
from tellings.attribution.names import fold
from tellings.attribution.reading import NAME, Mention, Reading
from tellings.attribution.tagger import CUE
from tellings.text.language import word_set

# Below even odds, so that the resolver gets to weigh the doubtful sources too.
POSSIBLE = 0.3
_NEW = word_set("a an another one two three several some many other others")
_DETERMINERS = _NEW | word_set("the his her its their")
_CONJUNCTIONS = word_set("as or but if because including")
_TIMES = word_set("last this earlier week weekend month year there")
_AGENTS = ("er", "or", "ist", "ian", "man", "men")  # for nouns too rare to have been learned
_LONGEST, _MODIFIERS = 12, 4  # words


def unnamed_voice(
    reading: Reading, mention: Mention, end: int, known: dict[str, Voice]
) -> Voice | None:
    """The voice of "the official" is the last official's, and "another official" is a new one.

    The tagged source stops at `end`. `known` holds the document's voices so far, by their noun.
    """
    words, tokens = reading.folded, reading.tokens
    noun, phrase = words[mention.last - 1], words[mention.first : mention.last]
    stray = noun in lists.NEVER_NAMES or not noun.isalpha() or phrase[0] == "'s"
    cue = reading.cue_of(mention)
    speaks = reading.roles[cue, CUE] > POSSIBLE and words[cue].isalpha()
    if stray or not speaks or not reading.narrated(mention.first):
        return None
    first = _opening(reading, mention)
    phrase = words[first : mention.last]
    again = [[noun], ["the", noun], fold(known[noun].name).split()] if noun in known else []
    if phrase in again and phrase[0] not in _NEW and not known[noun].vague:
        return known[noun]
    span = range(first, _closing(reading, mention, end, cue))
    head = next((n for n in reversed(range(first, mention.last)) if not _is_aside(words[n])), first)
    if span.stop == mention.last:
        span = range(first, head + 1)
    named = {n for name in _names(reading, mention) for n in range(name.first, name.last)}
    key = f"{reading.document.id}@{tokens.starts[first]}"
    vague = not _tells_who(words, span, head, words[cue], named)
    known[noun] = Voice(key, _written(reading, span, named), named=False, vague=vague)
    return known[noun]


def _tells_who(words: list[str], span: range, head: int, cue: str, named: set[int]) -> bool:
    """An officer and the port's report do. "Officer", "the report" and "several" do not."""
    noun, others = words[head], [n for n in span if n != head]
    modifiers = [words[n] for n in range(span.start + 1, head) if n not in named]
    if words[span.start] in _CONJUNCTIONS or not {"a", "an", "the"}.isdisjoint(modifiers):
        return False  # The tagger has taken in part of a clause.
    owned = any(is_person(words[n]) or is_group(words[n]) for n in others)
    if noun.removesuffix("s") in lists.RECORDS or noun in lists.WRITINGS:
        return owned or not named.isdisjoint(others)
    if noun in lists.INDEFINITE:  # one of the officials
        return owned and words[head + 1] == "of"
    agent = cue in lists.SAYING and noun.removesuffix("s").endswith(_AGENTS)
    plural = noun.endswith("s") or noun in lists.PLURALS
    return (agent or is_person(noun) or is_group(noun)) and (plural or bool(others))


def _is_aside(word: str) -> bool:
    """Whether a word may trail its noun: "an official briefed", "the court last week"."""
    participle = word.endswith(("ed", "ing", "ly")) and not (is_group(word) or is_person(word))
    return (participle and word not in lists.RECORDS | lists.WRITINGS) or word in _TIMES


def _written(reading: Reading, span: range, named: set[int]) -> str:
    """Without link text, or a capital that only opens the sentence."""
    tokens = reading.tokens
    words = [
        " " * (tokens.starts[n] > tokens.end(n - 1) and reading.folded[n] != "'s") + tokens.words[n]
        for n in span[1:]
    ]
    first, rest = tokens.words[span.start], "".join(words)
    plain = first.lower() in _DETERMINERS or not rest or rest[:2].strip().islower()
    return (
        first.lower() if plain and first.istitle() and span.start not in named else first
    ) + rest


def _opening(reading: Reading, mention: Mention) -> int:
    """The tagger may leave out the start of "a finance officer" or "at least two outlets"."""
    words, first = reading.folded, mention.first
    start = reading.span(mention.sentence).start
    if first > start and words[first - 1 : first + 1] == ["at", "least"]:
        return first - 1
    if words[first] in _DETERMINERS or words[mention.last - 1].endswith("s"):
        return first
    for n in range(first - 1, max(start, first - _MODIFIERS) - 1, -1):
        if words[n] in _DETERMINERS:
            return n
        if not words[n][0].isalnum() or words[n] in lists.NEVER_NAMES | lists.PREPOSITIONS:
            break
    return first


def _closing(reading: Reading, mention: Mention, end: int, cue: int) -> int:
    """Past "for Mr. Voss" or "close to the talks", where that is whole."""
    words, names = reading.folded, _names(reading, mention)
    inside = {n for name in names for n in range(name.first, name.last)}
    stops = (n for n in range(mention.last, end) if n not in inside and not _goes_on(words[n]))
    end = next(stops, end)
    dangling = words[end - 1] in lists.PREPOSITIONS | lists.NEVER_NAMES | lists.ADVERBS | {"'s"}
    after = words[end] if end < reading.span(mention.sentence).stop else "."
    whole = end - 1 in inside or not _goes_on(after) or cue - 2 <= end <= cue
    return end if whole and not dangling and end - mention.first <= _LONGEST else mention.last


def _goes_on(word: str) -> bool:
    return (word[0].isalnum() or word == "'s") and word not in ("who", "that", "which")


def _names(reading: Reading, mention: Mention) -> list[Mention]:
    return [other for other in reading.mentions[mention.sentence] if other.kind == NAME]
