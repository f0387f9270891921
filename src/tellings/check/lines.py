"""A draft's sentences, each with its claims, its speaker and its words in quotation marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from tellings.attribution.identities import Voice
from tellings.attribution.mentions import link
from tellings.attribution.reading import NAME, Reading, read
from tellings.attribution.speakers import Attribution, attribute
from tellings.attribution.tokens import INSIDE
from tellings.attribution.weights import shipped_model
from tellings.attribution.words import PREPOSITIONS, SAYING
from tellings.check.clauses import claims_of, subject_of
from tellings.core.documents import Document
from tellings.core.errors import UsageError

SENTENCES = 1_000
_GENDERS = {"he": 1, "his": 1, "she": -1, "her": -1, "it": 0, "its": 0, "they": 0, "their": 0}
_POSSESSIVES = ("his", "her", "its", "their")
# "It is unclear whether" and "It was noon when" stand for nothing.
_EMPTY_IT = re.compile(r"it (?:is|was|remains|seems|appears)\b.*\b(?:that|whether|when)\b", re.I)
# With no closing stop: a byline, or a heading too short to claim anything.
_LABEL = re.compile(r"(?:By(?: [A-Z]\S*| and){1,7}|\S+(?: \S+){0,2})(?<![.!?…\"”’'。])")


@dataclass(frozen=True, slots=True)
class DraftSentence:
    """`claims` have names for their pronouns. `narration` is what lies outside the `quotations`."""

    text: str
    start: int
    end: int
    claims: tuple[str, ...]
    speaker: str | None
    named: bool
    quotations: tuple[str, ...]
    narration: str

    def speaker_of(self, claim: str) -> str | None:
        """The line's speaker, unless this claim lies outside what they said."""
        if len(self.claims) == 1 or not SAYING.isdisjoint(re.findall(r"\w+", claim.lower())):
            return self.speaker
        return None


def read_lines(draft: Document, language: str) -> tuple[list[DraftSentence], list[str]]:
    """The lines to check, and the labels that are passed over."""
    reading = read(draft, shipped_model())
    if len(reading.tokens.sentences) > SENTENCES:
        raise UsageError(
            f"The draft has over {SENTENCES:,} sentences, the limit. Check it in parts."
        )
    speakers = attribute([draft], language)
    link([reading])
    subjects, lines = _Subjects(reading), []
    for number, sentence in enumerate(reading.tokens.sentences):
        text = draft.text[sentence.start : sentence.end]
        if not any(character.isalnum() for character in text):
            continue
        statement = speakers.statements[draft.id][number]
        speech, claims = statement.attribution, [text]
        if language == "en":
            claims = claims_of(" ".join(subjects.resolved(number, speech).split()))
        narration = (reading.tokens.words[n] for n in reading.span(number) if reading.narrated(n))
        lines.append(
            DraftSentence(
                text,
                sentence.start,
                sentence.end,
                tuple(claims),
                statement.source,
                speech.named,
                tuple(_quotations(reading, number)),
                " ".join(narration),
            )
        )
    checked = [line for line in lines if not _LABEL.fullmatch(line.text)] or lines
    return checked, [line.text for line in lines if line not in checked]


def _quotations(reading: Reading, number: int) -> Iterator[str]:
    tokens = reading.tokens
    for quoting, group in groupby(reading.span(number), key=tokens.quoting.__getitem__):
        first, *rest = group
        words = reading.document.text[tokens.starts[first] : tokens.end(max(rest, default=first))]
        if quoting == INSIDE and any(character.isalnum() for character in words):
            yield words.rstrip(",")


class _Subjects:
    """What the sentences so far were about. They must be `resolved` in order."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._people: list[Voice] = []  # the likeliest first
        self._subject: str | None = None  # of the last sentence
        self._topic: str | None = None  # of what it reports, or else the same

    def resolved(self, number: int, speech: Attribution) -> str:
        """The sentence, with a name for a pronoun that points out of it."""
        reading, sentence = self._reading, self._reading.tokens.sentences[number]
        tokens, text = reading.tokens, reading.document.text
        people = [
            (mention.first, mention.voice)
            for mention in reading.mentions[number]
            if mention.kind == NAME and mention.voice and self._may_be_person(mention.first)
            if not mention.voice.body
        ]
        resolved = text[sentence.start : sentence.end]
        at = self._pronoun(number, min((first for first, _ in people), default=sentence.last))
        if at is not None and (meant := self._antecedent(at, speech)):
            people = [(at, voice) for voice in self._people if voice.name == meant] + people
            meant += "'s" * (reading.folded[at] in _POSSESSIVES)
            resolved = text[sentence.start : tokens.starts[at]] + meant
            resolved = resolved[0].upper() + resolved[1:] + text[tokens.end(at) : sentence.end]
        self._people = list(dict.fromkeys([*(voice for _, voice in people), *self._people]))
        self._subject = subject_of(resolved)
        reported = speech.claim[0] > sentence.start and subject_of(text[slice(*speech.claim)])
        self._topic = reported if reported and reported.lower() not in _GENDERS else self._subject
        return resolved

    def _may_be_person(self, token: int) -> bool:
        before = self._reading.folded[token - 1] if token else ""
        placed = before == "the" or before in PREPOSITIONS - {"that", "to", "by", "with"}
        return self._reading.narrated(token) and not placed

    def _pronoun(self, number: int, first_name: int) -> int | None:
        """One that is the subject of the sentence or of its closing speech tag."""
        reading, span = self._reading, self._reading.span(number)
        words = reading.folded
        for n in span:
            if words[n] not in _GENDERS or not reading.narrated(n):
                continue
            before = [words[k] for k in range(span.start, n) if reading.narrated(k)]
            opens = n < first_name and not subject_of(" ".join(before))
            tags = n + 1 < span.stop and words[n + 1] in SAYING and n < first_name
            if (opens and (_GENDERS[words[n]] or len(before) <= 3)) or tags:
                return None if _EMPTY_IT.match(" ".join(words[n : span.stop])) else n
        return None

    def _antecedent(self, at: int, speech: Attribution) -> str | None:
        word, after = self._reading.folded[at], self._reading.folded[at + 1 : at + 2]
        if speech.speaker and speech.named and not SAYING.isdisjoint(after):
            return speech.speaker
        if not (gender := _GENDERS[word]):
            return self._topic if word in ("it", "its") else self._subject
        fitting = [voice.name for voice in self._people if voice.gender * gender > -0.5]
        return next(iter(fitting), self._subject)
