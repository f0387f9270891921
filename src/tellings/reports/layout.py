"""What each kind of report says, and in what order. The larger kinds have files of their own."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import PureWindowsPath

from tellings.core.results import (
    Accounts,
    Check,
    Events,
    Outline,
    Quote,
    Report,
    Said,
    Scenario,
    Search,
    Section,
)
from tellings.core.version import VERSION
from tellings.reports.accounts_layout import accounts_parts, accounts_summary, accounts_title
from tellings.reports.characters import one_line
from tellings.reports.check_layout import check_parts, check_summary, with_meaning
from tellings.reports.citations import file_name
from tellings.reports.dispute_layout import dispute_parts
from tellings.reports.dropped import without_dropped
from tellings.reports.entries import entries
from tellings.reports.events_layout import events_parts, events_summary
from tellings.reports.own_words import NO_WORDS, OwnWords, with_own_words
from tellings.reports.said_layout import said_parts, said_summary, said_title
from tellings.reports.timeline import timeline
from tellings.reports.view import Listing, Part, ReportView
from tellings.reports.wording import NOTHING_FOUND, counted, tally


def lay_out(
    result: Report, *, dropped: Sequence[Quote] = (), own_words: OwnWords = NO_WORDS
) -> ReportView:
    result = without_dropped(result, dropped)
    match result:
        case Search():
            kind, title, (summary, parts) = "Search", result.query, _search(result)
        case Scenario():
            kind, title, (summary, parts) = "Scenario", result.claim, _scenario(result)
        case Outline():
            kind, title, (summary, parts) = "Outline", result.title, _outline(result)
        case Accounts():
            kind, title = "Accounts", accounts_title(result)
            summary, parts = accounts_summary(result), accounts_parts(result)
        case Said():
            kind, title = "Said", said_title(result)
            summary, parts = said_summary(result), said_parts(result)
        case Check():
            kind, title = "Check", _pathless(result.draft) or "The draft"
            summary, parts = check_summary(result), check_parts(result)
            result = with_meaning(result)
        case Events():
            kind, title = "Events", "What is in these documents"
            summary, parts = events_summary(result), events_parts(result)
        case _:
            raise TypeError(f"{type(result).__name__} is not a kind of report")
    view = ReportView(
        kind=kind,
        title=one_line(title),
        summary=summary,
        notes=tuple(one_line(note) for note in result.notes),
        parts=tuple(parts),
        timeline=timeline(result.accounts) if isinstance(result, Accounts) else (),
        record=record(result.settings, result.models),
        empty=summary.startswith(NOTHING_FOUND),
    )
    return with_own_words(view, own_words)


def record(settings: Mapping[str, str], models: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    pairs = [*settings.items(), *sorted(models.items()), ("tellings", VERSION)]
    return tuple((one_line(name), one_line(_pathless(value))) for name, value in pairs)


def _pathless(value: str) -> str:
    """Only the name of a file, such as a draft or a model, that was given by a path from above."""
    path = PureWindowsPath(value)  # It reads the paths of every system.
    return file_name(value) if path.root or path.parts[:1] in (("..",), ("~",)) else value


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
        key=section.id,
    )


def _tally(quotes: Iterable[Quote], noun: str) -> str:
    return tally((quote.document for quote in quotes), noun)
