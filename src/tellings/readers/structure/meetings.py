"""Meeting transcripts, which give a name and a time on a line above what was said."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from tellings.readers.structure.labels import CLOCK, UNTIL, Turn, is_name, label_of
from tellings.text.dates import is_date

_NAME = r"(?P<name>[^\s\d\[(:][^\n:\[\]]{0,60}?)"
_TIME = rf"(?P<time>{CLOCK})"
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_NAME}(?P<gap>\s++(?:[-–|•·]\s++)?){_TIME}$",  # Otter, Teams
        rf"{_NAME}(?P<gap>\s{{2,}}+|\t){_TIME}\s++(?=[A-Z].*[.?!])",  # the same, run on
        rf"{_NAME}(?P<gap> )[(\[]{_TIME}[)\]](?:\s++(?=[A-Z])|$)",  # Rev, Trint
        rf"\[{_NAME}(?P<gap>\]\s++){_TIME}$",  # Zoom's captions
        rf"{_TIME}(?P<gap>\s++From\s++){_NAME}(?:\s++[Tt]o\s[^:]{{1,60}})?\s*+:\s*+",  # Zoom's chat
        rf"[(\[]?{_TIME}[)\]]?(?P<gap>\s++(?:[-–|]\s)?){_NAME}$",  # Word, Teams' chat
    )
]
_HAS_TIME = re.compile(r"\d:\d\d")
# A time on a line of its own, above or below the name. The first is from Teams before 2023.
_CUE = re.compile(rf"(?P<cue>\d+:\d\d?:\d\d?)[.,]\d+ --> [\d:.,]+|[(\[]?{_TIME}{UNTIL}[)\]]?")
_NOTE = re.compile(r"\s*\([^()]*\)$")


def opens_timed_turn(line: str) -> bool:
    return bool(_turn(line) or ((label := label_of(line)) and "time" in label.fields))


def is_timed_label(line: str) -> bool:
    return bool(_CUE.fullmatch(line)) or (
        (turn := _turn(line)) is not None and turn.length == len(line)
    )


def stand_together(time: str, name: str) -> bool:
    """Whether two lines are a time and a name."""
    return len(name) < 60 and _CUE.fullmatch(time) is not None and _is_person(name)


def meeting_turns(lines: Sequence[str]) -> dict[int, Turn]:
    """The turns by line, or nothing. An agenda also has times, but nobody in it speaks twice."""
    turns = {n: turn for n, line in enumerate(lines) if (turn := _turn(line))}
    below, above = _on_two_lines(lines, 1), _on_two_lines(lines, -1)
    turns |= above if len(above) > len(below) else below
    spoken = {n: turn for n, turn in turns.items() if turn.fields}
    times = [[int(x) for x in re.findall(r"\d+", turn.fields["time"])] for turn in spoken.values()]
    if len(times) < 2:
        return {}
    said = sum(n + 1 not in turns or turn.length < len(lines[n]) for n, turn in spoken.items())
    rising = sum((len(a), a) <= (len(b), b) for a, b in pairwise(times))
    returns = max(Counter(turn.speaker for turn in spoken.values()).values()) > 1
    from_start = times[0][0] == 0 or len(times[0]) == 3
    is_meeting = 2 * said > len(times) and 2 * rising >= len(times) - 1 and (returns or from_start)
    return turns if is_meeting else {}


def _on_two_lines(lines: Sequence[str], step: int) -> dict[int, Turn]:
    """The turns whose name lies `step` lines below their time."""
    turns = {}
    for n, line in enumerate(lines):
        cue = _CUE.fullmatch(line) if 0 <= n + step < len(lines) else None
        if cue and stand_together(line, name := lines[n + step]):
            time = cue["time"] or ":".join(part.zfill(2) for part in cue["cue"].split(":"))
            first, last = sorted((n, n + step))
            turns[first] = Turn(len(lines[first]), {}, passing=True)
            turns[last] = Turn(len(lines[last]), {"speaker": _NOTE.sub("", name), "time": time})
    return turns


def _turn(line: str) -> Turn | None:
    if not _HAS_TIME.search(line, 0, 100):
        return None
    for form in _FORMS:
        if found := form.match(line):
            name = " ".join(_NOTE.sub("", found["name"]).split())
            if is_date(name):
                return None
            # Only the program's spacing shows that "nora's iPhone" is a name.
            set_off = found["gap"] != " " and 0 < len(name.split()) <= 4 and name[-1].isalnum()
            if _is_person(name) or (set_off and found["gap"].strip() not in ("-", "–", "|")):
                return Turn(found.end(), {"speaker": name, "time": found["time"]})
    return None


def _is_person(name: str) -> bool:
    return is_name(_NOTE.sub("", name).replace(",", "")) and not name.endswith((".", "?", "!", ","))
