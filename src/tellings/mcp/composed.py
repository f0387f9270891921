"""An assistant's own sorting: checked, made into a report from the stored text, and saved."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field

from tellings.attribution.speakers import Attribution
from tellings.core.documents import Passage
from tellings.core.errors import UsageError
from tellings.core.limits import check_query
from tellings.core.results import Accounts, Quote
from tellings.judge.read_pool import ReadPool
from tellings.judge.statements import read_claim
from tellings.library.changed_sources import anchor_quotes
from tellings.library.questions import Question
from tellings.library.saved_reports import Label, SavedReportStore
from tellings.mcp.numbering import Numbering
from tellings.numbered.lines import shortened
from tellings.numbered.verified_report import Contested, Kind, Sorted, compose
from tellings.retrieval.document_sentences import Sentence
from tellings.retrieval.duplicates import fold_copies
from tellings.retrieval.pool import Pool
from tellings.store.protocol import Store

MOST_SENTENCES = 1_000  # more than a large event has
_NOTE = (
    "An assistant chose and sorted these sentences, and wrote the title. "
    "Every quote was taken from the stored text."
)


class AccountGiven(BaseModel, extra="forbid"):
    heading: Annotated[int, Field(description="The sentence that best states this account alone.")]
    sentences: Annotated[list[int], Field(description="Those that tell or back it, best first.")]


class DisputeGiven(BaseModel, extra="forbid"):
    kind: Kind
    sides: Annotated[
        list[Annotated[list[int], Field(min_length=1)]],
        Field(min_length=2, description="Each side's sentences. The sides cannot all be true."),
    ]


def make_report(
    store: Store,
    numbering: Numbering,
    topic: str,
    accounts: Sequence[AccountGiven],
    disputes: Sequence[DisputeGiven],
    undisputed: Sequence[int],
) -> Accounts:
    check_query(topic)
    told = [[account.heading, *account.sentences] for account in accounts]
    sides = [side for dispute in disputes for side in dispute.sides]
    numbers = list(dict.fromkeys(n for group in (*told, *sides, undisputed) for n in group))
    if not 0 < len(numbers) <= MOST_SENTENCES:
        raise UsageError(f"That is {len(numbers):,} sentences. Give 1 to {MOST_SENTENCES:,}.")
    _apart(told, "under two accounts")
    _apart([undisputed, [n for group in (*told, *sides) for n in group]], "disputed and undisputed")
    for dispute in disputes:
        _apart(dispute.sides, "on two sides of one dispute")

    found = {number: numbering.look_up(store, number) for number in numbers}
    numbers.sort(key=lambda number: (found[number][0].document, found[number][0].start))
    row = {number: n for n, number in enumerate(numbers)}

    def rows(group: Sequence[int]) -> list[int]:
        return [row[number] for number in dict.fromkeys(group)]

    report = compose(
        _event(topic, {number: found[number] for number in numbers}, store.language),
        [Sorted(row[group[0]], _falling(rows(group))) for group in told],
        [Contested(d.kind, [rows(side) for side in d.sides]) for d in disputes],
        _falling(rows(undisputed)),
    )
    return replace(report, notes=(_NOTE,))


def save(store: Store, report: Accounts) -> Label:
    question = Question(kind="accounts", text=report.topic)
    anchors = anchor_quotes(store, (question, report))
    return SavedReportStore(store.key).write(
        shortened(report.topic, 200), question, report, anchors
    )


def _apart(groups: Sequence[Sequence[int]], fault: str) -> None:
    counts = Counter(number for group in groups for number in set(group))
    if twice := sorted(number for number, count in counts.items() if count > 1):
        raise UsageError(f"Sentence {twice[0]} cannot be {fault}. Choose one, or leave it out.")


def _falling(rows: Sequence[int]) -> dict[int, float]:
    """Scores that keep the order given. `make_account` takes all above a half as sure."""
    return {row: 1 - rank / (2 * len(rows)) for rank, row in enumerate(rows)}


def _event(topic: str, found: Mapping[int, tuple[Quote, Passage]], language: str) -> ReadPool:
    """Each sentence keeps the speaker that it was shown with. No vectors are needed."""
    sentences, statements = [], []
    for number, (quote, passage) in found.items():
        if not passage.span.start <= quote.start < quote.end <= passage.span.end:
            raise UsageError(f"{number} is a headline. `read` it, and choose a sentence below it.")
        sentences.append(Sentence(passage, quote.start, quote.end, quote.document, quote.copies))
        speech = Attribution(claim=(quote.start, quote.end), speaker=quote.speaker)
        statements.append(replace(read_claim(quote.text), speech=speech))
    folded = fold_copies(sentences)
    origins = {copy.document: s.origin for s in folded for copy in s.copies}
    origins |= {s.document: s.origin for s in folded}
    sentences = [replace(s, origin=origins.get(s.document, s.origin)) for s in sentences]
    vectors = np.zeros((len(sentences), 0), np.float32)
    return ReadPool(topic, Pool(tuple(sentences), vectors, vectors[0], language), statements)
