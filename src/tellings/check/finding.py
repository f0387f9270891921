"""Each sentence of a draft with its verdict, and the quotes for and against it."""

from collections.abc import Callable, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np

from tellings.attribution.words import PRONOUNS, SAYING, TITLES
from tellings.check.candidates import JUDGED, find_candidates
from tellings.check.evidence import Evidence, judge_all, read_evidence
from tellings.check.lines import DraftSentence, read_lines
from tellings.check.quotations import SPEECH_WORDS, Checked, check_quotation
from tellings.check.verdicts import (
    CONTRADICTED,
    DISPUTED,
    SUPPORTED,
    UNSOURCED,
    VERDICTS,
    Finding,
    weigh,
)
from tellings.core.documents import Document
from tellings.core.filters import NO_FILTERS, Filters
from tellings.core.results import Check, CheckedLine, Quote
from tellings.judge.local import LocalJudge
from tellings.models.learned import shipped
from tellings.models.runtime import Models
from tellings.store.protocol import Store

Weigher = Callable[[Sequence[Evidence]], list[Finding]]

# The chance at which a sentence is shown: on a side that the verdict rests on, and on another.
_SHOWN, _SHOWN_ANYWAY = 0.05, 0.25
_COUNTED = 0.4  # as an independent source
_RESTS_ON = {SUPPORTED: (0,), CONTRADICTED: (1,), DISPUTED: (0, 1), UNSOURCED: ()}
_LABELS_LISTED = 5
_GIVEN_TO_A_WEIGHER = 15  # sentences to a claim, which a chat model reads in one request


class _Part(NamedTuple):
    claim: str
    verdict: str
    supports: tuple[Quote, ...]
    contradicts: tuple[Quote, ...]
    sources: int


def check_draft(
    store: Store,
    models: Models,
    draft: Document,
    *,
    filters: Filters = NO_FILTERS,
    weigher: Weigher | None = None,
) -> Check:
    """A `weigher` takes the place of the local judge."""
    lines, labels = read_lines(draft, store.language)
    claims = [claim for line in lines for claim in line.claims]
    speakers = [line.speaker_of(claim) for line in lines for claim in line.claims]
    weights = shipped("check")
    models.uses("check", weights.version)
    count = _GIVEN_TO_A_WEIGHER if weigher else JUDGED
    near = [one.best(weights, count) for one in find_candidates(store, models, claims, filters)]
    evidence = read_evidence(near, speakers, store.language)
    findings = weigher(evidence) if weigher else _weighed_here(evidence, models)
    parts = map(_part, evidence, findings)
    checked = tuple(_line(store, line, [next(parts) for _ in line.claims]) for line in lines)
    notes = []
    if not store.counts().documents:
        notes.append(
            "The library holds no documents to check against. Add some with `tellings index`."
        )
    elif not any(found.sentences for found in near):
        among = "that passes the filters " * (filters != NO_FILTERS)
        notes.append(f"No document {among}has any of the draft's words.")
    if labels:
        listed = ", ".join(f"“{label}”" for label in labels[:_LABELS_LISTED])
        more = f" and {len(labels) - _LABELS_LISTED:,} more" * (len(labels) > _LABELS_LISTED)
        notes.append(f"Not checked, as a heading or a byline: {listed}{more}.")
    return Check(draft=draft.source, lines=checked, notes=tuple(notes))


def _weighed_here(evidence: Sequence[Evidence], models: Models) -> list[Finding]:
    judge = LocalJudge(models, JUDGED * len(evidence))
    odds = judge_all(evidence, judge, shipped("check"))
    return [weigh(own, its, shipped("check")) for own, its in zip(evidence, odds, strict=True)]


def _part(evidence: Evidence, finding: Finding) -> _Part:
    sentences, chances = evidence.near.sentences, finding.chances
    sides: list[list[int]] = []
    for side in (0, 1):
        rests = side in _RESTS_ON[finding.verdict]
        least = _SHOWN if rests else _SHOWN_ANYWAY
        ranked = np.argsort(-chances[:, side], kind="stable").tolist()
        # A sentence is shown once, on its likelier side, unless a verdict would lack its quote.
        own = [r for r in ranked if chances[r, side] >= max(least, chances[r, 1 - side])]
        sides.append(own or ranked[: int(rests)])
    supports, contradicts = (
        tuple(evidence.quote(row, chances[row, side]) for row in rows)
        for side, rows in enumerate(sides)
    )
    counted = [row for n, row in enumerate(sides[0]) if not n or chances[row, 0] >= _COUNTED]
    sources = len({sentences[row].origin for row in counted}) * (0 in _RESTS_ON[finding.verdict])
    return _Part(evidence.claim.text, finding.verdict, supports, contradicts, sources)


def _line(store: Store, line: DraftSentence, parts: Sequence[_Part]) -> CheckedLine:
    quoted = [check_quotation(store, line, words) for words in line.quotations]
    worst = min(parts, key=lambda part: (VERDICTS.index(part.verdict), part.sources))
    if all(part.verdict == SUPPORTED for part in parts):
        by_turns = chain.from_iterable(zip_longest(*(part.supports for part in parts)))
        supports = {(quote.document, quote.start): quote for quote in by_turns if quote}
        claim = worst.claim if len(parts) == 1 else line.text
        worst = worst._replace(claim=claim, supports=tuple(supports.values()))
    worst = _with_quotations(worst, line, quoted)
    return CheckedLine(
        text=line.text,
        start=line.start,
        end=line.end,
        verdict=worst.verdict,
        supports=worst.supports,
        contradicts=worst.contradicts,
        quotations=tuple(checked.quotation for checked in quoted),
        independent_sources=worst.sources,
        part=None if worst.claim.split() == line.text.split() else worst.claim,
    )


def _with_quotations(part: _Part, line: DraftSentence, quoted: Sequence[Checked]) -> _Part:
    """Exact matching overrules the judge, either way."""
    for quotation, _, misattributed in quoted:
        if misattributed and quotation.nearest:
            return _Part(quotation.text, CONTRADICTED, (), (quotation.nearest,), 0)
    doubted = [
        q.text
        for q, _, _ in quoted
        if not q.found or (q.warning and len(q.text.split()) >= SPEECH_WORDS)
    ]
    if doubted:
        if part.verdict == SUPPORTED:
            return part._replace(claim=doubted[0], verdict=UNSOURCED, sources=0)
    elif _only_quotes(line) and all(checked.confirmed for checked in quoted):
        exact = tuple(dict.fromkeys(q.nearest for q, _, _ in quoted if q.nearest))
        # With no speaker, the words are a claim like any other, which a source may dispute.
        if part.verdict == UNSOURCED or (line.speaker and part.verdict == DISPUTED):
            return _Part(line.text, SUPPORTED, exact, (), 1)
    return part


def _only_quotes(line: DraftSentence) -> bool:
    """Whether it is a quotation with no more than a speech tag."""
    tag = {*SAYING, *TITLES, *PRONOUNS, "the", *(line.speaker or "").casefold().split()}
    narrated = (word.casefold().rstrip(".") for word in line.narration.split() if word[0].isalnum())
    spoken = sum(len(words.split()) for words in line.quotations)
    return spoken >= SPEECH_WORDS and tag.issuperset(narrated)
