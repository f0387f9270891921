"""WebVTT and SubRip. Cues are joined into sentences, each passage with its `time` and speaker."""

import html
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import webvtt

from tellings.core.documents import Metadata
from tellings.readers.decoding import Decoder
from tellings.readers.options import UnreadableError
from tellings.readers.structure.drafts import Draft
from tellings.readers.structure.labels import is_name, label_of
from tellings.readers.structure.unwrapping import is_closed
from tellings.text.cleaning import clean, squeezed

_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]+)>")
_MARKUP = re.compile(
    r"</?(?:[biucv]|font|ruby|lang)\b[^<>]*>|<[\d:.]+>|\{\\[^{}]*\}|<rt>[^<]*</rt>"
)
_CHANGE = re.compile(r"(?:>>+|[-–](?!\d))\s*")  # another speaker
_ANY_NAME = re.compile(r"(?P<name>[^\s:.,?!][^:.?!]{0,50}):\s+")
_BRACKETED = re.compile(r"\[(?P<name>[A-Z][\w .'’-]{1,40})\]:?\s+(?=[A-Z])")
_NOISE = re.compile(r"(?i)music|applause|laugh|cheer|inaudible|crosstalk|silence|sigh|cough|noise")
_SOUND = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|[♪♫ ]+")
# Automatic captions have no full stops, so a pause or some twenty seconds of speech ends a passage.
_PAUSE_SECONDS = 3
_LONGEST = 400


@dataclass(slots=True)
class _Piece:
    """`speaker` is None where the cue does not say, and empty for someone new with no name."""

    text: str
    start: int
    end: int
    speaker: str | None


def read_subtitles(data: bytes, language: str, encoding: str | None = None) -> Draft:
    decoder = Decoder(encoding)
    text = clean(decoder.text(data)).lstrip()
    format = "vtt" if text.startswith("WEBVTT") else "srt"
    if format == "srt":  # in WebVTT a line of spaces is part of a cue
        text = "\n".join(line.strip() for line in text.split("\n"))
    try:
        cues = webvtt.from_buffer(io.StringIO(text), format=format).captions
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError):
        raise UnreadableError(
            "It is not valid WebVTT or SubRip. Export it again, or save only its words as text."
        ) from None
    parts, marks, offset = [], dict[int, Metadata](), 0
    for piece in _joined(list(_pieces(cues)), language):
        time = f"{piece.start // 3600:02}:{piece.start // 60 % 60:02}:{piece.start % 60:02}"
        marks[offset] = {"time": time, **({"speaker": piece.speaker} if piece.speaker else {})}
        parts.append(piece.text)
        offset += len(piece.text) + 2
    lost = len(re.findall(r"^[\d:., ]+-->.*\n\S", text, re.MULTILINE)) - len(cues)
    problems = (f"{lost:,} of its cues have broken times. Correct them.",) if lost > 0 else ()
    return Draft(
        "\n\n".join(parts),
        implied=decoder.metadata,
        marks=marks,
        problems=problems,
        has_top=False,
        has_speakers=True,
    )


def _pieces(cues: list[Any]) -> Iterator[_Piece]:
    # Zoom puts a name before every cue, whatever people called themselves.
    all_named = len(cues) > 1 and sum(bool(_ANY_NAME.match(c.text)) for c in cues) > 0.7 * len(cues)
    labels = sum(label_of(cue.text.lstrip("->– ")) is not None for cue in cues)
    voiced = all_named or any(_VOICE.search(cue.raw_text) for cue in cues)
    shown: list[str] = []
    for cue in cues:
        lines = [line for line in cue.lines if line.strip()]
        plain = [_plain(line) for line in lines]
        # Rolling captions repeat the line above as they scroll, and hold it for an instant.
        brief = cue.start[:-2] == cue.end[:-2]
        repeated = bool(shown) and plain[:1] == shown[-1:] and (len(plain) > 1 or brief)
        shown, speaker = plain or shown, None
        for n, line in enumerate(lines[repeated:]):
            for k, part in enumerate(_VOICE.split(line)):
                if k % 2:
                    speaker = squeezed(html.unescape(part))
                    continue
                said = _plain(part)
                if speaker is None or not voiced:
                    speaker, said = _speaker(said, all_named and n == 0, labels)
                if said and not _SOUND.fullmatch(said):
                    unknown = "" if voiced and n == 0 and said[0].isupper() else None
                    who = unknown if speaker is None else speaker
                    yield _Piece(said, cue.start_in_seconds, cue.end_in_seconds, who)


def _plain(line: str) -> str:
    return squeezed(html.unescape(_MARKUP.sub("", line)))


def _speaker(line: str, named: bool, labels: int) -> tuple[str | None, str]:
    change = _CHANGE.match(line)
    line = line[change.end() :] if change else line
    if named and (found := _ANY_NAME.match(line)):
        return found["name"], line[found.end() :]
    found = _BRACKETED.match(line)
    if found and not _NOISE.search(found["name"]) and is_name(found["name"]):
        return found["name"], line[found.end() :]
    label = label_of(line) if ":" in line else None
    if label and (change or label.speaker.isupper() or labels > 1):
        return label.speaker, line[label.length :]
    return ("" if change else None), line


def _joined(pieces: list[_Piece], language: str) -> Iterator[_Piece]:
    held = None
    for piece in pieces:
        if held:
            same = piece.speaker is None or bool(piece.speaker and piece.speaker == held.speaker)
            stops = not held.text[-1].isalnum() and is_closed(held.text, piece.text, language)
            stops = stops and not (
                held.text.endswith((":", "…", "...")) and piece.text[0].islower()
            )
            long = len(held.text) > _LONGEST * (3 if held.text[0].isupper() else 1)
            pauses = piece.start - held.end > _PAUSE_SECONDS and not held.text.endswith(",")
            if same and not (stops or long or (pauses and not _runs_on(held.text, piece.text))):
                held.text, held.end = f"{held.text} {piece.text}", piece.end
                continue
            piece.speaker = held.speaker if piece.speaker is None else piece.speaker
            yield held
        held = piece
    if held:
        yield held


def _runs_on(text: str, following: str) -> bool:
    return text[0].isupper() and following[0].islower()
