"""Answering the page's question, with the edits that it brings from an earlier answer."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from difflib import get_close_matches

from tellings.core.errors import InputError
from tellings.core.results import Accounts, Outline
from tellings.library.api import Library
from tellings.library.changed_sources import follow
from tellings.library.questions import Question, Result, ask
from tellings.readers.outlines.outline_files import parse_outline
from tellings.reports.accounts_layout import heading_quote
from tellings.reports.wording import counted, listed
from tellings.store.protocol import Store
from tellings.web.answers import Held
from tellings.web.carrying_over import account_heirs, heading_heirs, places, renamed_places

_MOST_VALUES = 5_000  # of a field, among which a mistyped one is looked for
_SUGGESTED = 5


def catch_up(library: Library) -> tuple[str, ...]:
    """Follow the folder, or else say why not: what was read from it can still be shown."""
    try:
        library.refresh()
    except InputError as error:
        return (
            f"{error} Until then, this is checked against the documents as they were last read.",
        )
    return ()


def answer(
    library: Library, question: Question, earlier: Held | None, notices: list[str]
) -> tuple[Question, Result]:
    library.refresh()
    if earlier and not earlier.elsewhere:
        question = follow(library.store, question, earlier.anchors)
    notices += _unknown_values(library.store, question)
    if question.kind == "accounts":
        return _accounts(library, question, earlier, notices)
    if question.kind == "outline":
        root = parse_outline(question.text)
        before = earlier.result.sections if earlier and isinstance(earlier.result, Outline) else ()
        question = renamed_places(question, heading_heirs(places(question), before, root))
        ids = {"", *(heading.id for heading in root.walk())}
        if stray := sum(pin.under not in ids for pin in question.edits.pins):
            notices.append(f"Under the title, for want of a heading: {counted(stray, 'pin')}.")
    return ask(library, question)


def _accounts(
    library: Library, question: Question, earlier: Held | None, notices: list[str]
) -> tuple[Question, Accounts]:
    """A pin under a heading that was moved, dropped or corrected would bring those words back as
    a claim. So the accounts are first found without such pins, which then go to the heir."""
    before = earlier.result.accounts if earlier and isinstance(earlier.result, Accounts) else ()
    shown = tuple(dict.fromkeys([*(account.claim for account in before), *question.order]))
    question, edits = replace(question, order=shown), question.edits
    typed = {claim.strip() for claim in getattr(question, "claims")}  # noqa: B009
    quoted = ({pin.under for pin in edits.pins} & set(shown)) - typed
    taken = (*edits.drops, *(pin.quote for pin in edits.pins if pin.under != pin.quote.text))
    stale = quoted & {quote.text for quote in taken}
    question, result = _ask_without(library, question, stale)
    if unheld := quoted & {a.claim for a in result.accounts if not heading_quote(a)}:
        stale |= unheld
        question, result = _ask_without(library, question, stale)

    was = earlier.question if earlier else question
    alike = (was.text, was.filters) == (question.text, question.filters)
    heirs = account_heirs(shown, before, result.accounts, alike=alike)
    question = renamed_places(question, heirs)
    if stale & heirs.keys():
        question, result = _ask_without(library, question, stale - heirs.keys())
    rank = {claim: place for place, claim in enumerate(question.order)}
    accounts = tuple(sorted(result.accounts, key=lambda a: rank.get(a.claim, len(rank))))
    claims = [account.claim for account in accounts]
    gone = [claim for claim in question.order if claim in places(question) - set(claims)]
    if gone:
        notices.append("Some of your edits are for an account that is not in this answer.")
    return replace(question, order=(*claims, *gone)), replace(result, accounts=accounts)


def _ask_without(
    library: Library, question: Question, names: Collection[str]
) -> tuple[Question, Accounts]:
    """The pins under these names are not heeded, but stay in the question."""
    pins = question.edits.pins
    heeded = tuple(pin for pin in pins if pin.under not in names)
    asked, result = ask(library, replace(question, edits=replace(question.edits, pins=heeded)))
    assert isinstance(result, Accounts)
    pins = (*asked.edits.pins, *(pin for pin in pins if pin.under in names))
    return replace(asked, edits=replace(asked.edits, pins=pins)), result


def _unknown_values(store: Store, question: Question) -> Iterator[str]:
    for field, value in dict.fromkeys(question.filters.where):
        known = {v.casefold(): v for v, _ in store.values(field.strip(), _MOST_VALUES)}
        wanted = value.strip().casefold()
        if 0 < len(known) < _MOST_VALUES and wanted not in known:
            near = [v for v in known if wanted in v] + get_close_matches(wanted, known, _SUGGESTED)
            choices = listed((f"“{known[v]}”" for v in near or known), _SUGGESTED)
            name = "file name" if field == "source" else field
            yield (
                f"No document has the {name} “{value}”, and a filter must match whole. "
                f"{'Nearest' if near else 'There are'}: {choices}."
            )
