"""A claim's sentences after the judge has read them, and what agrees with it to the letter."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
from scipy.special import logit

from tellings.attribution.speakers import Attribution
from tellings.attribution.weights import shipped_model
from tellings.check.candidates import Candidates, lead_up, share
from tellings.check.speakers import read_in_place, same_speaker
from tellings.core.results import Quote
from tellings.judge.evidence import Pair
from tellings.judge.local import LocalJudge
from tellings.judge.statements import Statement
from tellings.models.arrays import Floats, softmax
from tellings.models.learned import Learned
from tellings.retrieval.proper_names import capitalised
from tellings.retrieval.quotes import quote_sentence
from tellings.store.analysis import analyse
from tellings.text.lexicon import MONTHS, WEEKDAYS
from tellings.text.values.ranges import Value, clashes
from tellings.text.values.times import find_times

_NAME_LETTERS = 6  # that must agree, so that "Ecuadorian" is a form of "Ecuador"


@dataclass(frozen=True, eq=False)
class Evidence:
    """`speaker` is whom the draft gives the claim to. Arrays have a row for each sentence."""

    near: Candidates
    statements: Sequence[Statement]
    speaker: str | None
    language: str

    @property
    def claim(self) -> Statement:
        return self.near.claim

    @property
    def pairs(self) -> list[Pair]:
        return [(statement, self.claim) for statement in self.statements]

    def quote(self, row: int, score: float | None = None) -> Quote:
        own, speaker = self.near.sentences[row], self.statements[row].speaker
        place = own.passage, own.start, own.end, self.language
        return quote_sentence(*place, copies=own.copies, score=score, speaker=speaker)

    @cached_property
    def theirs(self) -> np.ndarray:
        """Whether each sentence reports the speaker that the claim does."""

        def described(speech: Attribution | None) -> bool:
            """As "the leader of the council" is in "Council leader Ann Voss says"."""
            if not (self.speaker and speech and speech.speaker) or speech.named:
                return False
            words = set(analyse(speech.speaker, self.language))
            tag = self.claim.text.partition(self.speaker)[0]
            return 2 * len(words.intersection(analyse(tag, self.language))) > len(words)

        told = self.statements
        return np.array(
            [same_speaker(self.speaker, s.speaker) or described(s.speech) for s in told]
        )

    @cached_property
    def attributed(self) -> np.ndarray:
        return np.array([bool(s.speech and s.speech.chance >= 0.5) for s in self.statements], bool)

    def unheld(self, rows: Iterable[int]) -> float:
        """The share of the claim's words, by rarity, that are not in or before these sentences."""
        return 1 - share(self.near.terms, frozenset().union(*(self._stems[row] for row in rows)))

    def missing_names(self, rows: Iterable[int]) -> set[str]:
        """The claim's names that are not in or before these sentences."""
        return self._names.difference(*(self._stems[row] for row in rows))

    def absent_names(self, rows: Iterable[int]) -> set[str]:
        """The claim's names that are nowhere in the documents of these sentences."""
        missing = self.missing_names(rows := list(rows))
        for row in rows if missing else ():
            sentence = self.near.sentences[row]
            passage = sentence.passage
            # Not the whole of a book: a name that far off says nothing of this sentence.
            text = passage.document.text[max(0, sentence.start - 20_000) : sentence.end + 20_000]
            stems = analyse(" ".join([text, *passage.metadata.values()]), self.language)
            forms = {stem[:_NAME_LETTERS] for stem in stems}
            missing = {name for name in missing if name[:_NAME_LETTERS] not in forms}
        return missing

    def missing_values(self, rows: Iterable[int]) -> list[Value]:
        """The claim's figures and times with which nothing in these sentences agrees."""
        told = [self.statements[row] for row in rows]
        found = [value for statement in told for value in statement.values]

        def held(value: Value) -> bool:
            words = re.escape(self.claim.claim[value.start : value.end])
            # A year may have been read as a count, or the other way round.
            if re.fullmatch(r"\d{4}", words) and any(
                re.search(rf"\b{words}\b", s.text) for s in told
            ):
                return True
            return any(value.measure == other.measure and value.agrees(other) for other in found)

        return [value for value in self.claim.values if not held(value)]

    def dated(self, value: Value, rows: Iterable[int]) -> bool:
        """Whether a time that these sentences leave unsaid is just before, or is their date."""
        for row in rows:
            context = lead_up(self.near.sentences[row])
            with suppress(ValueError):
                day = date.fromisoformat(self.statements[row].date or "")
                context += f" On {WEEKDAYS[day.weekday()].title()}, {MONTHS[day.month - 1].title()}"
                context += f" {day.day}, {day.year}."
            if any(value.measure == t.measure and value.agrees(t) for t in find_times(context)):
                return True
        return False

    def misattributed(self, rows: Sequence[int]) -> bool:
        """Whether these sentences all report someone else, and never name the claim's speaker."""
        named = self._names.intersection(analyse(self.speaker or "", self.language))
        return bool(named) and all(
            statement.speech is not None
            and statement.speech.named
            and not self.theirs[row]
            and named.isdisjoint(analyse(statement.text, self.language))
            for row, statement in ((row, self.statements[row]) for row in rows)
        )

    def clash(self, row: int) -> bool:
        return bool(clashes(self.statements[row].values, self.claim.values))

    @cached_property
    def _names(self) -> set[str]:
        names = capitalised(self.claim.text)
        opening = re.match(r"[A-Z]\w+", self.claim.text)
        if opening and opening[0].lower() not in shipped_model().common:
            names |= capitalised(f"and {opening[0]}")
        return set(analyse(" ".join(names), self.language))

    @cached_property
    def _stems(self) -> list[frozenset[str]]:
        return [
            frozenset(analyse(f"{statement.speaker or ''} {lead_up(sentence)}", self.language))
            for sentence, statement in zip(self.near.sentences, self.statements, strict=True)
        ]


def read_evidence(
    candidates: Sequence[Candidates], speakers: Sequence[str | None], language: str
) -> list[Evidence]:
    """Each document is read for its speakers once, for all the claims."""
    sentences = [sentence for near in candidates for sentence in near.sentences]
    read = iter(read_in_place(sentences, language))
    return [
        Evidence(near, [next(read) for _ in near.sentences], speaker, language)
        for near, speaker in zip(candidates, speakers, strict=True)
    ]


def judge_all(evidence: Sequence[Evidence], judge: LocalJudge, weights: Learned) -> list[Floats]:
    """For each claim, a row for each sentence.

    It has the log-odds of support, of contradiction and of alliance, both texts' roles, and last
    what the untuned model makes of the pair.
    """
    pairs = [pair for own in evidence for pair in own.pairs]
    found, untuned = judge.compare(pairs), judge.read_untuned(pairs)
    chances = np.stack([found.supports, found.contradicts], axis=1).clip(1e-3, 1 - 1e-3)
    ends = np.cumsum([len(own.statements) for own in evidence])
    columns = [logit(chances), found.allied, found.roles[:, 0], found.roles[:, 1]]
    columns += [untuned[:, :2] - untuned[:, 2:3], softmax(untuned[:, :3])[:, :2]]
    columns.append(untuned @ weights["probes"] + weights["probe_offsets"])
    return np.split(np.column_stack(columns).astype(np.float32), ends[:-1])
