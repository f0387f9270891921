"""The runs of capitalised words in a text that are proper names."""

import re
from collections.abc import Iterator, Set

from tellings.attribution import words as lists
from tellings.attribution.furniture import dateline_end, is_furniture
from tellings.attribution.lexicon import is_person, lexicon
from tellings.attribution.names import ARTICLE, Name, Usage, name_of
from tellings.attribution.tokens import OPENS, SentenceTokens, Tokens
from tellings.text.lexicon import MONTHS

_PARTY = re.compile(r"[DRI]-")  # D-Calif.
_APPOSITION = 10
_HEADLINE_WORDS = 2


def find_names(text: str, tokens: Tokens, folded: list[str], common: Set[str]) -> list[Name]:
    """`common` holds the words that are usually written in lower case."""
    words = tokens.words
    opening = {sentence.first for sentence in tokens.sentences}
    opening |= {n + 1 for n, word in enumerate(words) if tokens.quoting[n] == OPENS or word == ":"}
    within = {word for n, word in enumerate(words) if word[0].isupper() and n not in opening}
    firsts = {word: n for n, word in reversed(list(enumerate(words)))}

    def capital(n: int) -> bool:
        word = words[n]
        if not (word[0].isupper() or (ARTICLE.match(word) and word[3].isupper())):
            return False
        following = words[n + 1] if n + 1 < len(words) else ""
        if folded[n].partition("'")[0] in lists.NEVER_NAMES and not word.endswith("."):
            return word == "Jan" and following.istitle()
        if folded[n] in MONTHS and following[:1].isdigit():
            return False
        if n in opening and word not in within and _is_plain(folded[n], common):
            # "Mark Voss" and "Senator Voss", but not "Yesterday Voss", where Voss is known.
            new = firsts.get(following) == n + 1 or folded[n] in lexicon().given
            return folded[n] in lists.TITLES or (following[:1].isupper() and new)
        return not _PARTY.match(word)

    capitals = [not word.islower() and capital(n) for n, word in enumerate(words)]
    runs = [
        (number, run)
        for number, sentence in enumerate(tokens.sentences)
        if not is_furniture(text[sentence.start : sentence.end])
        and not _is_headline(words[sentence.first : sentence.last], common)
        for run in _runs(sentence, folded, capitals)
        if len(run) < sentence.last - sentence.first  # a whole line is a heading or an advert
        and tokens.starts[run[0]] >= dateline_end(text, sentence.start, sentence.end)
    ]
    short = (run for _, run in runs if len(run) == 1 or folded[run[-2]] in lists.HONORIFICS)
    usage = Usage(common, {folded[run[-1]] for run in short}, firsts)
    names = []
    for number, run in runs:
        if name := name_of(text, tokens, folded, run, usage):
            name.sentence = number
            name.described += _apposition(folded, name, tokens.sentences[number])
            names.append(name)
    people = {name.parts[-1:] for name in names if len(name.parts) > 1 and not name.body}
    for name in names:  # "Church said", after Ann Church
        name.body &= name.parts not in people or folded[name.first - 1] == "the"
    surnames = {name.parts[-1] for name in names if name.titles or len(name.parts) > 1}
    return [
        name
        for name in names
        if len(name.parts) > 1
        or name.parts[0] in surnames
        or name.parts[0] not in common
        or words[name.first - 1] in ("the", "The")  # the Post, but not a capitalised "Witnesses"
    ]


def _is_plain(word: str, common: Set[str]) -> bool:
    """With "Bystanders" and "Tellingly", which are too rare to be among the `common`."""
    adverb = word.endswith("ly") and len(word) > 7 and word[:-2] in common
    return word in common or adverb or (word.endswith("s") and is_person(word))


def _is_headline(words: list[str], common: Set[str]) -> bool:
    """In A Headline Like This, capitals do not show what is a name."""
    if any(len(word) > 3 and word.islower() for word in words):
        return False
    capitals = (word.lower() for word in words[1:] if word[0].isupper())
    return sum(word in common and word not in lists.TITLES for word in capitals) >= _HEADLINE_WORDS


def _runs(sentence: SentenceTokens, folded: list[str], capitals: list[bool]) -> Iterator[list[int]]:
    run: list[int] = []
    for n in range(sentence.first, sentence.last):
        word, previous = folded[n], folded[run[-1]] if run else ""
        leads_on = n + 1 < sentence.last and (capitals[n + 1] or folded[n + 1] in lists.PARTICLES)
        office = previous in lists.TITLES or previous in lists.BODIES
        of = word == "of" and office and (leads_on or folded[n + 1 : n + 2] == ["the"])
        if capitals[n] or of or (word in lists.PARTICLES and leads_on):
            run.append(n)
        elif (word == "." and (office or previous == "st")) or (word, previous) == ("the", "of"):
            continue
        elif run:
            yield run
            run = []
    if run:
        yield run


def _apposition(folded: list[str], name: Name, sentence: SentenceTokens) -> tuple[str, ...]:
    """The words that describe a name: "Ann Voss, the port's engineer,"."""
    after = folded[name.last : min(sentence.last, name.last + _APPOSITION)]
    if (
        len(after) < 3
        or after[0] != ","
        or not (after[1] in ("a", "an", "the") or "'s" in after[:4])
    ):
        return ()
    rest = after[1:]
    return tuple(rest[: rest.index(",")] if "," in rest else rest)
