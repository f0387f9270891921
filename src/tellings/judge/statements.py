"""A sentence read once: who speaks, what it claims, and its words, numbers and times."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tellings.attribution.speakers import Attribution, attribute
from tellings.retrieval.document_sentences import Sentence
from tellings.store.analysis import analyse
from tellings.text.lexicon import is_negated
from tellings.text.values.amounts import find_amounts
from tellings.text.values.ranges import Value, without_values
from tellings.text.values.times import find_times

# A tag that is most of its sentence says something itself, and a few words are no claim.
_LEAST_SHARE, _FEWEST_WORDS = 0.4, 4
_MOST_WORDS = 48  # that the judge reads: 19 sentences in 20 are shorter


@dataclass(frozen=True, slots=True)
class Statement:
    """`claim` is what is asserted, and `stems` are of its words other than the `values`.

    `speech` and `origin` are None where the words are a user's, and not a document's.
    """

    text: str
    claim: str
    values: tuple[Value, ...]
    stems: frozenset[str]
    negated: bool
    speech: Attribution | None = None
    date: str | None = None
    origin: str | None = None

    @property
    def speaker(self) -> str | None:
        return self.speech.speaker if self.speech else None

    @property
    def voice(self) -> str | None:
        return self.speech.voice if self.speech else None

    @property
    def wording(self) -> str:
        """What the models read: the sentence, after its speaker where it does not name them."""
        text = " ".join(self.text.split()[:_MOST_WORDS])
        unnamed = self.speaker and self.speaker.split()[-1].casefold() not in text.casefold()
        return f"{self.speaker}: {text}" if unnamed else text

    @property
    def denies(self) -> bool:
        return self.speech is not None and self.speech.polarity == "denied"


def read_sentences(
    sentences: Sequence[Sentence], language: str, *, tagged: bool = False
) -> list[Statement]:
    """Two speakers do not contradict, though their words may, so a claim loses its speech tag.

    It keeps the tag if `tagged`, or if the speaker does not assert it.
    """
    documents = {sentence.document: sentence.passage.document for sentence in sentences}
    speakers = attribute(documents.values(), language)
    statements = []
    for sentence in sentences:
        document = sentence.passage.document
        speech = speakers.of(document, sentence.start, sentence.end)
        claim = sentence.text if tagged else _claim(sentence.text, document.text, speech)
        statements.append(_read(sentence.text, claim, speech, sentence.date, sentence.origin))
    return statements


def read_claim(text: str) -> Statement:
    return _read(text, text, None, None, None)


def _claim(sentence: str, document: str, speech: Attribution) -> str:
    claim = document[slice(*speech.claim)].strip()
    enough = max(_FEWEST_WORDS, _LEAST_SHARE * len(sentence.split()))
    if speech.polarity != "asserted" or len(claim.split()) < enough:
        return sentence
    claim = re.sub(r'^that |["“”]', "", claim).strip().rstrip(",")
    if speech.named and speech.speaker and not speech.quoted and claim != sentence:
        surname = speech.speaker.split()[-1]
        claim = re.sub(r"^(?i:s?he)\b", lambda _: surname, claim)
    return claim[:1].upper() + claim[1:] + ("" if claim[-1:] in ".!?" else ".")


def _read(
    text: str, claim: str, speech: Attribution | None, date: str | None, origin: str | None
) -> Statement:
    claim = " ".join(claim.split()[:_MOST_WORDS])
    times = list(find_times(claim))
    amounts = [
        amount
        for amount in find_amounts(claim)
        if not any(amount.start < time.end and time.start < amount.end for time in times)
    ]
    values = tuple(sorted(times + amounts, key=lambda value: value.start))
    stems = frozenset(analyse(without_values(claim, values), "en"))
    return Statement(
        text, claim, values, stems, is_negated(claim), speech, date and date[:10], origin
    )
