"""Clock times, dates, weekdays and years in an English sentence."""

import re
from collections.abc import Iterator

from tellings.text.lexicon import MONTHS, SMALL_NUMBERS, WEEKDAYS
from tellings.text.values.ranges import Value

_HOURS = (SMALL_NUMBERS[12], *SMALL_NUMBERS[1:12])
_MINUTES = {"five": 5, "ten": 10, "quarter": 15, "twenty": 20, "twenty-five": 25, "half": 30}
_MONTHS = [month[:3].title() for month in MONTHS]
_DAYS = [day.removesuffix("day").title() for day in WEEKDAYS]
_HOUR = rf"(?:{'|'.join(_HOURS)}|\d\d?)"
_PART = (
    r"(?: ?(?:[ap]\.m\.|[ap]\.?m\b)| (?:in the|that|this) (?:morning|afternoon|evening)| at night)"
)
_CLOCK = re.compile(
    rf"""\b(?P<hedge>(?:about|around|roughly|(?:just|shortly)\ (?:before|after))\ )?(?:
        (?:a\ )?(?P<offset>{"|".join(_MINUTES)})\ (?:minutes\ )?
            (?P<way>past|(?<=quarter\ )to|(?<=minutes\ )to)\ (?P<base>{_HOUR})\b
      | (?P<hour>[012]?\d)(?::|\.(?=\d\d\ ?[ap]\.?m))(?P<minute>[0-5]\d)(?!\d)
      | (?P<whole>{_HOUR})(?:\ o['’]clock|(?={_PART.replace(" ", "[ ]")}))
      | (?P<named>noon|midday|midnight)\b
    )(?P<part>{_PART.replace(" ", "[ ]")})?""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_MONTH = rf"(?:{'|'.join(MONTHS).title()}|(?:Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\b\.?)"
_DATE = re.compile(
    rf"\b(?:(?P<before>[0-3]?\d)(?:st|nd|rd|th)? (?:of )?(?P<month>{_MONTH})"
    rf"|(?P<first>{_MONTH}) (?P<after>[0-3]?\d)(?:st|nd|rd|th)?(?![\d:]|,\d)"
    rf"|(?:(?<=[iI]n )|(?<=last )|(?<=until ))(?P<alone>{_MONTH}))(?!\w)"
)
_WEEKDAY = re.compile(rf"\b({'|'.join(_DAYS)})day\b")
_YEAR = re.compile(
    r"(?:\b(?:[iI]n|since|until|of|from|by|[Tt]he|a|his|her|\w+(?:ber|ary|ril|rch|une|uly|ust)|May)|\d,)"
    r" ((?:1[6-9]|20)\d\d)s?\b(?![,.]\d)"
)
_HEDGE = 30  # minutes


def find_times(text: str) -> Iterator[Value]:
    for found in _CLOCK.finditer(text):
        yield _clock(found)
    for found in _DATE.finditer(text):
        month = 31 * _MONTHS.index((found["month"] or found["first"] or found["alone"])[:3])
        day = int(found["before"] or found["after"] or 0)
        yield Value("date", month + (day or 1), month + (day or 31), month + day, *found.span())
    for found in _WEEKDAY.finditer(text):
        day = _DAYS.index(found[1])
        night = text[found.end() :].startswith((" night", " evening"))  # may run past midnight
        yield Value("weekday", day, day + night, day, *found.span())
    for found in _YEAR.finditer(text):
        year = int(found[1])
        yield Value("year", year, year + 9 * found[0].endswith("s"), year, *found.span(1))


def _clock(found: re.Match[str]) -> Value:
    part = (found["part"] or "").lower()
    if found["named"]:
        minutes, known = (0 if found["named"].lower() == "midnight" else 720), True
    else:
        word = (found["base"] or found["hour"] or found["whole"]).lower()
        hour = int(word) if word.isdigit() else _HOURS.index(word) or 12
        known = bool(part) or hour > 12 or word.startswith("0")
        if part:
            late = not ("morning" in part or part.lstrip().startswith(("a.", "am")))
            hour = hour % 12 + 12 * (late and not ("night" in part and hour % 12 < 5))
        offset = _MINUTES[found["offset"].lower()] if found["offset"] else int(found["minute"] or 0)
        minutes = 60 * hour + (-offset if (found["way"] or "").lower() == "to" else offset)
    slack = _HEDGE if found["hedge"] else 0
    things = frozenset({"clock"} if known else {"clock", "either"})
    return Value("clock", minutes - slack, minutes + slack, minutes, *found.span(), things)
