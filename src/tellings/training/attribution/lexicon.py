"""Learning what words stand for from unlabelled news, where house style gives the labels."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from tellings.attribution.lexicon import Lexicon
from tellings.attribution.words import ALSO_SURNAMES, NEVER_NAMES, TITLES

_WORD = re.compile(r"[A-Za-z]+")
_PAIR = re.compile(r" (?=([A-Z][a-z]+) (?:[A-Z]\. )?([A-Z][A-Za-z]+)\b(?!-| [A-Z]))")
_HONOURED = re.compile(r"M(r|rs|s)\. ([A-Z][A-Za-z]+)\b(?! [A-Z])")
_TAGGED = re.compile(r",[\"”]? ([A-Z][A-Za-z]+) (?:said|says|told|added|wrote)\b")
_PRESENTED = re.compile(
    r" (?:said|says|Sen\.|Rep\.|Gov\.|Dr\.|spokesman|spokeswoman) ([A-Z][a-z]+) ([A-Z][a-z]+),"
)
_WITHIN = re.compile(r"[a-z,] ([A-Z][A-Za-z]+)\b")
_PLACED = re.compile(r" (?:in|the) ([A-Z][A-Za-z]+)\b")
_BEFORE_WHO = re.compile(r" ([a-z]{3,}?)s?(?<!ed)(?<!ing)(?<!ly) who ")
# Each is a share of the articles that use a word, set where samples of the words turned wrong.
_GIVEN, _THING, _SURNAME, _PERSON = 0.03, 0.1, 0.25, 0.015
_BEARERS, _ARTICLES = 3, 5  # the fewest from which to judge
_FAMOUS, _FAME = 50, 0.8  # articles, and their share of those that give the surname any given name


def learn_lexicon(texts: Iterable[str]) -> Lexicon:
    """A given name comes before the first use of the surname in "Mr. Voss" or "Voss said",
    or opens a name that is presented as in "said Ann Voss, a pilot".

    A thing follows "in" or "the", and seldom a given name. A kind of person comes before "who".
    """
    used, within, placed, before_who, leads, introduces = (Counter[str]() for _ in range(6))
    pairs = Counter[tuple[str, str]]()
    bearers: dict[str, dict[str, int]] = defaultdict(dict)  # each surname's gender, or 0
    for text in texts:
        used.update(set(_WORD.findall(text)))
        within.update(set(_WITHIN.findall(text)))
        placed.update(set(_PLACED.findall(text)))
        before_who.update(set(_BEFORE_WHO.findall(text)))
        surnames = dict.fromkeys(_TAGGED.findall(text), 0)
        surnames |= {name: 1 if title == "r" else -1 for title, name in _HONOURED.findall(text)}
        firsts = {(m[1], m[2]): m.start(2) for m in reversed(list(_PAIR.finditer(text)))}
        pairs.update(firsts.keys())
        presented = set(_PRESENTED.findall(text))
        for (first, last), at in firsts.items():
            leads[first] += 1
            if (first, last) in presented or (last in surnames and text.find(last) == at):
                introduces[first] += 1
                bearers[first][last] = bearers[first].get(last) or surnames.get(last, 0)
    given = {
        word
        for word, count in introduces.items()
        if count >= _GIVEN * leads[word]
        and word.lower() not in (TITLES - ALSO_SURNAMES) | NEVER_NAMES
        and (len(bearers[word]) >= _BEARERS or used[word.lower()] <= used[word] / 2)
        and (len(bearers[word]) >= _BEARERS or placed[word] < _THING * within[word])
    }
    surnamed = Counter[str]()
    for (first, last), count in pairs.items():
        surnamed[last] += count * (first in given)
    famous = {
        f"{first}-{last}"
        for (first, last), count in pairs.items()
        if first in given and count >= max(_FAMOUS, _FAME * surnamed[last])
    }
    things = {
        word
        for word, count in placed.items()
        if count >= max(_ARTICLES, _THING * within[word])
        and surnamed[word] < _SURNAME * within[word]
    }
    genders = {word: Counter(filter(None, bearers[word].values())) for word in given}
    male, female = (
        {w for w, seen in genders.items() if seen[gender] >= max(2, 0.9 * seen.total())}
        for gender in (1, -1)
    )
    people = {w for w, n in before_who.items() if n >= _PERSON * (used[w] + used[f"{w}s"])}
    found = given, male, female, famous, things - given, people - NEVER_NAMES
    return Lexicon(*(frozenset(map(str.lower, words)) for words in found))


def write_lexicon(learned: Lexicon, path: Path) -> None:
    lists = {name: " ".join(sorted(words)) for name, words in learned._asdict().items()}
    path.write_text(json.dumps(lists, indent=0) + "\n", "utf-8")
