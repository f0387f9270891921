"""Words in a transcript that are not those of whoever has the floor: procedure and heckles."""

import re
from collections.abc import Iterator

from tellings.core.documents import Span
from tellings.readers.structure.labels import CLOCK, UNTIL, Turn, is_crowd, label_of

# The set phrases of Hansard, the Congressional Record and court reporters. They end a speech.
_FORMAL = re.compile(
    r"(?:Main |Original )?Question (?:accordingly |again )?"
    r"(?:put|agreed|negatived|proposed|resolved)\b"
    r"|(?:Motion|Amendments?|Bill|(?:New )?[Cc]lause|Debate|Sitting|House|Committee)(?: [\d.A-Z]+)?"
    r"(?:, by leave,| accordingly)? (?:made|agreed|negatived|withdrawn|proposed|read|ordered"
    r"|adjourned|suspended|resumed|carried|lapsed)\b"
    r"|The (?:House|Committee|Senate) (?:divided|proceeded to a Division)\b"
    r"|The (?:\w+ ){0,2}[Cc]lerk (?:read|proceeded to|called the roll)\b"
    r"|There (?:was|being) no objection\b|Brought up, (?:and )?read\b|(?:Ordered|Resolved),"
    r"|The (?:amendment|motion|bill|resolution|question|nomination|vote|yeas and nays)"
    r"(?: \([^()]*\))?(?:, as \w+,)? (?:was|were) "
    r"(?:agreed to|rejected|taken|ordered)(?:[.;]| by e)"
    r"|The (?:text of the \w+|result was announced|\w+) (?:is as follows:|follows:)$"
    r"|The (?:House|Senate|Committee|sitting|meeting|session|hearing|debate|question|motion"
    r"|amendment) (?:was |stood )?(?:adjourned|suspended|rose|closed|put|carried|negatived|lost)"
    r"(?: (?:at|until|and|by|without) .{1,60})?\.$"
    r"|The (?:Deputy )?(?:Speaker|Chair\w*) (?:(?:took|left|resumed) the [Cc]hair|declared the )"
    r"|(?:Debate|Proceedings|Sitting) (?:interrupted|suspended|concluded)\b|(?:Ayes|Yeas):? \d"
    r"|Division (?:No\. )?\d+\W*$|It being \d.{0,80}\bthe \w+ (?:was|were|stood|adjourned)\b"
    r"|[(\[]?Whereupon, |Thereupon, the (?:Senate|House)"
    r"|Copyright (?:©|\(c\)|\d{4})|Transcribed by "
)
_PASSING = re.compile(
    r"\([^()]*\)\.?|\[[^\[\]]*\]\.?|(?:[A-Z][\w.'’ -]{1,60} )?"
    r"(?:(?:rose|having \w+(?: \w+){0,5})\s?[-—–]+|interject(?:ing|ed)\s?[-—–.]*"
    r"|indicated (?:assent|dissent)\."
    r"|(?:started|stopped) transcription)"
    r"|(?i:(?:(?:loud|prolonged|general) )?(?:interruption|laughter|applause|cheers|interjections?"
    r"|crosstalk|advertisement)(?: and \w+)?)\W?|(?:Cries|Shouts) of [\"“'‘].{1,60}"
    r"|Time expired\.|Leave (?:not )?granted\."
    r"|(?i:advertisement|sponsored|related|read more|watch|photo"
    r"|editor['’]s note|correction|the facts):.*"
)
_TIME = re.compile(rf"[(\[]?(?:{CLOCK}{UNTIL}|\d\d?\.\d\d ?[ap]\.?m\.?)[)\]]?")
_HECKLE = re.compile(
    r"\[\s?(?P<name>[^\[\]:.]{0,20}(?:\. )?[^\[\]:.]{1,40}): ?(?P<words>[^\[\]]{1,400})\]"
)


def nobodys_turn(line: str) -> Turn | None:
    """The turn for a line of a transcript that no speaker said."""
    if _FORMAL.match(line):
        return Turn(0, {})
    if _TIME.fullmatch(line):
        return Turn(len(line), {}, passing=True)
    return Turn(0, {}, passing=True) if _PASSING.fullmatch(line) else None


def with_heckles_apart(text: str, span: Span) -> Iterator[Span]:
    """A speaker's passage, cut where it holds the like of [Hon. Members: "Resign!"]."""
    start = span.start
    for found in _HECKLE.finditer(text, span.start, span.end):
        name = found["name"].strip()
        if is_crowd(name) or (" " in name and label_of(f"{name}:")):
            yield from _stripped(text, Span(start, found.start(), span.metadata))
            shared = {k: v for k, v in span.metadata.items() if k not in ("party", "role")}
            yield from _stripped(text, Span(*found.span("words"), {**shared, "speaker": name}))
            start = found.end()
    yield from _stripped(text, Span(start, span.end, span.metadata))


def _stripped(text: str, span: Span) -> Iterator[Span]:
    words = text[span.start : span.end]
    if words.strip():
        start = span.end - len(words.lstrip())
        yield Span(start, span.start + len(words.rstrip()), span.metadata)
