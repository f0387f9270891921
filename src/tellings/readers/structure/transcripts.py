"""Speaker labels in debates and interviews, such as `Ms SMITH (Labour):`."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tellings.readers.metadata import KNOWN_FIELDS
from tellings.text.language import word_set

_LABEL = re.compile(
    r"(?:\[?\d\d?:\d\d(?::\d\d)?\]? )?"
    r"(?P<name>[^\W\d_][\w.'’\- ]{0,60}+)(?P<notes>(?:[(\[][^()\[\]\n]{1,80}[)\]] ?){0,3})"
    r":(?:[^\S\n]++|$)"
)
# American official records close the label with a full stop.
_RECORD_LABEL = re.compile(
    r"(?P<name>The (?:Vice )?President|The (?:SPEAKER|PRESIDING OFFICER|CHAIR(?:MAN)?)"
    r"(?: pro tempore)?|Audience [Mm]embers?|M(?:r|rs|s)\. [A-Z][a-z]{0,2}[A-Z'-]{2,30}"
    r"(?: of(?: [A-Z][a-z]+){1,2})?|(?:Representative|Senator)(?: [A-Z](?:\.|[\w'-]{1,20})){2,4}+)"
    r"\. +(?=\S)"
)
_NOTE = re.compile(r"[(\[]([^()\[\]]+)[)\]]")
_HONORIFIC = re.compile(
    r"(?:mr|mrs|ms|miss|mx|dr|prof|sir|dame|lord|lady|baroness|hon|senator|sen|rep|councillor"
    r"|cllr|judge|de heer|mevrouw|herr|frau|m|mme|sr|sra|el señor|la señora)\.? ",
    re.IGNORECASE,
)
_PARTICLES = word_set("de den der van von het ter ten la le du di da del bin al of the for")
_CHAIRS = frozenset(
    {
        "de voorzitter",
        "le président",
        "la présidente",
        "m. le président",
        "the president",
        "the speaker",
        "the chair",
    }
)
# Words that label a line without being anyone's name.
_NOT_NAMES = (KNOWN_FIELDS - {"speaker", "spreker"}) | word_set(
    "note notes nb ps update updated correction editor's related read more see also watch video "
    "photo image caption credit subject from to cc re sent warning important breaking example "
    "summary abstract background conclusion step tip fact claim verdict rating exclusive poll "
    "opinion analysis location time tags keywords present agenda action item section chapter "
    "article table figure part resolved whereas first second third fourth fifth"
)
_PLACE = re.compile(r"\b[Ii]n ([A-Z][\w-]*+(?: [A-Z][\w-]*+){0,2}+)(?!['’])")
_ASIDE = re.compile(r"\d|^(?:continu|translat|interrupt|laugh|through|via|on |in |off|voice)", re.I)


class Turn(NamedTuple):
    """Someone starts speaking, `length` characters into a line."""

    length: int
    speaker: str
    party: str | None


def starts_turn(line: str) -> bool:
    return _turn(line) is not None


def find_turns(lines: Sequence[str]) -> dict[int, Turn]:
    """The turns of a transcript by line, or nothing if the lines are not a transcript.

    A speaker keeps the party that was last given with the name.
    """
    turns = {n: turn for n, line in enumerate(lines) if (turn := _turn(line))}
    if not turns or not _is_transcript(turns, lines):
        return {}
    spellings: dict[str, str] = {}
    parties: dict[str, str | None] = {}
    for n, turn in turns.items():
        key = turn.speaker.casefold()
        parties[key] = turn.party or parties.get(key)
        turns[n] = Turn(turn.length, spellings.setdefault(key, turn.speaker), parties[key])
    return turns


def _is_transcript(turns: dict[int, Turn], lines: Sequence[str]) -> bool:
    """Articles also have lines such as "THE ECONOMY: ...", and a wrong speaker is a misquote."""
    if any(turn.party and _HONORIFIC.match(turn.speaker) for turn in turns.values()):
        return True
    if min(turns) > max(5, len(lines) // 3) and len(turns) < 10:
        return False
    counts = Counter(turn.speaker.casefold() for turn in turns.values())
    titled = {name for name in counts if _HONORIFIC.match(name) or name in _CHAIRS}
    titled |= {turn.speaker.casefold() for turn in turns.values() if turn.party}
    # "Mr. President:" on a line of its own is a salutation.
    opens = 0 in turns and turns[0].length < len(lines[0])
    if len(titled) > max(1, len(counts) / 3) or (titled and len(counts) <= 2 and opens):
        return True
    returning = sum(count for count in counts.values() if count > 1)
    if len(counts) > 1 and 2 * returning >= len(turns):
        return bool(titled) or (8 * len(turns) >= len(lines) and not _are_places(counts, lines))
    full_names = all(" " in name and not name.startswith("the ") for name in counts)
    capitals = all(turn.speaker.isupper() for turn in turns.values())
    return len(counts) > 1 and (capitals or full_names) and len(turns) >= 0.7 * len(lines)


def _are_places(counts: Counter[str], lines: Sequence[str]) -> bool:
    """An article that compares two towns labels its paragraphs in turn, and says "in" each."""
    places = {found[1].casefold() for line in lines for found in _PLACE.finditer(line)}
    return 2 * sum(counts[name] for name in places) > counts.total()


def _turn(line: str) -> Turn | None:
    if label := _RECORD_LABEL.match(line):
        return Turn(label.end(), label["name"], None)
    label = _LABEL.match(line) if ":" in line[:330] else None
    if not label:
        return None
    words = label["name"].split()
    name = " ".join(words)
    honorific = _HONORIFIC.match(name)
    rest = name[honorific.end() :].split() if honorific else words
    if name.lower() not in _CHAIRS:
        if len(rest) > 6 or "AND" in rest or (not honorific and words[0].lower() in _NOT_NAMES):
            return None
        if rest[-1].isdigit() and len(rest[-1]) <= 2 and len(rest) > 1:  # Speaker 2
            rest = rest[:-1]
        if not all(word[0].isupper() or word in _PARTICLES for word in rest):
            return None
        if any(len(word) > 5 and word.endswith(".") for word in rest) or rest[-1] in _PARTICLES:
            return None
    # Hansard gives the seat first and the party last.
    notes = [note.strip() for note in _NOTE.findall(label["notes"]) if not _ASIDE.search(note)]
    if notes and not honorific and _HONORIFIC.match(notes[0]):
        name, notes = notes[0], notes[1:]  # The Minister for Ports (Mr Voss)
    return Turn(label.end(), name, notes[-1] or None if notes else None)
