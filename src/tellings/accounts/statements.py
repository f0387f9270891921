"""A sentence made ready for comparing: its assertion, its values and its telling words."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tellings.text.speech import assertion, is_negated
from tellings.text.values.amounts import find_amounts
from tellings.text.values.ranges import Value, without_values
from tellings.text.values.times import find_times

_WORD = re.compile(r"[^\W\d_]{2,}")
_ENDING = re.compile(r"(?<=\w{3})(?:ie[sd]|ing|ed|es|e|s|y)$")
_FUNCTION_WORDS = frozenset(
    """
    an the and or but of to in on at by for from with as into onto that this these those it its he
    she they his her their them him is are was were be been being has have had do does did said
    says say who whom which when where what while would could should will can may might must than
    then there so if about after before until over under up out off not no any all some only just
    also more most very we you my our me us one how why mr mrs ms dr never none
    """.split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class Statement:
    """`text` is the sentence less its attribution, and `stems` are of its other words, in order."""

    sentence: str
    text: str
    values: tuple[Value, ...]
    stems: tuple[str, ...]
    negated: bool
    date: str | None


@lru_cache(maxsize=4096)
def read_statement(sentence: str, date: str | None = None) -> Statement:
    text = assertion(sentence)
    times = list(find_times(text))
    amounts = [
        amount
        for amount in find_amounts(text)
        if not any(amount.start < time.end and time.start < amount.end for time in times)
    ]
    values = tuple(sorted(times + amounts, key=lambda value: value.start))
    stems = tuple(map(stem, content_words(without_values(text, values))))
    return Statement(sentence, text, values, stems, is_negated(text), date and date[:10])


def content_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if word.lower() not in _FUNCTION_WORDS]


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    return _ENDING.sub("", word.lower())[:7]
