"""Dates as people write them. One that could be read two ways stays unknown."""

import re
from datetime import date, timedelta
from functools import lru_cache

from tellings.text.lexicon import MONTHS

# Each month's abbreviations, and its names in the other languages.
_MONTH_NAMES = (
    "jan januari januar jänner janvier janv enero ene gennaio janeiro",
    "feb februari februar février févr febrero febbraio fevereiro",
    "mar maart mrt märz mär mars marzo março",
    "apr avril avr abril abr aprile",
    "mei mai mayo maggio maio",
    "jun juni juin junio giugno junho",
    "jul juli juillet juil julio luglio julho",
    "aug augustus août agosto ago",
    "sep sept septembre septiembre settembre setembro",
    "oct oktober okt octobre octubre ottobre outubro",
    "nov novembre noviembre novembro",
    "dec dezember dez décembre déc diciembre dic dicembre dezembro",
)
_MONTHS = {
    name: n + 1 for n, month in enumerate(MONTHS) for name in (month, *_MONTH_NAMES[n].split())
}
_WEEKDAY = (
    r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|\w{2,6}(?:dag|tag)"
    r"|mittwoch|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche"
    r"|lunes|martes|miércoles|jueves|viernes|sábado|domingo)\.?,? "
)
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º|\.)?"
_YEAR = r"(?P<year>[12]\d{3})"
_TIME = (
    r"(?:(?:t|,? (?:at |om |um |à |[-–|] )?)\d\d?[:.h]\d\d(?::\d\d(?:[.,]\d+)?)?"
    r"(?: ?[ap]\.?m\.?)?(?: ?(?:[a-z]{1,4}|[+-]\d\d(?::?\d\d)?|\([a-z]+\))){0,2})?"
)
_FORMS = [
    re.compile(rf"(?:{_WEEKDAY})?{form}{_TIME}\.?")
    for form in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.]{_DAY}",
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)",
        rf"(?:the |le |den )?{_DAY}[ /-](?:of |de )?{_MONTH},?[ /-](?:de )?{_YEAR}",
        rf"{_MONTH} {_DAY}(?:, ?| ){_YEAR}",
        rf"(?P<one>\d\d?)[-/.] ?(?P<other>\d\d?)[-/.] ?{_YEAR}",
        rf"{_MONTH},? (?:de )?{_YEAR}",
        rf"{_YEAR}(?:-(?P<month>\d\d))?",
    )
]
_SHORT_YEAR = re.compile(r"\d\d?[-/.](?:\d\d?|[a-z]{3})[-/.]\d\d")
_LONGEST = 70


@lru_cache(maxsize=4096)
def parse_date(text: str, language: str = "en") -> str | None:
    """ISO 8601 for a text that is wholly a date, a month or a year; otherwise None.

    Outside English the day comes first, so 03/04/2031 is ambiguous only in English.
    """
    found = _match(text)
    if not found:
        return None
    parts = found.groupdict()
    month, day = parts.get("month"), parts.get("day")
    if "one" in parts:
        day, month = parts["one"], parts["other"]
        if int(month) > 12:
            day, month = month, day
        elif int(day) <= 12 and int(day) != int(month) and language == "en":
            return None
    try:
        number = _MONTHS.get(month) or int(month) if month else 1
        whole = date(int(parts["year"]), number, int(day or 1)).isoformat()
    except ValueError:
        return None
    return whole if day else whole[: 7 if month else 4]


def parse_count(text: str) -> str | None:
    """The day of a spreadsheet's serial number (1954 to 2063) or of a Unix time (2001 to 2033)."""
    if serial := re.fullmatch(r"([2-5]\d{4})(?:[.,]\d+)?", text):
        return (date(1899, 12, 30) + timedelta(days=int(serial[1]))).isoformat()
    if unix := re.fullmatch(r"(1\d{9})(?:\d{3}|\.\d+)?", text):
        return (date(1970, 1, 1) + timedelta(seconds=int(unix[1]))).isoformat()
    return None


def is_date(text: str) -> bool:
    """Whether the text is written as a date, even an ambiguous one. A bare year is not."""
    text = text.strip()
    return not text.isdigit() and bool(_match(text) or _SHORT_YEAR.fullmatch(text.lower()))


def _match(text: str) -> re.Match[str] | None:
    if len(text) > _LONGEST:
        return None
    text = " ".join(text.lower().split())
    return next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
