"""Counts, sums and measures in an English sentence, in figures or in words."""

import math
import re
from collections.abc import Iterator

from tellings.text.lexicon import DENOMINATORS, NUMBERS, SCALES
from tellings.text.values.ranges import Value
from tellings.text.values.units import measure_of, things_in

_SUFFIXES = {"k": 1e3, "m": 1e6, "bn": 1e9}
_WORD, _SCALE = "|".join(sorted(NUMBERS, key=len, reverse=True)), "|".join(SCALES)
_HEDGES = {
    "floor": r"at least|more than|over|upwards of|in excess of|no (?:fewer|less) than",
    "ceiling": r"up to|(?:fewer|less) than|under|at most|no more than|as many as|within",
    "rough": r"about|around|roughly|approximately|nearly|almost|some|an estimated|close to",
}
_HEDGE = "|".join(f"(?P<{name}>{words})" for name, words in _HEDGES.items())
_FIGURES = r"\d{1,3}(?:,\d{3}){1,5}(?:\.\d{1,6})?|\d{1,15}(?:\.\d{1,6})?"
_AMOUNT = re.compile(
    rf"(?<![\w.,/:-])(?:(?:{_HEDGE}) )?(?P<currency>(?:US)?[$£€¥])?(?:"
    rf"(?:an?|(?P<parts>one|two|three))[ -](?P<fraction>{'|'.join(DENOMINATORS)})s? of(?: an?\b)?"
    rf"|(?P<half>half an?\b)(?P<halved> (?:{_SCALE}))?"
    rf"|(?P<number>(?:{_FIGURES}|(?:{_WORD})\b|a(?= (?:{_SCALE})\b)|(?<!per )an(?= hour))"
    rf"(?:[ -](?:{_WORD}|{_SCALE})\b|(?<=[dn]) and (?:{_WORD})\b| and a half)*)"
    rf"(?:(?: to |[-–])(?P<upto>{_FIGURES})(?P<scaled> (?:{_SCALE}))?)?)",
    re.IGNORECASE | re.ASCII,
)
_LABEL = re.compile(r"(?:(?P<numbered>\bNo\.|#)|(?<=\w )[A-Z]\w+(?<!day)) ?$")
_AGE = re.compile(r"-years?-old| years? old|,|\.$")
_ROUGH = 0.12


def find_amounts(text: str) -> Iterator[Value]:
    for found in _AMOUNT.finditer(text):
        before, after = text[max(0, found.start() - 20) : found.start()], text[found.end() :]
        number = (found["number"] or "").lower()
        stated = _fraction(found) if not number else _number(number)
        top = _number(found["upto"] + (found["scaled"] or "")) if found["upto"] else stated
        if found["scaled"]:
            stated *= SCALES[found["scaled"].strip().lower()]
        measure, factor, length = measure_of(after)
        if found["currency"]:
            suffix = re.match(r"(?:k|m|bn)\b", after)
            measure, factor = found["currency"][-1], _SUFFIXES[suffix[0]] if suffix else 1.0
            length = suffix.end() if suffix else 0
        elif _AGE.match(after) and (after[0] not in ",." or re.search(r"[A-Z]\w+, $", before)):
            measure, factor, length = "age", 1.0, 0
        elif measure == "count":
            labelled = found[0][0].isdigit() and _is_label(before, after)
            if labelled or number == "one" or re.match(r"\w|[/:]\d", after):
                continue
            if stated < 1 and not number:
                measure, factor = "percent", 100.0
        low, high = _range(found, stated, top, inexact=measure != "count")
        things = things_in(after) if measure == "count" else frozenset()
        scaled = (low * factor, high * factor, stated * factor)
        yield Value(measure, *scaled, found.start(), found.end() + length, things)


def _is_label(before: str, after: str) -> bool:
    """Whether a number is a name, as in "Route 9" and "No. 4", but not "in Paris 40 people"."""
    found = _LABEL.search(before)
    return found is not None and bool(found["numbered"] or not re.match(r" people\b", after))


def _range(found: re.Match[str], low: float, high: float, *, inexact: bool) -> tuple[float, float]:
    if found["floor"]:
        return low, math.inf
    if found["ceiling"]:
        return 0.0, high
    slack = _ROUGH if found["rough"] else 0.015 * inexact
    if low >= 100 and float(f"{low:.2g}") == low:
        slack = max(slack, 0.03)  # A round figure was probably rounded.
    return min(low, high) * (1 - slack), max(low, high) * (1 + slack)


def _fraction(found: re.Match[str]) -> float:
    if found["half"]:
        return 0.5 * SCALES.get((found["halved"] or "").strip().lower(), 1)
    return NUMBERS[(found["parts"] or "one").lower()] / DENOMINATORS[found["fraction"].lower()]


def _number(words: str) -> float:
    total = current = 0.0
    for word in re.split(r"[ -]", words.lower().replace("and a half", "half").replace(",", "")):
        if word in SCALES and SCALES[word] >= 1000:
            total, current = total + (current or 1) * SCALES[word], 0.0
        elif word in SCALES:
            current = (current or 1) * SCALES[word]
        elif word[0].isdigit():
            current += float(word)
        else:
            current += {"half": 0.5, "an": 1}.get(word) or NUMBERS.get(word, 0)
    return total + current
