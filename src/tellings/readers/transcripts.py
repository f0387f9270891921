"""Speaker labels in debates and interviews, such as `Ms SMITH (Labour):`."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tellings.readers.metadata import KNOWN_FIELDS

_LABEL = re.compile(
    r"(?:\[?\d\d?:\d\d(?::\d\d)?\]? )?"
    r"(?P<name>[^\W\d_][\w.'’\- ]{0,60}+)(?P<notes>(?:[(\[][^()\[\]\n]{1,80}[)\]] ?){0,3})"
    r":(?:[^\S\n]++|$)"
)
_NOTE = re.compile(r"[(\[]([^()\[\]]+)[)\]]")
_HONORIFIC = re.compile(
    r"(?:mr|mrs|ms|miss|mx|dr|prof|sir|dame|lord|lady|baroness|hon|senator|sen|rep|councillor"
    r"|cllr|judge|de heer|mevrouw|herr|frau|m|mme|sr|sra|el señor|la señora)\.? ",
    re.IGNORECASE,
)
_PARTICLES = frozenset(
    "de den der van von het ter ten la le du di da del bin al of the for".split()
)
_CHAIRS = frozenset({"de voorzitter", "le président", "la présidente", "m. le président"})
# Words that label a line without being anyone's name.
_NOT_NAMES = KNOWN_FIELDS | frozenset(
    "note notes nb ps update updated correction editor's related read more see also watch video "  # noqa: SIM905
    "photo image caption credit subject from to cc re sent warning important breaking example "
    "summary abstract background conclusion step tip fact claim verdict rating exclusive poll "
    "opinion analysis location time tags keywords present agenda action item section chapter "
    "article table figure part resolved whereas first second third fourth fifth".split()
)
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
    counts = Counter(turn.speaker.casefold() for turn in turns.values())
    formal = {t.speaker.casefold() for t in turns.values() if _is_formal(t)}
    recurring = {name for name, count in counts.items() if count > 1}
    certain = any(t.party and _HONORIFIC.match(t.speaker) for t in turns.values())
    # An article that quotes a few labelled lines must not give its remainder to the last of them.
    early = min(turns, default=0) <= max(5, len(lines) // 3) or len(turns) >= 10
    dialogue = len(counts) > 1 and bool(recurring) and 4 * len(turns) >= len(lines)
    if not (certain or (early and (len(formal) > 1 or dialogue))):
        return {}
    spellings: dict[str, str] = {}
    parties: dict[str, str | None] = {}
    for n, turn in turns.items():
        key = turn.speaker.casefold()
        parties[key] = turn.party or parties.get(key)
        turns[n] = Turn(turn.length, spellings.setdefault(key, turn.speaker), parties[key])
    return turns


def _is_formal(turn: Turn) -> bool:
    return bool(turn.party or turn.speaker.isupper() or _HONORIFIC.match(turn.speaker))


def _turn(line: str) -> Turn | None:
    label = _LABEL.match(line) if ":" in line[:330] else None
    if not label:
        return None
    words = label["name"].split()
    name = " ".join(words)
    honorific = _HONORIFIC.match(name)
    rest = name[honorific.end() :].split() if honorific else words
    if name.lower() not in _CHAIRS:
        if len(rest) > 6 or (not honorific and words[0].lower() in _NOT_NAMES):
            return None
        if not all(word[0].isupper() or word.isdigit() or word in _PARTICLES for word in rest):
            return None
        if any(len(word) > 5 and word.endswith(".") for word in rest) or rest[-1] in _PARTICLES:
            return None
    # Hansard gives the seat first and the party last.
    notes = [note.strip() for note in _NOTE.findall(label["notes"]) if not _ASIDE.search(note)]
    return Turn(label.end(), name, notes[-1] or None if notes else None)
