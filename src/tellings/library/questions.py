"""A question as the page sends it and as a saved report keeps it, and how it is answered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, with_config

from tellings.core.edits import NO_EDITS, Edits, Pin
from tellings.core.errors import UsageError
from tellings.core.filters import make_filters
from tellings.core.results import Account, Accounts, Outline, Quote, Scenario, Search
from tellings.library.anchors import find_again
from tellings.library.answerer import Answerer
from tellings.outline.settings import OutlineSettings
from tellings.readers.outlines.outline_files import parse_outline
from tellings.reports.citations import counted, place

MOST_EDITS = 1_000
Result = Search | Scenario | Accounts | Outline


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class Conditions:
    """The commands' --where, as (field, value) pairs, with --since and --until."""

    where: Annotated[tuple[tuple[str, str], ...], Field(max_length=100)] = ()
    since: str | None = None
    until: str | None = None


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    """`text` is the topic, claim, outline or query. Each kind ignores the others' options.

    `order` holds the claims of the accounts on show, so that an edit does not swap their columns.
    """

    kind: Literal["accounts", "scenario", "outline", "search"]
    text: str = ""
    claims: tuple[str, ...] = ()
    sentences: Annotated[int | None, Field(ge=1, le=100)] = None
    per_heading: Annotated[int, Field(ge=1, le=50)] = 3
    by: str | None = None
    disputes: bool = False
    phrase: bool = False
    limit: Annotated[int, Field(ge=1, le=200)] = 20
    filters: Conditions = Conditions()
    edits: Edits = NO_EDITS
    order: tuple[str, ...] = ()


def ask(answerer: Answerer, question: Question) -> tuple[Question, Result]:
    """The answer, and the question with its edits moved to where their quotes now stand."""
    edits, lost = _checked(answerer, question.edits)
    result = _answer(answerer, question, edits)
    settings = dict(result.settings)
    if edits != NO_EDITS:
        settings["edits"] = f"{len(edits.pins)} pinned or moved, {len(edits.drops)} dropped"
    notes = [
        f"A pinned quote is left out, because {place(quote)} no longer has it: “{quote.text}”"
        for quote in (pin.quote for pin in lost.pins)
    ]
    kept = Edits(edits.pins + lost.pins, edits.drops + lost.drops)
    result = replace(result, settings=settings, notes=(*result.notes, *notes))
    return replace(question, edits=kept), result


def _answer(answerer: Answerer, question: Question, edits: Edits) -> Result:
    text, conditions = question.text, question.filters
    filters = make_filters(conditions.where, conditions.since, conditions.until)
    match question.kind:
        case "search":
            return answerer.search(
                text, limit=question.limit, phrase=question.phrase, filters=filters, edits=edits
            )
        case "scenario":
            return answerer.scenario(
                text, sentences=question.sentences, filters=filters, edits=edits
            )
        case "accounts":
            topic = text.strip() or None
            found = answerer.accounts(topic, claims=question.claims, filters=filters, edits=edits)
            return replace(found, accounts=_in_order(found.accounts, question.order))
        case "outline":
            root = parse_outline(text)
            settings = OutlineSettings(per_heading=question.per_heading, by=question.by)
            return answerer.outline(
                root, settings, disputes=question.disputes, filters=filters, edits=edits
            )


def _in_order(accounts: Sequence[Account], claims: Sequence[str]) -> tuple[Account, ...]:
    """Each account whose claim is listed takes that place, and the others fill the gaps."""
    named = {account.claim: account for account in accounts}
    places = [named.pop(claim, None) for claim in claims]
    others = (a for a in accounts if not any(a is placed for placed in places))
    filled = [account or next(others, None) for account in places]
    return (*filter(None, filled), *others)


def _checked(answerer: Answerer, edits: Edits) -> tuple[Edits, Edits]:
    """The edits whose quotes the library has, remade from its own text, and the others."""
    if (count := len(edits.pins) + len(edits.drops)) > MOST_EDITS:
        raise UsageError(
            f"The report has {counted(count, 'edit')}, and the limit is {MOST_EDITS:,}. "
            "Take some back, or narrow the question with a filter."
        )
    quotes = [*(pin.quote for pin in edits.pins), *edits.drops]
    documents = answerer.store.documents([quote.document for quote in quotes])
    now: dict[Quote, Quote] = {}
    for quote in quotes:
        if found := find_again(answerer.store, documents.get(quote.document), quote):
            now[quote] = found
    found_edits = Edits(
        tuple(Pin(now[pin.quote], pin.under) for pin in edits.pins if pin.quote in now),
        tuple(now[quote] for quote in edits.drops if quote in now),
    )
    lost_edits = Edits(
        tuple(pin for pin in edits.pins if pin.quote not in now),
        tuple(quote for quote in edits.drops if quote not in now),
    )
    return found_edits, lost_edits
