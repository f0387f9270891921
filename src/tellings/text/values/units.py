"""What a number measures or counts, from the words after it."""

import re

# Each measure's spellings, with their size in one base unit.
_UNITS: dict[str, dict[str, float]] = {
    "length": {
        r"millimet(?:re|er)s?|mm": 0.001,
        r"centimet(?:re|er)s?|cm": 0.01,
        r"met(?:re|er)s?": 1,
        r"kilomet(?:re|er)s?|km": 1000,
        r"inch(?:es)?": 0.0254,
        r"feet|foot|ft": 0.3048,
        r"yards?": 0.9144,
        r"miles?(?! (?:per|an) hour)": 1609.3,
        r"nautical miles?": 1852,
    },
    "speed": {r"mph|miles (?:per|an) hour": 1.6093, r"km/h|kph": 1, r"knots": 1.852},
    "mass": {r"grams?|g": 0.001, r"kilo(?:gram)?s?|kg": 1, r"tonnes?|tons?": 1000, r"lbs?": 0.4536},
    "volume": {r"lit(?:re|er)s?": 1, r"gallons?": 3.785, r"barrels?": 159},
    "area": {r"hectares?": 1, r"acres?": 0.4047},
    "duration": {
        r"seconds?": 1 / 60,
        r"minutes?": 1,
        r"hours?": 60,
        r"days?|nights?": 1440,
        r"weeks?": 10_080,
        r"months?": 43_830,
        r"years?": 525_960,
        r"decades?": 5_259_600,
    },
    "percent": {r"%|per ?cent(?:age points?)?": 1},
    "degrees": {r"degrees|°[CF]?|[CF]": 1},
    "$": {r"dollars?": 1},
    "£": {r"pounds?": 1},
    "€": {r"euros?": 1},
}
_SIZES = [(measure, size) for measure, units in _UNITS.items() for size in units.values()]
_UNIT = re.compile(
    "[ -]?(?:"
    + "|".join(f"({spelling})" for units in _UNITS.values() for spelling in units)
    + r")(?![\w/])"
)
_NOUNS = re.compile(r"(?:[ -](?:of (?:the|its|his|her|their) )?[^\W\d]+){1,3}")
_ENDS_NOUN = re.compile(
    r"an?|the|and|or|but|of|to|in|on|at|by|for|from|with|as|that|who|which|when|after|before|since"
    r"|is|are|was|were|ha[sd]|have|will|would|had"
)
_PEOPLE = re.compile(
    r"people|persons?|passengers?|residents?|voters?|protesters?|demonstrators?|marchers?"
    r"|victims?|patients?|civilians?|workers?|staff|employees?"
)


def measure_of(following: str) -> tuple[str, float, int]:
    """The measure that a number's following words name, the unit's size and their length."""
    found = _UNIT.match(following)
    if found is None or found.lastindex is None:
        return "count", 1.0, 0
    return *_SIZES[found.lastindex - 1], found.end()


def things_in(following: str) -> frozenset[str]:
    """Rough stems of the noun phrase that a count is of. Empty where it names none."""
    found = _NOUNS.match(following)
    words = re.sub(r"^ of \w+", "", found[0].lower() if found else "").replace("-", " ").split()
    things = set()
    for word in words:
        if _ENDS_NOUN.fullmatch(word):
            break
        things.add("people" if _PEOPLE.fullmatch(word) else word.removesuffix("s")[:5])
    return frozenset(things)
