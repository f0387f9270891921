"""What each kind of report says, and in what order. The wording of every format is here."""

from collections.abc import Iterable

from tellings.core.results import (
    Account,
    Accounts,
    Outline,
    Quote,
    Report,
    Scenario,
    Search,
    Section,
)
from tellings.core.version import VERSION
from tellings.reports.characters import one_line
from tellings.reports.citations import counted, readable_date
from tellings.reports.dispute_layout import dispute_parts
from tellings.reports.entries import entries
from tellings.reports.timeline import timeline
from tellings.reports.view import Listing, Part, ReportView

BEST_OF_ACCOUNT = 5
BEST_UNDISPUTED = 6
NOTHING_FOUND = "Nothing found."


def lay_out(result: Report) -> ReportView:
    match result:
        case Search():
            kind, title, (summary, parts) = "Search", result.query, _search(result)
        case Scenario():
            kind, title, (summary, parts) = "Scenario", result.claim, _scenario(result)
        case Accounts():
            title = result.topic or ("Claims compared" if result.accounts else "All documents")
            kind, (summary, parts) = "Accounts", _accounts(result)
        case Outline():
            kind, title, (summary, parts) = "Outline", result.title, _outline(result)
        case _:
            raise TypeError(f"{type(result).__name__} is not a kind of report")
    record = [*result.settings.items(), *sorted(result.models.items()), ("tellings", VERSION)]
    return ReportView(
        kind=kind,
        title=one_line(title),
        summary=summary,
        notes=tuple(one_line(note) for note in result.notes),
        parts=tuple(parts),
        timeline=timeline(result.accounts) if isinstance(result, Accounts) else (),
        record=tuple((one_line(name), one_line(value)) for name, value in record),
    )


def _search(result: Search) -> tuple[str, list[Part]]:
    if not result.passages:
        return NOTHING_FOUND, []
    listing = Listing(entries=entries(result.passages), under="")
    return _tally(result.passages, "passage") + ".", [Part(heading="", listings=(listing,))]


def _scenario(result: Scenario) -> tuple[str, list[Part]]:
    if not result.sentences and not result.opposed:
        return NOTHING_FOUND, []
    told = Listing(
        entries=entries(result.sentences),
        label="The claim's story",
        caption="In reading order" if result.sentences else "No sentence tells it.",
        account=0,
        under="",
    )
    opposed = Listing(
        entries=entries(result.opposed),
        label="What opposes it",
        caption="" if result.opposed else "No sentence that opposes it was found.",
        account=1,
    )
    support = _tally(result.sentences, "sentence") if result.sentences else "Nothing found for it"
    summary = f"{support}; {len(result.opposed) or 'none'} opposed."
    return summary, [Part(heading="", listings=(told, opposed), facing=True, role="accounts")]


def _accounts(result: Accounts) -> tuple[str, list[Part]]:
    if not (result.accounts or result.undisputed or result.disputes):
        return NOTHING_FOUND, []
    listings = tuple(_account(account, index) for index, account in enumerate(result.accounts))
    parts = [Part(heading="", listings=listings, facing=True, role="accounts")] if listings else []
    if result.disputes:
        parts += [
            Part(heading="Disputes", role="disputes"),
            *dispute_parts(result.disputes, 2, result.accounts),
        ]
    if result.undisputed:
        agreed = Listing(entries=entries(result.undisputed, best=BEST_UNDISPUTED), under="")
        remark = "Nothing found contradicts these. That does not make them true."
        parts.append(Part(heading="Undisputed", remark=remark, listings=(agreed,)))
    disputes = counted(len(result.disputes), "dispute") if result.disputes else "no disputes"
    if len(listings) > 1:
        return f"{len(listings)} accounts and {disputes}.", parts
    if not listings:
        return f"No account stands out; {disputes}.", parts
    if result.disputes:
        return f"One account, with {disputes} over its details.", parts
    return "One account: no rival and no dispute was found.", parts


def _account(account: Account, index: int) -> Listing:
    facts = [
        counted(len(account.sentences), "sentence"),
        counted(account.independent_sources, "independent source"),
    ]
    if account.first_seen:
        facts.append(f"first seen {readable_date(account.first_seen)}")
    own = entries([quote for quote in account.sentences if quote.text == account.claim])
    return Listing(
        entries=entries(account.sentences, best=BEST_OF_ACCOUNT, heading=account.claim),
        claim_entry=own[0] if own else None,
        label=f"Account {index + 1}",
        claim=one_line(account.claim),
        caption=one_line(" · ".join(facts)) if account.sentences else "No sentence tells it.",
        account=index,
        under=account.claim,
    )


def _outline(result: Outline) -> tuple[str, list[Part]]:
    parts = []
    for section in result.sections:
        part = _section(section)
        parts += [part, *dispute_parts(section.disputes, part.level + 1)]
    passages = [quote for section in result.sections for quote in section.passages]
    if not passages:
        return NOTHING_FOUND, parts
    empty = sum(not section.passages for section in result.sections if len(section.path) > 1)
    gaps = f"; {counted(empty, 'heading')} left empty" if empty else ""
    return f"{_tally(passages, 'passage')}{gaps}.", parts


def _section(section: Section) -> Part:
    is_title = len(section.path) == 1
    listings = tuple(
        Listing(
            entries=entries(group.passages),
            label=one_line(group.value) or "Not stated",
            caption="" if group.passages else NOTHING_FOUND,
            under=section.id,
        )
        for group in section.groups
    )
    return Part(
        heading="" if is_title else one_line(section.path[-1]),
        level=max(1, len(section.path) - 1),
        remark="" if section.passages or is_title else "Nothing found for this heading.",
        listings=listings or (Listing(entries=entries(section.passages), under=section.id),),
        facing=bool(listings),
        role="section",
    )


def _tally(quotes: Iterable[Quote], noun: str) -> str:
    documents = [quote.document for quote in quotes]
    if not documents:
        return f"No {noun}s"
    return f"{counted(len(documents), noun)} from {counted(len(set(documents)), 'document')}"
