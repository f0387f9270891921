"""A question as the page sends it and as a saved report keeps it, and how it is answered."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, make_dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import ConfigDict, Field, with_config

from tellings.check.drafts import parse_draft
from tellings.core.edits import NO_EDITS, Edits
from tellings.core.results import Account, Accounts, Check, Events, Outline, Said, Scenario, Search
from tellings.library.api import Library
from tellings.library.edits import check_edits
from tellings.library.options import options_of
from tellings.readers.outlines.outline_files import parse_outline
from tellings.reports.own_words import NO_WORDS, OwnWords

Result = Search | Scenario | Accounts | Outline | Said | Check | Events
# Each kind is a method of Library. With it is what makes its first argument from the page's text,
# which must never be taken for a path, or None where it takes none.
KINDS: dict[str, Callable[[str], object] | None] = {
    "accounts": lambda text: text.strip() or None,
    "scenario": str,
    "outline": parse_outline,
    "search": str,
    "said": lambda text: text.strip() or None,
    "check": parse_draft,
    "events": None,
}
if TYPE_CHECKING:
    Kind = str
else:
    Kind = Literal[*KINDS]


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class Conditions:
    """The commands' --where, as (field, value) pairs, with --since and --until."""

    where: Annotated[tuple[tuple[str, str], ...], Field(max_length=100)] = ()
    since: str | None = None
    until: str | None = None


@dataclass(frozen=True, kw_only=True)
class _Asked:
    """`text` is the topic, claim, outline, query, name or draft. A kind ignores others' options.

    `order` holds the claims of the accounts on show, so that an edit does not swap their columns.
    """

    kind: Kind
    text: str = ""
    filters: Conditions = Conditions()
    edits: Edits = NO_EDITS
    order: tuple[str, ...] = ()
    own_words: OwnWords = NO_WORDS


def page_options(kind: str) -> Iterator[tuple[str, Any, Any]]:
    """The name, type and default of each option that the page may send."""
    for name, default, option in options_of(getattr(Library, kind)):
        if page := option.page:
            bounded = Annotated[page.type, Field(ge=1, le=page.most)]  # type: ignore[name-defined]
            yield name, bounded if page.most else page.type, page.default or default


if TYPE_CHECKING:
    Question = _Asked
else:
    Question = make_dataclass(
        "Question",
        {field[0]: field for kind in KINDS for field in page_options(kind)}.values(),
        bases=(_Asked,),
        namespace={"__doc__": _Asked.__doc__, "__pydantic_config__": ConfigDict(extra="forbid")},
        frozen=True,
        kw_only=True,
    )


def ask(library: Library, question: Question) -> tuple[Question, Result]:
    """The answer, and the question with its edits moved to where their quotes now stand."""
    found, lost = check_edits(library.store, question.edits)
    edits = Edits(found.pins + lost.pins, found.drops + lost.drops)
    method, first = getattr(library, question.kind), KINDS[question.kind]
    takes = inspect.signature(method).parameters
    result: Result = method(
        *([first(question.text)] if first else []),
        **{name: getattr(question, name) for name, _, _ in page_options(question.kind)},
        where=question.filters.where,
        since=question.filters.since,
        until=question.filters.until,
        **{name: getattr(edits, name) for name in ("pins", "drops") if name in takes},
    )
    if isinstance(result, Accounts):
        result = replace(result, accounts=_in_order(result.accounts, question.order))
    return replace(question, edits=edits), result


def _in_order(accounts: Sequence[Account], claims: Sequence[str]) -> tuple[Account, ...]:
    """Each account whose claim is listed takes that place, and the others fill the gaps."""
    named = {account.claim: account for account in accounts}
    places = [named.pop(claim, None) for claim in claims]
    others = (a for a in accounts if not any(a is placed for placed in places))
    filled = [account or next(others, None) for account in places]
    return (*filter(None, filled), *others)
