"""Edits made to a result as it stands, without working it out again.

A saved report is edited in this way only. On a fresh answer, which was worked out around its pins
and drops already, all that is left to do is to set the speakers that the user corrected.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from tellings.core.edits import NO_EDITS, Edits
from tellings.core.results import (
    Accounts,
    Dispute,
    Group,
    Outline,
    Quote,
    Said,
    Scenario,
    Search,
    Section,
)
from tellings.library.questions import Question, Result
from tellings.reports.characters import one_line
from tellings.reports.citations import CORRECTED, SPEAKER_ORIGIN
from tellings.reports.own_words import identity
from tellings.reports.rewriting import every, rewrite
from tellings.text.copies import group_copies
from tellings.web.carrying_over import renamed_places
from tellings.web.recounting import recounted, regrouped

Quotes = tuple[Quote, ...]
# Gives a list after the edits, from what pins call it (None if it takes none) and its quotes.
Arrange = Callable[[str | None, Iterable[Quote]], Quotes]


def edited(question: Question, found: Result) -> tuple[Question, Result]:
    """Only quotes that are in `found` are ever placed, so an edit cannot put words in a source."""
    speakers = {identity(one.quote): one.speaker for one in question.own_words.speakers}

    def corrected(quote: Quote) -> Quote:
        if identity(quote) not in speakers:
            return quote
        name = one_line(speakers[identity(quote)] or "") or None
        return replace(quote, speaker=name, metadata={**quote.metadata, SPEAKER_ORIGIN: CORRECTED})

    result = rewrite(found, Quote, corrected) if speakers else found
    if isinstance(found, Accounts) and isinstance(result, Accounts):
        return _accounts(question, found, result)
    edits = question.edits
    match result:
        case Search():
            result = replace(result, passages=_arranger(result, edits)("", result.passages))
        case Scenario():
            arrange = _arranger(result, edits)
            told = arrange("", result.sentences)
            opposed = tuple(q for q in arrange(None, result.opposed) if q not in told)
            result = replace(result, sentences=told, opposed=opposed)
        case Outline():
            result = _outline(result, edits)
        case Said():
            result = regrouped(result, edits.drops)
        case _:
            return question, result
    return question, _recorded(result, edits)


def _accounts(question: Question, found: Accounts, result: Accounts) -> tuple[Question, Result]:
    """An account that loses its heading takes another of its own sentences, so any of those may
    be what an edit calls it."""
    known_as = {q.text: account.claim for account in found.accounts for q in account.sentences}
    for pin in question.edits.pins:
        if pin.quote.text in question.order and known_as.get(pin.quote.text) == pin.under:
            del known_as[pin.quote.text]  # It headed another account, and was moved here.
    known_as |= {"": "", **{account.claim: account.claim for account in found.accounts}}
    arrange = _arranger(result, question.edits, known_as)
    now = {
        was.claim: recounted(was, arrange(was.claim, account.sentences))
        for was, account in zip(found.accounts, result.accounts, strict=True)
    }
    result = replace(
        result,
        accounts=tuple(filter(None, now.values())),
        undisputed=arrange("", result.undisputed),
        disputes=_disputes(result.disputes, arrange),
    )
    names = {name: account.claim for name, was in known_as.items() if (account := now.get(was))}
    return renamed_places(question, names), _recorded(result, question.edits)


def _outline(result: Outline, edits: Edits) -> Outline:
    arrange = _arranger(result, edits, {section.id: section.id for section in result.sections})
    by_speaker = result.settings.get("by", "").strip().lower() == "speaker"
    group_of = {
        identity(quote): quote.speaker or "(no speaker)"
        if by_speaker and SPEAKER_ORIGIN in quote.metadata
        else group.value
        for section in result.sections
        for group in section.groups
        for quote in group.passages
    }

    def filled(section: Section) -> Section:
        passages = arrange(section.id, section.passages)
        members: dict[str, list[Quote]] = {group.value: [] for group in section.groups}
        for quote in passages if group_of else ():
            members.setdefault(group_of.get(identity(quote), ""), []).append(quote)
        # An empty group reads "Nothing found", which is untrue of one that was emptied.
        silent = {group.value for group in section.groups if passages and not group.passages}
        groups = (Group(value=v, passages=tuple(q)) for v, q in members.items() if q or v in silent)
        disputes = _disputes(section.disputes, arrange)
        return replace(section, passages=passages, groups=tuple(groups), disputes=disputes)

    return replace(result, sections=tuple(map(filled, result.sections)))


def _disputes(disputes: Iterable[Dispute], arrange: Arrange) -> tuple[Dispute, ...]:
    left = (
        replace(dispute, sides=tuple(filter(None, (arrange(None, s) for s in dispute.sides))))
        for dispute in disputes
    )
    return tuple(dispute for dispute in left if len(dispute.sides) > 1)


def _arranger(result: Result, edits: Edits, places: dict[str, str] | None = None) -> Arrange:
    """`places` gives the list that each name means. Without it there is one list."""
    quotes = {identity(quote): quote for quote in reversed(every(result, Quote))}
    named = {identity(p.quote): "" if places is None else places.get(p.under) for p in edits.pins}
    pinned = {key: under for key, under in named.items() if under is not None and key in quotes}
    dropped = _with_copies(edits.drops, list(quotes.values())) - named.keys()

    def arrange(under: str | None, listed: Iterable[Quote]) -> Quotes:
        kept = [quote for quote in listed if identity(quote) not in dropped]
        if under is None:
            return tuple(kept)
        kept = [quote for quote in kept if pinned.get(identity(quote), under) == under]
        present = set(map(identity, kept))
        return (*kept, *(quotes[k] for k, to in pinned.items() if to == under and k not in present))

    return arrange


def _with_copies(drops: Quotes, quotes: list[Quote]) -> set[tuple[str, str]]:
    """The drops, and those of the quotes that have their wording."""
    together = [*drops, *quotes] if drops else []
    groups = group_copies([quote.text for quote in together])
    return {identity(together[i]) for group in groups if group[0] < len(drops) for i in group}


def _recorded(result: Result, edits: Edits) -> Result:
    settings = {name: value for name, value in result.settings.items() if name != "edits"}
    if edits != NO_EDITS:
        settings["edits"] = f"{len(edits.pins)} pinned or moved, {len(edits.drops)} dropped"
    return replace(result, settings=settings)
