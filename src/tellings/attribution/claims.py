"""Which words of a tagged sentence are its claim, and what its speaker does with them.

The tagger says where the reported words lie, but a cut is made only at a joint of the sentence.
A cut elsewhere could drop a "not", and the whole sentence is always a safe claim.
"""

from typing import Literal, NamedTuple

from tellings.attribution.identities import Voice
from tellings.attribution.reading import NAME, Mention, Reading
from tellings.attribution.tagger import CONTENT, CUE
from tellings.attribution.tokens import CLOSES, OPENS
from tellings.attribution.words import (
    ASSERTIONS,
    DENYING,
    DOUBTING,
    NEGATING,
    PREPOSITIONS,
    REJECTING,
    SAYING,
)

Polarity = Literal["asserted", "denied", "reported"]

_VERBS = SAYING | DENYING | REJECTING
_JOINERS = frozenset({"but", "and", "though", "although", "while", "which", "as", "when", "who"})
_DETERMINERS = frozenset({"a", "an", "the", "his", "her", "their", "its"})
_FEWEST_WORDS = 3
_LONGEST_TITLE = 10  # tokens between a claim and the name in its tag


class Claim(NamedTuple):
    start: int
    end: int
    polarity: Polarity = "asserted"
    unsaid: bool = False  # as in "Voss never claimed that"


def find_claim(reading: Reading, number: int, voice: Voice | None) -> Claim:
    """The whole sentence, unless the speaker's tag can be cut off with the sense kept."""
    sentence, span, words = reading.tokens.sentences[number], reading.span(number), reading.folded
    whole = Claim(sentence.start, sentence.end)
    heads = [m for m in reading.mentions[number] if m.heads and reading.narrated(m.first)]
    own = [m for m in heads if m.voice is voice] or [
        m for m in heads if not voice or m.kind != NAME
    ]
    if not own:
        return whole
    source, cue = own[0], reading.cue_of(own[0])
    near = range(max(span.start, cue - 1), min(span.stop, cue + 4))
    verb = next((n for n in near if words[n] in _VERBS and reading.narrated(n)), cue)
    if words[verb] not in _VERBS and reading.roles[verb, CUE] < 0.5:
        return whole
    tag = range(min(source.first, verb), max(source.last, verb + 1))
    found = _before_tag(reading, span, tag, verb) or _after_tag(reading, span, tag, verb, source)
    return found or whole


def _before_tag(reading: Reading, span: range, tag: range, verb: int) -> Claim | None:
    """The claim of "It sank, Voss said", or of '"It sank," she said, "at noon."'"""
    words, quoting = reading.folded, reading.tokens.quoting
    back = range(tag.start - 1, max(span.start, tag.start - _LONGEST_TITLE), -1)
    joint = next((n for n in back if words[n] == "," or quoting[n] == CLOSES), None)
    if joint is None or not _JOINERS.isdisjoint(words[joint : tag.start]):
        return None
    if _content(reading, span.start, joint) < 0.5 or _negated(words[joint : verb + 1]):
        return None
    rest = range(tag.stop, span.stop)
    goes_on = any(_content(reading, n, n + _FEWEST_WORDS) > 0.5 for n in rest[:-_FEWEST_WORDS])
    denies = words[verb] in DENYING | REJECTING and quoting[joint] != CLOSES and not goes_on
    end = span.stop if goes_on else joint + 1
    return _trimmed(reading, span.start, end, "denied" if denies else "asserted")


def _after_tag(
    reading: Reading, span: range, tag: range, verb: int, source: Mention
) -> Claim | None:
    """The claim of "Voss said on Monday that it sank"."""
    words = reading.folded
    start = _opening(reading, range(tag.stop, span.stop), words[verb])
    if start is None:
        return None
    aside = tag.start > span.start and words[tag.start - 1] == words[tag.stop] == ","
    if aside and reading.narrated(start):  # "The pier, Voss said, was sound."
        return None
    direct = reading.tokens.quoting[start] == OPENS and words[start - 1] != "that"
    # Whatever shares a clause with the verb or the source: "never claimed", "not true that he said"
    lead = _clause(words, span.start, verb) + _clause(words, span.start, source.first + 1)
    unsaid = _negated(lead) or not DENYING.isdisjoint(lead)
    gap = words[verb : start + 1]
    polarity: Polarity = "asserted"
    if unsaid or not DOUBTING.isdisjoint((*lead, *gap[:-1])) or gap[-1] == "whether":
        polarity = "reported"
    elif words[verb] in DENYING | REJECTING and not direct:
        polarity = "denied"
    elif _negated(gap[:-1]) or not DENYING.isdisjoint(gap[1:-1]):
        return None
    end = _closing(reading, range(start, span.stop), polarity)
    claim = None if end is None else _trimmed(reading, start, end, polarity)
    return claim._replace(unsaid=unsaid and not direct) if claim else None


def _opening(reading: Reading, rest: range, verb: str) -> int | None:
    words = reading.folded
    if verb in DENYING | REJECTING:  # "rejected the claim that it sank", but not "the offer that"
        for n in rest[:-3][:6]:
            if words[n] == "that" and (n == rest.start or words[n - 1] in ASSERTIONS):
                return n + 1
        if verb in REJECTING:
            return None
    titled = False  # told "The Late Show" that
    for n in rest[:-1]:
        set_off = words[n - 1] in (",", ":")
        if words[n] == "that" and reading.narrated(n):
            follows_noun = verb not in SAYING and words[rest.start] in _DETERMINERS
            if n == rest.start or (_content(reading, n + 1, n + 4) > 0.5 and not follows_noun):
                return n + 1
        elif reading.tokens.quoting[n] == OPENS:
            if set_off or (n == rest.start and verb in SAYING):
                return n
            titled = True
        elif reading.roles[n, CONTENT] > 0.5 and words[n] == "'s":  # It is no joint.
            titled = True
        elif reading.roles[n, CONTENT] > 0.5 and not titled and words[n] not in (",", ":"):
            # After "said" the content is a clause. After "blamed" or "told him to" it is not.
            clause = verb in SAYING | DENYING and words[n] not in PREPOSITIONS - {"in", "at", "on"}
            return n if clause or words[n] == "whether" else None
    return None


def _closing(reading: Reading, rest: range, polarity: Polarity) -> int | None:
    """Where the claim gives way to another tag. None if a denial goes on to give its own words."""
    words = reading.folded
    for n in rest[1:-2]:
        if words[n] != "," or not reading.narrated(n + 1):
            continue
        if polarity != "asserted" and words[n + 1] in ("saying", "adding", "insisting", "calling"):
            return None if n - rest.start <= _FEWEST_WORDS else n
        retagged = reading.roles[n : rest.stop, CUE].max() > 0.5 > _content(reading, n + 1, n + 4)
        turns = words[n + 1] in ("but", "and", "though", "while")
        if words[n + 1] == "according" or (polarity != "asserted" and (retagged or turns)):
            return n
    return rest.stop


def _trimmed(reading: Reading, first: int, last: int, polarity: Polarity) -> Claim | None:
    """Without a closing comma, or the quotation marks around all of it."""
    tokens, words = reading.tokens, reading.folded
    last -= words[last - 1] == ","
    marks = [n for n in range(first, last) if tokens.quoting[n] in (OPENS, CLOSES)]
    if marks and set(marks) <= {first, last - 1}:
        first, last = first + (first in marks), last - (last - 1 in marks)
        last -= words[last - 1] == ","
    count = sum(word[0].isalnum() for word in words[first:last])
    if count < (_FEWEST_WORDS if polarity == "asserted" else 1):
        return None
    return Claim(tokens.starts[first], tokens.end(last - 1), polarity)


def _clause(words: list[str], first: int, last: int) -> list[str]:
    """The words back from `last` to a comma, a quotation mark or a conjunction."""
    stops = (
        n for n in range(last - 1, first - 1, -1) if words[n] in _JOINERS or words[n] in ',;:"”'
    )
    return words[next(stops, first - 1) + 1 : last]


def _negated(words: list[str]) -> bool:
    return any(word in NEGATING or word.endswith("n't") for word in words)


def _content(reading: Reading, first: int, last: int) -> float:
    return float(reading.roles[first:last, CONTENT].sum()) / max(last - first, 1)
