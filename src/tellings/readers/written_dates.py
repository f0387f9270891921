"""Dates inside longer lines, and numeric dates whose order their neighbours prove."""

import re

from tellings.core.documents import Metadata
from tellings.text.dates import parse_date

_NUMERIC = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d)(?!\d)")
# As Twitter and C's asctime write it: Fri Mar 14 09:00:00 +0000 2031.
_YEAR_LAST = re.compile(r"\b([A-Z][a-z]{2}) +(\d\d?),? \d\d?:\d\d(?::\d\d)? (?:\S{1,6} )?(\d{4})\b")
_DATE = re.compile(
    r"(?<![\w:])(?=(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)(?!\d)"
    r"|\d\d?(?:st|nd|rd|th|er|\.)?[ -](?:de |of )?[^\W\d]{3,10}\.?,?[ -](?:de )?\d{4}"
    r"|[^\W\d]{3,10}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}))"
)
# What a program writes round a day: its name, a time and a zone.
_ROUND_A_DAY = re.compile(
    r"(?:[\s,·|-]|\d\d?:\d\d(?::\d\d)?|[AaPp]\.?[Mm]\b\.?|at\b|[A-Z]{1,3}[TC]\b|\+?\d{4}\b"
    r"|\([A-Za-z ]+\)|(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*+)*+"
)


def year_last(line: str) -> str | None:
    found = _YEAR_LAST.search(line)
    return " ".join(found.groups()) if found else None


def date_within(line: str) -> str | None:
    """The first day that the line names, as written."""
    line = " ".join(line[:400].split())
    if day := year_last(line):
        return day
    written = (found[1] for found in _DATE.finditer(line))
    return next((one for one in written if _NUMERIC.match(one) or parse_date(one)), None)


def day_alone(written: str) -> str:
    """The day without the weekday, time and zone round it. Anything else stays as it is."""
    day = date_within(written)
    plain = day and (year_last(written) or _ROUND_A_DAY.fullmatch(written.replace(day, "", 1)))
    return day if day and plain else written


class DayOrder:
    """Whether one column or file writes the day or the month first: 25/03/2031 proves it."""

    def __init__(self) -> None:
        self._day_first: set[bool] = set()
        self._firsts, self._lasts = set[str](), set[str]()  # in dates such as 25/03/31

    def see(self, written: str) -> None:
        if not (found := _NUMERIC.match(written)):
            return
        if (int(found[1]) > 12) != (int(found[3]) > 12):
            self._day_first.add(int(found[1]) > 12)
        if len(found[4]) == 2:
            self._firsts.add(found[1])
            self._lasts.add(found[4])

    def read(self, written: str) -> str | None:
        """The day, if the order is proved, and never disproved, and the year is in full."""
        found = _NUMERIC.match(written)
        if not found or len(found[4]) < 4 or len(self._day_first) != 1:
            return None
        day, month = found.group(1, 3) if True in self._day_first else found.group(3, 1)
        return parse_date(f"{found[4]}-{month}-{day}")

    def settled(self, metadata: Metadata, origin: str) -> Metadata:
        """The metadata with its `date_written` read, if the order is known by now."""
        written = day_alone(metadata.get("date_written", ""))
        # A year comes last where the month comes first, or where it changes less than the day.
        last = self._day_first == {False} or len(self._firsts) > len(self._lasts)
        if last and (found := _NUMERIC.match(written)) and len(found[4]) == 2:
            if "40" <= found[4] < "70":  # either century is likely
                return metadata
            written = f"{found[1]}/{found[3]}/{_in_full(found[4])}"
            origin += f", taking {found[4]} for {_in_full(found[4])}"
        if not (date := self.read(written)):
            return metadata
        rest = {name: value for name, value in metadata.items() if name != "date_written"}
        return {**rest, "date": date, "date_origin": origin}

    def stamp(self, written: str, origin: str, language: str, latest: str = "") -> Metadata:
        """The date fields for what a mail or chat program wrote, no later than `latest`.

        Such programs are younger than 1970, and use full stops only with the day first.
        """
        date = None
        if found := _NUMERIC.match(written):
            one, mark, other, year = found.groups()
            year = _in_full(year)
            days = (parse_date(f"{year}-{other}-{one}"), parse_date(f"{year}-{one}-{other}"))
            possible = {day for day in days if day and (len(latest) < 10 or day <= latest)}
            whole = f"{one}/{other}/{year}"
            date = possible.pop() if len(possible) == 1 else self.read(whole)
            date = date or (days[0] if mark == "." else parse_date(whole, language))
        date = date or parse_date(written, language)
        return {"date": date, "date_origin": origin} if date else {"date_written": written}


def _in_full(year: str) -> str:
    return year if len(year) == 4 else ("19" if year >= "70" else "20") + year
