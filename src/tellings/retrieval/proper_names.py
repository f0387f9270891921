"""The proper names in some texts, told from ordinary words by their capitals."""

import re
from collections import Counter
from collections.abc import Sequence

from tellings.text.lexicon import MONTHS, SHORT_MONTHS, WEEKDAYS

_WORD = re.compile(r"""(?P<opening>(?:^|[.!?:\n"“‘]|(?<!\w)')\s*)?(?P<word>[^\W\d_][^\W_]+)""")
_TITLE_STOP = re.compile(r"\b(Mr|Mrs|Ms|Dr|Prof|St|Sen|Rep|Gov|Gen|Rev|Lt|Col|Sgt|Capt)\.")
# Capitalised, but no sign that two texts tell of the same event.
_COMMON = frozenset(
    """
    christmas easter
    mr mrs ms miss dr prof professor sir dame lord lady st sen rep gov gen rev lt col sgt capt
    captain judge justice mayor president minister secretary senator governor chief inspector
    sergeant detective officer deputy sheriff clerk councillor director attorney commissioner
    hospital university college school institute department ministry office agency authority board
    council committee commission association union police court county district city town state
    national federal general street road avenue river lake port bay valley island park centre
    center north south east west new inc ltd co corp company group no the tv
    """.split()  # noqa: SIM905
).union(WEEKDAYS, MONTHS, SHORT_MONTHS)
_MOSTLY = 0.7
_OF_PEOPLES = ("ian", "an", "ese", "ish", "i")
_OF_PLACES = ("", "a", "ia", "e", "o", "y")


def count_names(texts: Sequence[str]) -> Counter[str]:
    """The name words, in lower case, with how often they are used.

    A word is a name where the texts mostly give it a capital in the middle of a sentence.
    """
    capitals, plain = Counter[str](), Counter[str]()
    found = Counter[str]()
    for text in texts:
        for line in _TITLE_STOP.sub(r"\1", text).split("\n"):
            words = _WORD.findall(line)
            headline = sum(word[0].isupper() for _, word in words) > _MOSTLY * len(words)
            for opening, word in words:
                if word[0].isupper():
                    found[word.lower()] += 1
                    capitals[word.lower()] += not (opening or headline or word is words[0][1])
                else:
                    plain[word] += 1
    names = {
        word
        for word, count in capitals.items()
        if count > _MOSTLY * (count + plain[word]) and word not in _COMMON
    }
    return Counter({word: found[word] for word in sorted(names)})


def capitalised(question: str) -> set[str]:
    """The words that a question itself marks as names, in lower case."""
    words = _WORD.findall(_TITLE_STOP.sub(r"\1", question))
    marked = [word for opening, word in words[1:] if word[0].isupper() and not opening]
    if len(words) > 4 and len(marked) == len(words) - 1:
        return set()  # Typed as a headline.
    return {word.lower() for word in marked} - _COMMON


def other_forms(name: str) -> list[str]:
    """What a place's people may be called, or a people's place: "Norvia" for "Norvians"."""
    word = name.lower().removesuffix("s")
    return [
        word.removesuffix(own) + other
        for owns, others in ((_OF_PEOPLES, _OF_PLACES), (_OF_PLACES, _OF_PEOPLES))
        for own in owns
        if word.endswith(own) and len(word) - len(own) >= 4
        for other in others
    ]
