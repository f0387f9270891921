"""Proper names in a text, parted from their titles."""

import re
import unicodedata
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache

from tellings.attribution import words as lists
from tellings.attribution.tokens import OPENS, Sentence, Tokens

_PARTY = re.compile(r"[DRI]-")  # D-Calif.
_ARTICLE = re.compile(r"[ae]l-(?=\w)")
_LONGEST_RUN = 14
_APPOSITION = 10


@dataclass(slots=True, eq=False)
class Name:
    """`first:last` are its tokens with any titles. `parts` are the folded words of the name."""

    written: str
    parts: tuple[str, ...]
    junior: bool = False
    body: bool = False
    titles: tuple[str, ...] = ()
    described: tuple[str, ...] = ()  # other words said of it, before it or in an apposition
    sentence: int = 0
    first: int = 0
    last: int = 0

    @property
    def gender(self) -> int:
        """1 after "Mr.", -1 after "Mrs.", and otherwise 0."""
        return lists.FEMALE.isdisjoint(self.titles) - lists.MALE.isdisjoint(self.titles)


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    """A word without case, accents or a closing full stop."""
    letters = unicodedata.normalize("NFKD", word.replace("’", "'").casefold())
    return "".join(c for c in letters if not unicodedata.combining(c)).rstrip(".") or word


def typed_name(text: str) -> Name:
    """A name that stands alone, as a transcript's label or a user's question does."""
    surname, comma, given = text.partition(",")
    if comma and " " not in surname.strip() and "," not in given and fold(given.strip()) != "jr":
        text = f"{given} {surname}"
    words = re.findall(r"[^\s,.\"“”()]+(?:\.(?=\s|$))?", text)
    folded = [fold(word) for word in words]
    junior = len(words) > 1 and folded[-1] == "jr"
    folded = folded[: len(folded) - junior]
    cut = 0
    if not lists.BODIES.intersection(folded[-1:]) and "of" not in folded:
        cut = max((n + 1 for n, word in enumerate(folded[:-1]) if word in lists.TITLES), default=0)
    titles = tuple(lists.SHORT_TITLES.get(w, w) for w in folded[:cut] if w in lists.TITLES)
    parts = _parts(words[cut + (folded[cut : cut + 1] == ["the"]) : len(folded)])
    body = "of" in parts or bool(lists.BODIES.intersection(parts[-1:]))
    return Name(" ".join(text.split()), parts, junior, body, titles)


def find_names(text: str, tokens: Tokens, folded: list[str], common: Set[str]) -> list[Name]:
    """`common` holds the words that are usually written in lower case."""
    words = tokens.words
    opening = {sentence.first for sentence in tokens.sentences}
    opening |= {n + 1 for n, word in enumerate(words) if tokens.quoting[n] == OPENS or word == ":"}
    within = {word for n, word in enumerate(words) if word[0].isupper() and n not in opening}
    firsts = {word: n for n, word in reversed(list(enumerate(words)))}

    def capital(n: int) -> bool:
        word = words[n]
        if not (word[0].isupper() or (_ARTICLE.match(word) and word[3].isupper())):
            return False
        if folded[n] in lists.NEVER_NAMES and not word.endswith("."):
            return False
        if n in opening and folded[n] in common and word not in within:
            # "Mark Voss" and "Senator Voss", but not "Yesterday Voss", where Voss is known.
            following = words[n + 1 : n + 2]
            leads = following and following[0][0].isupper() and firsts[following[0]] == n + 1
            return folded[n] in lists.TITLES or bool(leads)
        return not _PARTY.match(word)

    capitals = [not word.islower() and capital(n) for n, word in enumerate(words)]
    runs = [
        (number, run)
        for number, sentence in enumerate(tokens.sentences)
        for run in _runs(sentence, folded, capitals)
        if len(run) < sentence.last - sentence.first  # a whole line is a heading or an advert
    ]
    alone = {folded[run[-1]] for _, run in runs if len(run) == 1}
    names = []
    for number, run in runs:
        if name := _name(text, tokens, folded, run, common, alone):
            name.sentence = number
            name.described += _apposition(folded, name, tokens.sentences[number])
            names.append(name)
    surnames = {name.parts[-1] for name in names if name.titles or len(name.parts) > 1}
    return [
        name
        for name in names
        if len(name.parts) > 1
        or name.parts[0] in surnames
        or name.parts[0] not in common
        or folded[name.first - 1] == "the"  # the Post, but not a capitalised "Witnesses"
    ]


def _runs(sentence: Sentence, folded: list[str], capitals: list[bool]) -> Iterator[list[int]]:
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


def _name(
    text: str, tokens: Tokens, folded: list[str], run: list[int], common: Set[str], alone: Set[str]
) -> Name | None:
    if folded[run[-1]] == "of":
        run = run[:-1]
    first, last = run[0], run[-1] + 1
    junior = len(run) > 1 and folded[run[-1]] == "jr"
    words = [folded[n] for n in run[: len(run) - junior]]
    if len(run) > _LONGEST_RUN or words[-1] in lists.TITLES - lists.ALSO_SURNAMES:
        return None
    cut = max((n + 1 for n, word in enumerate(words[:-1]) if word in lists.TITLES), default=0)
    before = folded[first - 1] if first else ""
    titles = [lists.SHORT_TITLES.get(w, w) for w in (before, *words[:cut]) if w in lists.TITLES]
    inner = max((n + 1 for n, word in enumerate(words) if word in lists.BODIES), default=0)
    surname = words[-1] in alone or words[-1] not in common
    if cut and words[cut] == "of":  # Secretary of State, with or without a name after it
        cut = max(cut + 2, inner)
        if cut >= len(words) or (cut == len(words) - 1 and words[-1] in common):
            return None
    elif inner < len(words) - 1 and (cut or (surname and words[inner] != "of")):
        cut = max(cut, inner)
    body = inner > cut or not (titles or surname)
    if body:
        cut, titles = 0, []
    else:
        whole = [n for n in range(cut, len(words)) if len(words[n].replace(".", "")) > 2]
        for n in whole[:-1]:
            shouted = tokens.words[run[n]].isupper() and not tokens.words[run[-1]].isupper()
            if shouted or (words[n] in common and n in whole[:-2]) or n in whole[:-3]:
                cut = n + 1
    written = text[tokens.starts[run[cut]] : tokens.end(last - 1)] + "." * junior
    parts = _parts([tokens.words[n] for n in run[cut : len(words)]])
    if not parts or len(written) < 2:
        return None
    described = tuple(word for word in words[:cut] if word not in lists.TITLES)
    written = " ".join(written.split())
    return Name(written, parts, junior, body, tuple(titles), described, first=first, last=last)


def _parts(words: Sequence[str]) -> tuple[str, ...]:
    folded = (_ARTICLE.sub("", fold(word)) for word in words)
    return tuple(part for word in folded for part in re.split(r"[.-]", word) if part)


def _apposition(folded: list[str], name: Name, sentence: Sentence) -> tuple[str, ...]:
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
