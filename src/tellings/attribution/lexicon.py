"""What words stand for, as learned from news: given names, places and bodies, kinds of people."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tellings.attribution.words import BODIES, GROUPS, RELATIONS, TITLES

SHIPPED = Path(__file__).parent.parent / "weights" / "attribution-words.json"


class Lexicon(NamedTuple):
    """All in lower case."""

    given: frozenset[str]
    male: frozenset[str]
    female: frozenset[str]
    famous: frozenset[str]  # "given-surname", where that is nearly always who the surname is
    things: frozenset[str]  # capitalised, but seldom a person: Iran, Shiite, Facebook
    people: frozenset[str]  # nouns, without a closing s


@cache
def lexicon() -> Lexicon:
    lists = json.loads(SHIPPED.read_bytes())
    return Lexicon(**{name: frozenset(words.split()) for name, words in lists.items()})


def is_person(noun: str) -> bool:
    """Whether a noun, singular or plural, stands for people."""
    lists = TITLES, RELATIONS, lexicon().people
    return any(word in known for word in (noun, noun.removesuffix("s")) for known in lists)


def is_group(noun: str) -> bool:
    singular = noun.removesuffix("s").removesuffix("ie") + "y" * noun.endswith("ies")
    return any(word in BODIES or word in GROUPS for word in (noun, singular))
