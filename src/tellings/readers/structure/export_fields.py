"""One article in an export from Nexis, Factiva or ProQuest: its credits, and where its text is."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tellings.readers.written_dates import date_within

WORD_COUNT = re.compile(r"(?:WC[\s|]+)?[\d,.]+ (?:words|Wörter|mots|woorden|palabras|parole)")
_KEPT = {
    **dict.fromkeys(("byline", "author", "by"), "author"),
    **dict.fromkeys(("headline", "title", "hd"), "title"),
    **dict.fromkeys(("publication title", "sn"), "outlet"),
    **dict.fromkeys(("publication date", "pd"), "date"),
}
_FIELD = re.compile(
    r"(?P<name>Byline|Author|Headline|Title|Section|Length|Dateline|Highlight|Edition"
    r"|Load-Date|Language|Journal[- ]Code|Subject|Industry"
    r"|(?:Publication|Document|Pub)[- ](?:Type|title|date|year|info|URL)"
    r"|Geographic|Organization|Person|Company|Ticker|Country|City|State|Graphic|Distribution|Source"
    r"|URL|Abstract|Full text|Publisher|Copyright|Database|Credit|ISSN|Links|Pages|Location|People"
    r"|ProQuest document ID|(?:Place|Country) of publication|Source type|Last updated|Body|Type"
    r"|Rubrik|Länge|Update|Sprache|Publikationstyp|Rubrique|Longueur|Date-Chargement|Langue"
    r")\s?:\s*+",
    re.IGNORECASE,
)
# Factiva's field codes. LP and TD hold the text.
_CODE = re.compile(
    r"(?P<name>SE|CLM|HD|BY|CR|WC|PD|ET|SN|SC|ED|PG|VOL|LA|CY|LP|TD"
    r"|CT|RF|ART|CO|IN|NS|RE|IPC|IPD|PUB|AN)"
    r"(?:[\s|]++|$)"
)
_RIGHTS = re.compile(r"(?i)copyright\b|©|\(c\) |all rights reserved|alle rechte")
_ENDS_BODY = re.compile(
    r"(?i)load-date:|language: \w+$|publication-type:|graphic(?::|$)|classification$"
)
_TIME = re.compile(r"\d\d?:\d\d.{0,8}")


class Article(NamedTuple):
    """The text is given as the numbers of lines, each with the length of any label before it."""

    fields: dict[str, str]
    body: list[tuple[int, int]]


def is_field(line: str) -> bool:
    found = _FIELD.match(line)
    return bool(found) and line[0].isupper()


def read_article(lines: Sequence[str]) -> Article | None:
    count = next((n for n, line in enumerate(lines) if WORD_COUNT.fullmatch(line)), None)
    if (
        count is not None
        and any(map(_CODE.match, lines[max(0, count - 1) : count + 1]))
        and "PD" in (x[:2] for x in lines)
    ):
        return _coded(lines, _CODE, ("lp", "td"))
    if any(line.startswith("Full text:") for line in lines):
        return _coded(lines, _FIELD, ("full text",))
    if count is not None and count + 2 < len(lines) and _date(lines[count + 1]):
        return _factiva(lines, count)
    return _nexis(lines)


def _date(line: str) -> str | None:
    return date_within(line) if len(line) < 90 and not is_field(line) else None


def _coded(lines: Sequence[str], label: re.Pattern[str], text_in: tuple[str, ...]) -> Article:
    """Every field has a label, and runs on to the next."""
    fields, body, name = dict[str, str](), list[tuple[int, int]](), "title"
    for n, line in enumerate(lines):
        found = label.match(line)
        # A paragraph may begin "IN the end" or "CO 2".
        if (
            found
            and name in text_in
            and found["name"].lower() not in text_in
            and line.endswith((".", "”", '"'))
        ):
            found = None
        name, skip = (found["name"].lower(), found.end()) if found else (name, 0)
        if name in text_in and skip < len(line):
            body.append((n, skip))
        elif name in _KEPT and skip < len(line) and (found or not fields.get(_KEPT[name])):
            fields[_KEPT[name]] = line[skip:]
        elif name in _KEPT and found:
            fields[_KEPT[name]] = ""
    return Article(fields, body)


def _factiva(lines: Sequence[str], count: int) -> Article:
    """Section, headline, byline, word count, date, time, outlet, codes, copyright, text."""
    above, fields = list(lines[:count]), {"date": lines[count + 1]}
    if len(above) > 1 and _is_byline(above[-1], above[-2]):
        fields["author"] = above.pop()
    outlet = count + 2 + bool(_TIME.fullmatch(lines[count + 2]))
    fields |= {"title": "".join(above[-1:]), "outlet": "".join(lines[outlet : outlet + 1])}
    start = outlet + 1
    for n in range(start, min(len(lines), start + 8)):
        if (
            _RIGHTS.match(lines[n])
            or (len(lines[n]) < 40 and not lines[n].endswith("."))
            or _RIGHTS.search(lines[n][-30:])
        ):
            start = n + 1
            if _RIGHTS.search(lines[n]) and not _RIGHTS.match("".join(lines[start : start + 1])):
                break
        else:
            break
    return Article(fields, [(n, 0) for n in range(start, len(lines))])


def _is_byline(line: str, above: str) -> bool:
    """Below a headline, and not a headline below its section's name."""
    words = line.replace(",", " ").replace(" and ", " ").split()
    names = len(words) <= 8 and all(word[0].isupper() for word in words)
    return (
        line.lower().startswith("by ")
        or (names and len(above.split()) > 2)
        or (names and len(words) == 2)
    )


def _nexis(lines: Sequence[str]) -> Article | None:
    """Nexis Uni has headline, outlet, date, fields, "Body". Before it: outlet, date, headline."""
    marked = next((n for n, line in enumerate(lines) if line == "Body"), None)
    anchor = marked or next((n for n, line in enumerate(lines) if is_field(line)), 0)
    dated = [n for n in range(1, anchor) if _date(lines[n]) and not _RIGHTS.match(lines[n])]
    if not dated:
        return None
    at = dated[-1] if marked else dated[0]
    start = next((n for n in range(at + 1, anchor + 1) if is_field(lines[n])), anchor)
    between = [line for line in lines[at + 1 : start] if not _RIGHTS.match(line)]
    between = [line for line in between if not re.search(r"(?i)\b(?:edition|final)\b", line[-30:])]
    title = lines[at - 2] if at > 1 and (marked or not between) else " ".join(between)
    fields = {"title": title, "outlet": lines[at - 1], "date": lines[at]}
    while start < len(lines) and (is_field(lines[start]) or start <= (marked or 0)):
        if (found := _FIELD.match(lines[start])) and found["name"].lower() in _KEPT:
            fields[_KEPT[found["name"].lower()]] = lines[start][found.end() :]
        elif found and found["name"].lower() == "body" and found.end() < len(lines[start]):
            break
        start += 1
    end = next((n for n in range(start, len(lines)) if _ENDS_BODY.match(lines[n])), len(lines))
    while end > start and (_RIGHTS.match(lines[end - 1]) or _is_capital_field(lines[end - 1])):
        end -= 1
    return Article(fields, [(n, 0) for n in range(start, end)])


def _is_capital_field(line: str) -> bool:
    return is_field(line) and line.partition(":")[0].isupper()
