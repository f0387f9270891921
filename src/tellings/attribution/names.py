"""Proper names, parted from their titles."""

import re
import unicodedata
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tellings.attribution import words as lists
from tellings.attribution.lexicon import is_person, lexicon
from tellings.attribution.tokens import Tokens

ARTICLE = re.compile(r"[ae]l-(?=\w)")
_COMPOUND = re.compile(r"[A-Z]\w{2,}-[a-z]{4,}(?:-\w+)*")  # Oslo-based, but not Ki-moon
_LONGEST_RUN = 14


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
        """1 after "Mr." or for a man's given name, -1 for a woman, and otherwise 0."""
        titled = lists.FEMALE.isdisjoint(self.titles) - lists.MALE.isdisjoint(self.titles)
        return titled or (
            _gender_of(self.parts[0]) if len(self.parts) == 2 and not self.body else 0
        )


class Usage(NamedTuple):
    """How words are used: the `common` ones in English, and the rest in one document."""

    common: Set[str]
    alone: Set[str]  # as a surname is
    firsts: Mapping[str, int]  # each word's first token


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


def name_of(
    text: str, tokens: Tokens, folded: list[str], run: list[int], usage: Usage
) -> Name | None:
    """The name in a run of capitalised tokens, if there is more to it than titles."""
    if folded[run[-1]] == "of":
        run = run[:-1]
    first, last = run[0], run[-1] + 1
    junior = len(run) > 1 and folded[run[-1]] == "jr"
    words = [folded[n] for n in run[: len(run) - junior]]
    known, common, written = lexicon(), usage.common, [tokens.words[n] for n in run]
    adjective = _COMPOUND.fullmatch(written[-1]) and (len(run) == 1 or words[-2] in lists.TITLES)
    if len(run) > _LONGEST_RUN or _is_title(words[-1], lists.ALSO_SURNAMES) or adjective:
        return None
    cut = max((n + 1 for n, word in enumerate(words[:-1]) if _is_title(word)), default=0)
    cut -= cut == len(words) - 1 > 0 and words[cut - 1] in known.given  # Dean Voss
    before = folded[first - 1] if first else ""
    titles = [lists.SHORT_TITLES.get(w, w) for w in (before, *words[:cut]) if w in lists.TITLES]
    inner = max((n + 1 for n, word in enumerate(words) if word in lists.BODIES), default=0)
    given = words[-2] if len(words) > 1 else ""
    if len(words) == cut + 2 and before != "the" and _gender_of(given):
        inner = 0  # Ann Church
    alone = words[-1] in usage.alone
    surname = alone or words[-1] not in common or given in known.given
    if cut and words[cut] == "of":  # Secretary of State, with or without a name after it
        cut = max(cut + 2, inner)
        if cut >= len(words) or (cut == len(words) - 1 and words[-1] in common):
            return None
    elif inner < len(words) - 1 and (cut or (surname and words[inner] != "of")):
        cut = max(cut, inner)
    body = inner > cut or not (titles or surname)
    if not body:
        cut = _past_description(written[: len(words)], words, cut, common)
        says = not lists.SAYING.isdisjoint((before, *folded[last : last + 1]))
        introduced = alone and usage.firsts[written[-1]] == run[-1]
        vouched = says or is_person(before) or (introduced and words[-1] not in known.things)
        body = not titles and _is_thing(words[cut:], common, vouched=vouched)
    if body:
        cut, titles = 0, []
    whole = " ".join(text[tokens.starts[run[cut]] : tokens.end(last - 1)].split()) + "." * junior
    parts = _parts(written[cut : len(words)])
    if not parts or len(whole) < 2 or words[cut] == "of":
        return None
    if before == "younger" and len(parts) == 1:
        whole, junior = f"the younger {whole}", True
    described = tuple(word for word in words[:cut] if word not in lists.TITLES)
    return Name(whole, parts, junior, body, tuple(titles), described, first=first, last=last)


def _gender_of(given: str) -> int:
    return (given in lexicon().male) - (given in lexicon().female)


def _is_title(word: str, unless: Set[str] = frozenset()) -> bool:
    """With "co-host" and "editor-in-chief"."""
    end = word.rpartition("-")[2]
    return (end in lists.TITLES and end not in lists.ALSO_SURNAMES) or (
        word in lists.TITLES and word not in unless
    )


def _past_description(written: list[str], words: list[str], cut: int, common: Set[str]) -> int:
    """Where the name begins in "Peru Ann Voss", "Rescuer Ann Voss" or "Oslo-born Ann Voss"."""
    known = lexicon()
    whole = [n for n in range(cut, len(words)) if len(words[n].replace(".", "")) > 2]
    for n in range(cut, len(words) - 1):
        word, long = words[n], n in whole[:-2]
        shouted = written[n].isupper() and not written[-1].isupper() and n in whole
        country = word in ("u.s", "u.n", "u.k") and words[-1] not in common
        placed = country or _COMPOUND.fullmatch(written[n])
        role = word in known.things or word in known.people
        named_next = role and long and words[n + 1] in known.given and word not in known.given
        plain = word in common and word not in known.given and long
        if shouted or placed or named_next or plain or n in whole[:-3]:
            cut = n + 1
    return cut


def _is_thing(words: list[str], common: Set[str], *, vouched: bool) -> bool:
    """Whether "Shiite Iran" or "Voss Tower" only looks like a person's name.

    It is `vouched` for by the words around it, as "Honor Voss said" is.
    """
    known = lexicon()
    if len(words) < 2 or any(w in known.given or w in lists.PARTICLES for w in words[:-1]):
        return False
    if any(character.isdigit() for character in words[-1]):
        return True
    plain = sum(word in known.things or word in common for word in (words[0], words[-1]))
    return plain > vouched


def _parts(words: Sequence[str]) -> tuple[str, ...]:
    folded = (ARTICLE.sub("", fold(word)) for word in words)
    return tuple(part for word in folded for part in re.split(r"[.-]", word) if part)
