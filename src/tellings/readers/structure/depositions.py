"""Depositions and trials, in which Q. and A. stand for the examiner and the witness."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tellings.readers.structure.labels import Turn, label_of

_NAME = r"[A-Z][\w.'’-]*+(?: [A-Z][\w.'’-]*+){0,4}"
_EXAMINER = rf"(?:BY|By) (?P<examiner>(?i:mr|mrs|ms|miss|dr|the|attorney)\.? {_NAME})"
_ASKED = re.compile(
    r"(?P<side>[QA])(?:(?P<mark>\d{0,4}[.:)]\s++|\s[-–—]\s++|[.:](?=[A-Z][a-z' ]))"
    rf"|\s++(?=[A-Z\"“(]|--))(?:\(?{_EXAMINER}(?::|\):?)\s*+)?"
)
_EXAMINATION = re.compile(
    r"(?P<heading>(?:[A-Z]+[ -]){0,3}EXAMINATION(?: \(\w+\))?)?\s*+"
    rf"(?:(?:QUESTIONS |CONTINUED )?{_EXAMINER}(?: \(\w+\))?:?)?"
)
_SWORN = re.compile(
    r"\b(?:duly|previously|first|was|being|been|witness|,) ?(?:sworn|affirmed)\b", re.I
)
_WITNESS = re.compile(
    rf"(?:(?:Whereupon|Thereupon|WHEREUPON|THEREUPON)\W++)?(?P<name>{_NAME}),"
    r"(?:\s*+$|\s++(?:[A-Z.]{2,5}, )?"
    r"(?i:having|being|called|after|was|the witness|a witness|sworn))"
)
_LEAVES = re.compile(r"(?i)\(?(?:the )?witness (?:was |is )?(?:excused|steps down|stood down)")
_LINE_NUMBER = re.compile(r"^[^\S\n]*+(?:\d{1,4}:)?(\d{1,2})(?:[^\S\n]++|$)", re.MULTILINE)
_PAGE = re.compile(r"\s*+(?:Page )?\d{1,5}:?\s*+")
_FIRST_QUESTION = re.compile(
    r"\n[ \t]*+(?:\d{1,4}:)?\d\d?\s++(?:Q[.: ]|THE (?:COURT|WITNESS):|M[RS]\. [A-Z ]+:)"
)
_DOTTED = re.compile(r"(?:\b[QA]\.?|[A-Z]:)·")


def is_dotted(text: str) -> bool:
    """Whether a court reporter's program has written raised dots for the spaces that it keeps."""
    return "· ·" in text and _DOTTED.search(text) is not None


def opens_question_or_answer(line: str) -> bool:
    """A bare "A" is more often the article, unless it is set off."""
    found = _ASKED.match(line)
    return bool(found and (found["mark"] or found["side"] == "Q" or line[1:3].isspace()))


def names_examiner(line: str) -> bool:
    return bool(line) and _EXAMINATION.fullmatch(line) is not None


def questions_and_answers(lines: Sequence[str]) -> dict[int, Turn]:
    """The turns by line. They are named Q and A unless the record says who those are."""
    if not any(line[0] == "Q" and _ASKED.match(line) for line in lines):
        return {}
    turns, names, last = {}, {"Q": "Q", "A": "A"}, ""
    for n, line in enumerate(lines):
        found = _ASKED.match(line)
        if found and (last == "Q" or (opens_question_or_answer(line) and (last or line[0] == "Q"))):
            last = found["side"]
            names["Q"] = found["examiner"] or names["Q"]
            turns[n] = Turn(found.end(), {"speaker": names[last]})
        elif heading := _EXAMINATION.fullmatch(line):
            names["Q"] = heading["examiner"] or "Q"
            turns[n] = Turn(len(line), {})
        elif (label := label_of(line)) and label.speaker.upper() == "THE WITNESS":
            if names["A"] != "A":
                turns[n] = label._replace(fields={"speaker": names["A"]})
        elif not label and (_SWORN.search(line) or _LEAVES.match(line)):
            witness = _WITNESS.match(line) or (_WITNESS.fullmatch(lines[n - 1]) if n else None)
            if witness or "witness" in line.lower() or "testified" in line:
                names["A"] = witness["name"] if witness else "A"
                turns[n] = Turn(0, {})
                if witness and witness.string is not line:
                    turns[n - 1] = Turn(0, {})
    return turns


def without_line_numbers(text: str) -> str:
    """A court reporter's text file, without the numbers of its lines and pages."""
    text = text.replace("·", " ") if is_dotted(text) else text
    if not _FIRST_QUESTION.search("\n" + text[:100_000]):
        return text
    numbers = [int(number) for number in _LINE_NUMBER.findall(text)]
    lines = [line for line in text.split("\n") if line.strip()]
    if sum(after == before + 1 for before, after in pairwise(numbers)) < max(2, len(lines) / 2):
        return text
    kept = []
    for line in lines:
        if not _PAGE.fullmatch(line):
            line = _LINE_NUMBER.sub("", line, count=1).strip()
            opens = opens_question_or_answer(line) or label_of(line) or names_examiner(line)
            kept.append(f"\n{line}" if opens or line.startswith("(") else line)
    return "\n".join(kept).strip()
