"""The lines with which a mail program introduces a message inside a text."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from tellings.readers.written_dates import date_within

# A mail program words these in its user's language, whatever the language of the message.
_FIELDS = {
    "from": "From|Van|Von|De|Da|Från|Fra",
    "date": "Sent|Date|Sent on|Verzonden|Datum|Gesendet|Envoyé"
    "|Enviad[oa](?: el| em)?|Fecha|Inviato|Data|Skickat|Sendt|Dato",
    "to": "To|Aan|An|À|Para|A|Till?",
    "title": "Subject|Onderwerp|Betreff|Objet|Asunto|Assunto|Oggetto|Ämne|Emne|^Re",
    "other": r"B?cc|Reply-To|Attachments?|Importance|Priority|Organi[sz]ation|Bijlagen"
    r"|Kopie|X-[\w-]+|Message-ID|MIME-Version|Content-[\w-]+|In-Reply-To|References",
}
_FIELD = re.compile(
    r"(?<!\S)\*{0,2}(?:"
    + "|".join(f"(?P<{field}>{names})" for field, names in _FIELDS.items())
    + r")\*{0,2}\s?:(?:\*{0,2}\s++(?:\*+(?=\S)|\|\s)?|\*{0,2}$|\*{1,2})",
    re.IGNORECASE,
)
_FORWARD = re.compile(
    r"[-_]{2,}+ ?(?:original (?:message|appointment)|reply message|forwarded (?:message|by)"
    r"(?: from (?P<name>.{1,200}?)| .{1,200}?)?|(?:oorspronkelijk|doorgestuurd) bericht"
    r"|(?:ursprüngliche|weitergeleitete|original)[ -]nachricht|message (?:d['’]origine|transféré)"
    r"|mensaje (?:original|reenviado)|messaggio (?:originale|inoltrato)"
    r"|mensagem (?:original|encaminhada)) ?[-_]{2,}+"
    r"|begin (?:forwarded message|doorgestuurd bericht):"
    r"|anfang der weitergeleiteten nachricht:|début du message (?:transféré|réexpédié) ?:",
    re.IGNORECASE,
)
# One line with the writer and the date: GroupWise, Zoho, Mutt, and a forward's own summary.
_SIGNED = re.compile(
    r"(?P<groupwise>[^<>]{1,60}(?:<[^<>]+>)?) (?=\d[^<>]{8,40} >>>$).*"
    r"|-{2,}+ On .{8,60}\d (?P<zoho>[^<>]{1,60}<[^<>]+>) wrote ?-{2,}+"
    r"|\* (?P<mutt>[^<>\[]{1,60}<[^<>]+>) \[[^\[\]]+\]:"
    r"|Forwarded message from (?P<summary>[^<>,]{1,60}(?:<[^<>]+>)?)(?:, .{8,40})?:"
)
_BARE_FIELD = re.compile(r"(From|To|Cc|Date|Subject) (.+)")  # eM Client writes no colons
END_OF_FORWARD = re.compile(r"(?i)-{2,}+ ?end (?:of )?(?:forwarded|original) message ?-{2,}+")
_OPENS = re.compile(r"(?:On|Op|Am|Le|El|Il|Em|At) .{0,45}?(?:\d:\d\d|\d{4})")
_WROTE = re.compile(
    r"\b(?:wrote(?: on)?|writes|schreef(?: op)?|heeft|het volgende geschreven"
    r"|schrieb(?: am)?|a écrit|escribió|ha scritto|escreveu)\b"
    r"|^Quoting |^(?=\d{4}[-/]\d\d?[-/]\d.*@)"
)
_ADDRESS = re.compile(r"[^\s<>\[\]():;,\"]{1,64}@[^\s<>\[\]():;,\"]++")
_BRACKETED = re.compile(r"\s*\(?[<\[].*[>\]]\)?|\s*\(\S+@\S+\)")
_UP_TO_TIME = re.compile(
    r"^.*(?:\d[:./-]\d+|\b\d{4})(?:[\s,]*+(?:(?i:[ap]\.?\s?m\b\.?)|Uhr|uur"
    r"|\(?(?:[A-Z]{1,2}[SD]T|GMT|UTC|CET|[ECMP]T)\b(?:[+-]\d\d?)?\)?|[()]))*"
)
_LONGEST = 400


class HeaderBlock(NamedTuple):
    """So many lines introduce a message. A `reply` is a line such as "On Monday, Ann wrote:"."""

    lines: int
    fields: dict[str, str]
    reply: bool = False


def stands_apart(line: str, following: str) -> bool:
    """Whether one of two lines belongs to a heading, so that they are not one wrapped sentence."""
    if _field(following) or (_field(line) and not following[0].islower()):
        return True
    marks = (_FORWARD, END_OF_FORWARD, _SIGNED)
    if any(mark.fullmatch(one) for mark in marks for one in (line, following)):
        return True
    if _BARE_FIELD.match(line) and _BARE_FIELD.match(following):
        return True
    if line.startswith(">") != following.startswith(">"):
        return True
    opens = _OPENS.match(following) and re.search(r"[<@]|wrote:$", following)
    closes = line.endswith(":") and (line == "wrote:" or "@" in line or _OPENS.match(line))
    return bool(opens or (closes and _WROTE.search(line)))


def heading_at(lines: Sequence[str], n: int) -> HeaderBlock | None:
    if forward := _FORWARD.fullmatch(lines[n]):
        bare = list(takewhile(bool, map(_BARE_FIELD.fullmatch, lines[n + 1 : n + 6])))
        fields = {one[1].lower(): one[2] for one in bare if one}
        if "@" in fields.get("from", ""):
            return HeaderBlock(1 + len(bare), fields)
        return HeaderBlock(1, {"from": forward["name"] or ""})
    if len(lines[n]) <= _LONGEST and (signed := _SIGNED.fullmatch(lines[n])):
        return HeaderBlock(1, {"from": signed[signed.lastgroup or 0], "date": lines[n]})
    return _reply(lines, n) or _header_block(lines, n)


def sender_name(sender: str) -> str:
    """The name in "Ann Lee <al@example.org>". An address alone stays an address."""
    sender = re.split(r"(?i)\bon behalf of\b", sender[:_LONGEST])[-1]
    sender = re.sub(r"^\W*'(.+)' via [^<]*", r"\1 ", sender)  # a mailing list
    name = _BRACKETED.sub("", sender).partition("<")[0].strip("\"'“”*,: ")
    address = _ADDRESS.search(sender)
    return " ".join(name.split()) or (address[0] if address else "")


def _field(line: str) -> re.Match[str] | None:
    if line[:1].islower() or (len(line) > _LONGEST and "@" not in line):
        return None
    return _FIELD.match(line)


def _reply(lines: Sequence[str], n: int) -> HeaderBlock | None:
    """The program may have wrapped the line."""
    opens = _OPENS.match(lines[n]) is not None and not lines[n].endswith((".", "?", "!"))
    for count in range(1, 4 if opens else 2):
        line = " ".join(lines[n : n + count])
        if len(line) <= _LONGEST and line.endswith(":") and _WROTE.search(line):
            break
    else:
        return None
    date, address = date_within(line), _ADDRESS.search(line)
    if not (date or address or re.fullmatch(r"(?:On .{4,80}, )?(?:\S+ ){1,4}wrote:", line)):
        return None
    parts = _WROTE.split(_BRACKETED.sub("", line).removesuffix(":"))
    names = (sender_name(re.sub("^On .*, ", "", _UP_TO_TIME.sub("", part))) for part in parts)
    name = next(filter(None, names), address[0] if address else "")
    if len(name.split()) > 6 or (name.lower() in ("i", "he", "she", "they", "we") and not date):
        return None
    return HeaderBlock(count, {"from": name, "date": date or ""}, reply=True)


def _header_block(lines: Sequence[str], n: int) -> HeaderBlock | None:
    signed = "<" in lines[n] or " on " in lines[n]
    fields, end = _sender_line(lines, n) if signed else ({}, n)
    if not fields and not _field(lines[n]):
        return None
    waiting: list[str] = []  # labels whose values stand in another cell or column
    while end < min(len(lines), n + 40):
        line, found = lines[end], _field(lines[end])
        if found and found.lastgroup in fields and found.lastgroup != "other":
            break
        if found:
            cuts = [found, *(f for f in _FIELD.finditer(line, found.end()) if len(f[0]) > 3)]
            for cut, after in zip(cuts, [*cuts[1:], None], strict=True):
                value = line[cut.end() : after.start() if after else None].strip("*| ")
                fields.setdefault(cut.lastgroup or "", value)
                if not value and (waiting or end == n or not _field(lines[end - 1])):
                    waiting.append(cut.lastgroup or "")
        elif waiting:
            fields[waiting.pop(0)] = line
        elif not _continues(lines, end, fields):
            break
        end += 1
    known = fields.keys() - {"other"}
    if "from" not in known or (len(known) < 2 and not _ADDRESS.search(fields["from"])):
        return None
    return HeaderBlock(end - n, fields)


def _sender_line(lines: Sequence[str], n: int) -> tuple[dict[str, str], int]:
    """Gmail and Lotus Notes print the sender and the date with no labels, above "To:"."""
    for count in (0, 1, 2):  # the lines may have been joined
        line, joined, to = " ".join(lines[n : n + max(1, count)]).partition(" To: ")
        below = _field(lines[n + count]) if count and n + count < len(lines) else None
        if len(line) < 200 and (joined or (below and (below["to"] or below["other"]))):
            found = re.fullmatch(r"([^<>:]{1,60}<[^<>]+>|[^<>:]{1,60}(?= on \d))(.{8,60})", line)
            if found and date_within(found[2]) and not lines[n].endswith((".", "?", "!")):
                fields = {"from": found[1].partition("/")[0], "date": found[2]}
                return fields | ({"to": to} if joined else {}), n + max(1, count)
    return {}, n


def _continues(lines: Sequence[str], n: int, fields: dict[str, str]) -> bool:
    """A wrapped list of recipients has addresses in it, or more of the header below it."""
    if lines[n].endswith((".", "?", "!", ":")):
        return False
    if re.search(r"@\S+>[,;]?$", lines[n]) and lines[n - 1].endswith((",", ";", "<")):
        return True
    below = (_field(line) for line in lines[n + 1 : n + 3])
    return "title" not in fields and any(f and f.lastgroup not in (*fields, "from") for f in below)
