"""Whether a text is a transcript, and who has the floor on each of its lines."""

import re
from collections import Counter
from collections.abc import Sequence

from tellings.readers.structure.chats import chat_turns, opens_message
from tellings.readers.structure.depositions import (
    names_examiner,
    opens_question_or_answer,
    questions_and_answers,
)
from tellings.readers.structure.labels import CHAIRS, HONORIFIC, Turn, label_of
from tellings.readers.structure.meetings import is_timed_label, meeting_turns
from tellings.readers.structure.procedure import nobodys_turn

_PLACE = re.compile(r"\b[Ii]n ([A-Z][\w-]*+(?: [A-Z][\w-]*+){0,2}+)(?!['’])")
_LOOSE = re.compile(
    r"(?P<name>[^:,(\n]{2,60}?) ?(?:\([^()]*\))?(?:,| [-–—]) (?P<role>[^:?!\n]{2,90}):\s++"
)
_DRESSED = re.compile(r"(?:\[|\*{1,2})(?P<name>[^\[\]*:\n]{2,60})(?:(?:\]|\*+):|:\*+)\s++")
_TOGETHER = re.compile(r"(?P<name>[A-Z .'’-]{2,40} (?:AND|&) [A-Z .'’-]{2,40}):\s++")
# Words that make a clause or an adverbial of what might be a name and a role.
_CLAUSE = re.compile(
    r"\b(?:I|you|we|said|says|wrote|me|is|was|question)\b|(?<![A-Z])\. "
    r"|^(?:On|In|At|The|Last|This|Next|Every|As|But|And|So|Now|For|From|By|To|With) "
)
_NO_NOUN = re.compile(
    r"(?:on|in|at|as|and|but|who|wh\w+|that|one|again|however|please|\w+(?:ing|ed|ly))\b|\d"
)
_CAPACITY = re.compile(
    r"replying|continuing|in reply|on behalf|counsel|chair|minister|for the [A-Z]"
)
_SEAT_AND_PARTY = re.compile(r"[^()]{3,70}(?: \([^()]{1,60}\)){2}")


def starts_turn(line: str) -> bool:
    if label_of(line) or opens_question_or_answer(line) or names_examiner(line):
        return True
    return opens_message(line) or is_timed_label(line)


def timed_turns(lines: Sequence[str], language: str) -> dict[int, Turn]:
    """The turns of a chat or a meeting. A program wrote their labels, so no others count."""
    if turns := chat_turns(lines, language):
        return turns
    turns = meeting_turns(lines)
    if not turns or sum(n not in turns and bool(label_of(x)) for n, x in enumerate(lines)) > len(
        turns
    ):
        return {}
    others = {n: turn for n, line in enumerate(lines) if (turn := nobodys_turn(line))}
    return {
        n: turn._replace(passing=True) for n, turn in others.items() if n - 1 not in turns
    } | turns


def find_turns(lines: Sequence[str]) -> dict[int, Turn]:
    """The turns of a transcript by line, or nothing if the lines are not a transcript.

    A speaker keeps the party that was last given with the name.
    """
    turns = {n: turn for n, line in enumerate(lines) if (turn := _label(line))}
    asked = questions_and_answers(lines)
    spoken = turns | {n: turn for n, turn in asked.items() if turn.fields}
    if not spoken or not (_is_examination(asked, lines) or _is_transcript(spoken, lines)):
        return {}
    turns |= asked
    known = {turn.speaker.casefold() for turn in spoken.values()} - {"q", "a"}
    for n, line in enumerate(lines):
        if n not in turns and (turn := _known_label(line, known) or nobodys_turn(line)):
            turns[n] = turn
    spellings: dict[str, str] = {}
    parties: dict[str, str] = {}
    for n, turn in sorted(turns.items()):
        if key := turn.speaker.casefold():
            parties[key] = turn.fields.get("party") or parties.get(key, "")
            kept = {"speaker": spellings.setdefault(key, turn.speaker), "party": parties[key]}
            turns[n] = turn._replace(fields={k: v for k, v in {**turn.fields, **kept}.items() if v})
    return turns


def _label(line: str) -> Turn | None:
    """Hansard's web pages put a member's name, seat and party on a line, with no colon."""
    if line.endswith(")") and _SEAT_AND_PARTY.fullmatch(line):
        turn = label_of(f"{line}:")
        return turn._replace(length=len(line)) if turn and "party" in turn.fields else None
    return label_of(line)


def _known_label(line: str, known: set[str]) -> Turn | None:
    """Shapes too loose to trust, except in what is known to be a transcript."""
    if line.casefold() in known or line.casefold() in CHAIRS or _is_chair(line):
        return Turn(len(line), {"speaker": line})
    if (found := _DRESSED.match(line)) and (turn := label_of(f"{found['name']}:")):
        return turn._replace(length=found.end())
    if (found := _TOGETHER.match(line)) and not known.isdisjoint(found["name"].casefold().split()):
        return Turn(found.end(), {"speaker": found["name"]}, passing=True)
    found = _LOOSE.match(line)
    if not found or not label_of(f"{found['name']}:"):
        return None
    name, role = found["name"], found["role"]
    if not (" " in name or name.isupper()) or _is_chair(name):
        return None
    if _CLAUSE.search(role) or _CLAUSE.match(name):
        return None
    speaks = name.casefold() in known or name.casefold().split()[-1] in known
    if not speaks and " " in name:  # someone new, with their job
        says = line[found.end() : found.end() + 1].isupper()
        speaks = says and (name.isupper() or not ("," in role or _NO_NOUN.match(role)))
    if HONORIFIC.match(name):  # "Mr Voss, one more thing:" is said to him
        speaks = _CAPACITY.match(role) is not None
    return Turn(found.end(), {"speaker": name, "role": role}) if speaks else None


def _is_chair(name: str) -> bool:
    return re.fullmatch(r"(?:Mr\.?|Madam) (?:Deputy )?Speaker(?: \(.{3,40}\))?", name) is not None


def _is_examination(asked: dict[int, Turn], lines: Sequence[str]) -> bool:
    """Questions and answers that fill the text, however long the cover pages before them."""
    sides = [lines[n][0] for n, turn in asked.items() if turn.fields]
    return (
        "A" in sides
        and (len(sides) > 3 or min(asked) < 3)
        and 3 * len(sides) >= len(lines) - min(asked)
    )


def _is_transcript(turns: dict[int, Turn], lines: Sequence[str]) -> bool:
    """Articles also have lines such as "THE ECONOMY: ...", and a wrong speaker is a misquote."""
    if any("party" in turn.fields and HONORIFIC.match(turn.speaker) for turn in turns.values()):
        return True
    if min(turns) > max(5, len(lines) // 3) and len(turns) < 10:
        return False
    counts = Counter(turn.speaker.casefold() for turn in turns.values())
    if len(counts) > 1 and 2 * sum("time" in turn.fields for turn in turns.values()) >= len(lines):
        return True
    titled = {name for name in counts if HONORIFIC.match(name) or name in CHAIRS}
    titled |= {
        turn.speaker.casefold()
        for turn in turns.values()
        if "party" in turn.fields or _is_office(turn.fields.get("role", ""))
    }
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


def _is_office(role: str) -> bool:
    return role.isupper() or role.startswith("The ")


def _are_places(counts: Counter[str], lines: Sequence[str]) -> bool:
    """An article that compares two towns labels its paragraphs in turn, and says "in" each."""
    places = {found[1].casefold() for line in lines for found in _PLACE.finditer(line)}
    return 2 * sum(counts[name] for name in places) > counts.total()
