"""The lines above an article: its headline, its "Outlet, date" line and its byline."""

import re
from collections.abc import Sequence

from tellings.readers.metadata import KNOWN_FIELDS, field_name
from tellings.readers.structure.meetings import is_timed_label, opens_timed_turn
from tellings.readers.structure.transcripts import starts_turn
from tellings.text.dates import is_date
from tellings.text.language import word_set
from tellings.text.sentences import split_sentences

TOP_LINES = 8
_LONGEST = 200
_SEPARATOR = re.compile(r", ?|\s[-–—|·•/]\s|\s?[—|;]\s?|\s\(|\t")
_BYLINE = re.compile(r"(?:By|BY|Door|Von|Par|Por):? (?P<rest>[A-ZÀ-Þ].*)")
_FIELD = re.compile(r"(?P<name>[^\W\d][\w ]{1,20}?) ?:\s+(?P<value>\S.*)")
_PUBLISHED = re.compile(
    r"\b(?:first |last |originally )?"
    r"(?:published|posted|(?P<updated>updated|modified))(?: on| at)?:? ",
    re.IGNORECASE,
)
_TIME_FIRST = re.compile(r"\d\d?:\d\d(?: ?[AaPp]\.?[Mm]\.?)?(?: [A-Z]{2,4})?,? ")
_SMALL_WORDS = word_set("and of the for on & de het van der die le la el du des en und")
_ALSO_LABELS = word_set("speaker spreker source author")
_UNFINISHED = (".", ",", ";", ":", '."', ".”", ".'", ".’", ".)", "…", "。", "—")
_NAVIGATION = re.compile(r"(?:Jump|Skip) to ?(?:[A-Z].{0,80}\||main|content|navigation)")
_SALUTATION = re.compile(r"(?:Dear|Mr\.?|Madam|Mrs\.?) (?:[^,]+, ){2}|Dear ")
_RULE = re.compile(r"[-=_*~ ]{3,}")


def read_top(lines: Sequence[str], *, headed: bool, guess: bool) -> tuple[int, dict[str, str]]:
    """How many of a document's first paragraphs are metadata, and the fields that they give.

    `headed` says that the format marks the first as a heading. Without `guess`, a line is a
    headline only above a credit line. The last line is always left as text.
    """
    fields: dict[str, str] = {}
    taken = 0
    for n, line in enumerate(lines[: min(TOP_LINES, len(lines) - 1)]):
        found = {"title": line} if headed and n == 0 else credit_line(line)
        if n == 0 and found and "date" in found and _plain_words(found.get("outlet", "")):
            found = {"title": line, "date": found["date"]}  # Minutes of the meeting, 2 May 2031
        if found is None and (is_rule(line) or _NAVIGATION.match(line)):
            found = {}
        if found is None and "title" not in fields:
            credited = credit_line(lines[n + 1]) is not None and n + 2 < len(lines)
            is_title = (guess or credited) and _is_headline(line, lines[n + 1], credited)
            found = {"title": line} if is_title else None
        if found is None or any(fields.get(name, found[name]) != found[name] for name in found):
            break
        fields.update(found)
        taken = n + 1
    return taken, fields


def is_rule(line: str) -> bool:
    return _RULE.fullmatch(line) is not None


def credit_line(line: str) -> dict[str, str] | None:
    """The fields of a line such as "Coastal Wire, 14 March 2031", "By Ann Lee" or "Date: ..."."""
    line = " ".join(line.split()) if len(line) <= _LONGEST else ""
    if "ed" in line.lower() and (label := _PUBLISHED.search(line)):
        before, rest = line[: label.start()].rstrip(" ,;.|·•/(–—-"), line[label.end() :].rstrip(")")
        first = credit_line(before) if before else {}
        second = credit_line(rest) if first is not None else None
        if first is not None and second is not None:
            if label["updated"] and "date" in second:
                second["updated"] = second.pop("date")
            return first | second
        if first and "date" in first and not rest.endswith(".") and len(rest) < 40:
            return first  # Updated 2 hours ago
    if is_date(line):
        return {"date": line}
    if (timed := _TIME_FIRST.match(line)) and is_date(line[timed.end() :]):
        return {"date": line[timed.end() :]}
    if (field := _FIELD.fullmatch(line)) and field_name(field["name"]) in KNOWN_FIELDS | {"url"}:
        name, value = field_name(field["name"]), field["value"]
        # "Speaker: Order, please." is something said.
        said = name in _ALSO_LABELS and value.endswith((".", "?", "!")) and _plain_words(value[:-1])
        return None if said else {name: value}
    names, fields = line, {}
    for cut in _SEPARATOR.finditer(line):
        before, after = line[: cut.start()], line[cut.end() :].removesuffix(")")
        if is_date(after) or (is_date(before) and not any(map(str.isdigit, after))):
            names, fields["date"] = (before, after) if is_date(after) else (after, before)
            break
    if byline := _BYLINE.fullmatch(names):
        author, *outlet = _SEPARATOR.split(byline["rest"], maxsplit=1)
        if (
            not all(map(_is_name, [author, *outlet]))
            or is_date(author)
            or author.endswith((".", ":"))
        ):
            return None
        return {**fields, "author": author, **({"outlet": outlet[0]} if outlet else {})}
    sentence = line.endswith(".") and _plain_words(names)
    return {**fields, "outlet": names} if fields and _is_name(names) and not sentence else None


def _plain_words(text: str) -> int:
    return sum(w.islower() and w.isalpha() and w not in _SMALL_WORDS for w in text.split())


def _is_name(text: str) -> bool:
    words = len(text.split())
    return 0 < words <= 9 and _plain_words(text) <= min(1, words - 1)


def _is_headline(line: str, following: str, credited: bool) -> bool:
    if len(line) > _LONGEST or not any(map(str.isalpha, line)):
        return False
    if opens_timed_turn(line) and not is_timed_label(line):
        return False
    if credited:
        return True
    if line.endswith(_UNFINISHED) and not re.search(r"\b(?:[A-Z]\.){2,}$", line):
        return False
    if starts_turn(line) and (starts_turn(following) or line.endswith(("?", "!"))):
        return False
    if (
        line.startswith(("- ", "* ", "• ", "["))
        or _SALUTATION.match(line)
        or following[0].islower()
    ):
        return False
    # A list of short unpunctuated lines has no headline.
    prose = len(following) > len(line) or following.endswith(_UNFINISHED) or is_rule(following)
    return prose and len(line.split()) <= 20 and len(split_sentences(line)) <= 2
