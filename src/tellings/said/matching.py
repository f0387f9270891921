"""Which speakers fit a name, however it was typed."""

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher

from tellings.attribution import words as lists
from tellings.attribution.identities import Voice, same_person
from tellings.attribution.names import fold, typed_name

_NEAR = 0.75  # one slip in four letters
_SUGGESTIONS = 5


def fitting(name: str, voices: Sequence[Voice]) -> list[Voice]:
    """The voices that fit by the strictest test that any of them passes."""
    wanted, words = typed_name(name), words_of(name)
    if not wanted.parts or not words:
        return []
    full, last = len(wanted.parts) > 1, wanted.parts[-1]

    def exact(voice: Voice) -> bool:
        written = voice.named and any(words_of(alias) == words for alias in voice.aliases)
        return full and (written or any(same_person(wanted, f) for f in voice.forms if f.parts[1:]))

    def by_surname(voice: Voice) -> bool:
        known = _parts(voice)
        junior = voice.key.endswith(" jr") or not wanted.junior
        # A full name may mean one known only by that surname, but not one with another given name.
        return known[-1:] == (last,) and junior and not (len(known) > 1 and (full or voice.body))

    def by_office(voice: Voice) -> bool:
        return not full and last in lists.TITLES and voice.titles[last] > 0

    def by_words(voice: Voice) -> bool:
        return set(words) <= set(words_of(voice.name))

    tests: list[Callable[[Voice], bool]] = [exact, by_surname, by_office, by_words]
    found = next(filter(None, ([v for v in voices if test(v)] for test in tests)), [])
    found = [voice for voice in found if wanted.gender * voice.gender > -0.5]
    offices = set(wanted.titles) - lists.HONORIFICS
    return [voice for voice in found if any(voice.titles[title] for title in offices)] or found


def lacks_given_name(name: str, voice: Voice) -> bool:
    """Whether a full name was asked for, and the documents give only its surname."""
    return len(typed_name(name).parts) > 1 and len(_parts(voice)) == 1


def near_names(name: str, names: Iterable[str]) -> list[str]:
    """Those most like a misspelt name, whole or by any one of their words."""
    typed = " ".join(words_of(name))
    surname = typed.rpartition(" ")[2]

    def likeness(other: str) -> float:
        words = words_of(other)
        whole = SequenceMatcher(None, typed, " ".join(words)).ratio()
        part = max((SequenceMatcher(None, surname, word).ratio() for word in words), default=0)
        return max(whole, part - (0.1 if surname != typed else 0))

    scores = {other: likeness(other) for other in names}
    return sorted((n for n in scores if scores[n] >= _NEAR), key=lambda n: -scores[n])[
        :_SUGGESTIONS
    ]


def words_of(name: str) -> tuple[str, ...]:
    return tuple(word for word in re.findall(r"\w+", fold(name)) if word not in ("the", "a", "an"))


def _parts(voice: Voice) -> tuple[str, ...]:
    if voice.forms:
        return voice.forms[0].parts
    return typed_name(voice.name).parts if voice.named else ()
