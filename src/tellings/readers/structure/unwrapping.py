"""Joining lines that were wrapped by hand, so that each paragraph is one line."""

import re
from itertools import pairwise

from tellings.readers.structure.chats import heads_message, opens_message
from tellings.readers.structure.depositions import names_examiner
from tellings.readers.structure.export_fields import WORD_COUNT, is_field
from tellings.readers.structure.headlines import TOP_LINES, credit_line, is_rule
from tellings.readers.structure.mail_headers import stands_apart
from tellings.readers.structure.meetings import is_timed_label, opens_timed_turn, stand_together
from tellings.readers.structure.procedure import nobodys_turn
from tellings.readers.structure.transcripts import starts_turn
from tellings.text.abbreviations import ends_sentence, opens_sentence

BULLET = re.compile(r"(?:[-*+•◦▪‣·–]|\d{1,3}[.)]|\(?[a-z]\))\s+(?=\S)")
_BLOCK = re.compile(r"^[^\S\n]*+\S.*+(?:\n[^\S\n]*+\S.*+)+", re.MULTILINE)
_MAY_BREAK = re.compile(r"[:>(\[]|--|__|EXAM|\d\.\d")  # most lines of prose have none
_WIDEST = 135
_NARROWEST = 40
_CONJUNCTIONS = frozenset({"and", "or", "to", "en", "of", "und", "oder", "et", "ou", "y"})


def unwrap(text: str, language: str) -> str:
    """The text with each wrapped paragraph on one line. Other line breaks stay."""
    return _BLOCK.sub(lambda block: _join(block[0], block.start() < 600, language), text)


def joint(line: str, following: str) -> str:
    """What stands between two wrapped lines: a space, or nothing after "well-" or a dash."""
    attached = len(line) > 1 and line[-1] in "-–—" and not line[-2].isspace()
    suspended = line.endswith("-") and following.split(maxsplit=1)[0] in _CONJUNCTIONS
    return "" if attached and not suspended else " "


def breaks_between(line: str, following: str) -> bool:
    """Whether a label or a header parts two lines, however they end."""
    if heads_message(line):
        return True
    if opens_message(following) or is_timed_label(line) or is_timed_label(following):
        return True
    if opens_timed_turn(following) or (starts_turn(following) and starts_turn(line)):
        return True
    if is_field(following) or names_examiner(line) or names_examiner(following):
        return True
    if following[0] in "([" and line[-1] in ".?!-—" and following[-1] in ")]":
        return nobodys_turn(following) is not None
    return stands_apart(line, following)


def _join(block: str, at_top: bool, language: str) -> str:
    lines = [line.strip() for line in block.split("\n")]
    lengths = sorted(map(len, lines))
    width = lengths[-1 - len(lengths) // 20]  # one long address does not set the margin
    runs_on = any(line[0].islower() for line in lines[1:])
    wrapped = width <= _WIDEST and (runs_on or width >= _NARROWEST)
    parts, listing = [lines[0]], BULLET.match(lines[0]) is not None
    # A news database sets an article's credits on short lines round its word count.
    counts = [n for n, line in enumerate(lines) if WORD_COUNT.fullmatch(line)]
    credits = {n + step for n in counts for step in range(-4, 8)}
    credits -= {
        n + step
        for n in counts
        for step in range(1, 8)
        if _is_prose(lines[n + step : n + step + 1])
    }
    for n, (line, following) in enumerate(pairwise(lines)):
        credit = at_top and n < TOP_LINES and _has_credit(line, following, n == len(lines) - 2)
        credit = credit or (n in credits and not following[0].islower())
        credit = credit or (n > 0 and stand_together(lines[n - 1], line))
        credit = credit or (n + 2 < len(lines) and stand_together(lines[n + 2], following))
        item = BULLET.match(following) and (listing or line.endswith((":", ".", ";")))
        turn = starts_turn(following) and not (line[-1].isalnum() or line[-1] == ",")
        turn = turn or bool(
            _MAY_BREAK.search(f"{line}\n{following}") and breaks_between(line, following)
        )
        if credit or item or turn or is_rule(line) or is_rule(following):
            joins, listing = False, listing or bool(item)
        else:
            joins = _continues(line, following, width if wrapped else None, language)
        parts += [joint(line, following) if joins else "\n", following]
    return "".join(parts)


def _is_prose(lines: list[str]) -> bool:
    return any(len(line) > 55 and not line.startswith(("Copyright", "(c)", "©")) for line in lines)


def _has_credit(line: str, following: str, last: bool) -> bool:
    # A sentence may wrap so that its last line is only a date, but then it has a full stop.
    if credit_line(following) is not None and not following.endswith("."):
        return last or not line.endswith((" on", " of", " the", ","))
    return credit_line(line) is not None and not following[0].islower() and line[-1] != "."


def is_closed(line: str, following: str, language: str) -> bool:
    """Whether the line ends a sentence, and not merely with "Dr."."""
    if line.endswith("."):
        last = line.rsplit(maxsplit=1)[-1][:-1].lstrip("\"'“‘(")
        return ends_sentence(last, following.split(maxsplit=1)[0].strip(".,"), language)
    if line[-1].isalnum() and opens_sentence(following):
        return True  # a heading or a caption
    return line.rstrip("\"'”’“»)]⁰¹²³⁴⁵⁶⁷⁸⁹").endswith((".", "!", "?", ":", "…"))


def _continues(line: str, following: str, width: int | None, language: str) -> bool:
    word, closed = following.split(maxsplit=1)[0], is_closed(line, following, language)
    if not closed and (word[0].islower() or line[-1] in ",."):
        return True
    if width is None:
        return False
    reach = len(line) + 1 + len(word)
    if closed and line[-1].isalnum():
        return False
    return reach > width if closed else reach > 0.7 * width
