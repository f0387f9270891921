"""The body of an e-mail. Words quoted from an earlier message are not its sender's."""

import re
from collections.abc import Iterator
from itertools import groupby

from tellings.core.documents import Metadata
from tellings.readers.structure.drafts import Draft
from tellings.readers.structure.headlines import is_rule
from tellings.readers.structure.unwrapping import unwrap

_QUOTE_MARKS = re.compile(r"(?: ?>)* ?")
_WROTE = re.compile(
    r"(?:On|Op|Am|Le|El) .{4,200}(?:wrote|schreef|schrieb|a écrit|escribió).{0,100}:|.{1,80} wrote:"
)
_WRITER = re.compile(
    r"(?:.*\d(?: ?[AP]M)?,? )?(?:(?:schreef|schrieb) )?\"?(?P<name>[^\d<>\",]+?)\"? ?(?:<.*>)?"
    r",? ?(?:wrote|a écrit |escribió)?:"
)
_FORWARD = re.compile(
    r"-{2,} ?(?:(?:original|forwarded) message|(?:oorspronkelijk|doorgestuurd) bericht"
    r"|(?:ursprüngliche|weitergeleitete) nachricht|message (?:d['’]origine|transféré)"
    r"|mensaje (?:original|reenviado)|messaggio (?:originale|inoltrato)"
    r"|mensagem (?:original|encaminhada)) ?-{2,}|begin forwarded message:",
    re.IGNORECASE,
)
# A mail program words these in its user's language, whatever the language of the message.
_HEADER = re.compile(
    r"(?:(?P<sender>From|Van|Von|De|Da)|Sent|Date|To|Cc|CC|Subject|Reply-To"
    r"|Verzonden|Datum|Aan|Onderwerp|Gesendet|An|Betreff|Envoyé|À|Objet"
    r"|Enviad[oa](?: el| em)?|Fecha|Para|Asunto|Assunto|Inviato|Data|Oggetto)\s?:\s(?P<value>.*)"
)
_UNKNOWN = "an earlier message"


def body_draft(text: str, language: str) -> Draft:
    """Quoted and forwarded passages get `quoted` and an `author` of their own."""
    parts, asides, marks = [], set(), dict[int, Metadata]()
    writers: dict[int, str] = {}  # by depth of quotation
    offset = 0
    for depth, line in _lines(text, language):
        header = _HEADER.match(line)
        if _WROTE.fullmatch(line):
            writer = _WRITER.fullmatch(line)
            writers[depth + 1] = writer["name"].strip() if writer else _UNKNOWN
        elif _FORWARD.fullmatch(line):
            writers[depth] = _UNKNOWN
        elif header and header["sender"]:
            writers[depth] = re.sub(r"\s*[<\[].*", "", header["value"]).strip('" ') or _UNKNOWN
        if _WROTE.fullmatch(line) or _FORWARD.fullmatch(line) or (header and depth in writers):
            asides.add(offset)
        elif depth or depth in writers:
            marks[offset] = {"quoted": "true", "author": writers.get(depth, _UNKNOWN)}
        parts.append(line)
        offset += len(line) + 1
    return Draft("\n".join(parts), asides=frozenset(asides), marks=marks, has_top=False)


def _lines(text: str, language: str) -> Iterator[tuple[int, str]]:
    """Unwrapped lines without their quotation marks, each with its depth."""
    marked = []
    for line in text.split("\n"):
        marks = _QUOTE_MARKS.match(line)
        assert marks
        content = line[marks.end() :].strip()
        depth = marks[0].count(">")
        if content == "--" or is_rule(content):
            content = ""
        if _HEADER.match(content) or _FORWARD.fullmatch(content) or _WROTE.fullmatch(content):
            content = f"\n{content}\n"  # never joined to its neighbours
        marked.append((depth, content))
    for depth, run in groupby(marked, key=lambda pair: pair[0]):
        joined = re.sub(r"\n{3,}", "\n\n", "\n".join(content for _, content in run)).strip()
        for line in [*unwrap(joined, language).split("\n"), ""] if joined else []:
            yield depth, line
