"""English's closed sets of words: the calendar, numbers and negations. All are lower case."""

import re

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# As news style shortens them. The other months are written out.
SHORT_MONTHS = ("jan", "feb", "aug", "sept", "oct", "nov", "dec")

# Each stands at the place of its value.
SMALL_NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
NUMBERS = {word: value for value, word in enumerate(SMALL_NUMBERS)}
NUMBERS |= {word: 10 * tens for tens, word in enumerate(TENS, 2)}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
SCALES |= {"trillion": 1e12}
DENOMINATORS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_NUMBER = re.compile(rf"\d.*|{'|'.join(NUMBERS)}|(?:{'|'.join(SCALES)})s?|half|twice")

# The ending "n't" negates too.
NEGATIONS = frozenset(
    ("no", "not", "never", "none", "nobody", "nothing", "neither", "nor", "without", "cannot")
)
_NEGATION = re.compile(rf"\b(?!no\. ?\d)(?:{'|'.join(sorted(NEGATIONS))}|refused)\b|n['’]t\b", re.I)


def is_number(word: str) -> bool:
    return _NUMBER.fullmatch(word) is not None


def is_negated(text: str) -> bool:
    return _NEGATION.search(text) is not None
