"""Accounts on two pages. What does not fit is left out whole and counted; no quote is cut."""

from collections.abc import Iterator
from dataclasses import replace

from tellings.core.errors import UsageError
from tellings.core.results import Accounts, Quote
from tellings.reports.accounts_layout import (
    account_listing,
    accounts_summary,
    accounts_title,
    counts,
)
from tellings.reports.brief_plan import BriefPlan, plans
from tellings.reports.brief_size import MOST_WORDS, fits
from tellings.reports.brief_tables import disputed_points, short_timeline
from tellings.reports.characters import one_line
from tellings.reports.citations import brief_citation, file_name
from tellings.reports.entries import entry, rank
from tellings.reports.layout import record
from tellings.reports.own_words import NO_WORDS, OwnWords, with_own_words
from tellings.reports.rewriting import rewrite
from tellings.reports.view import Entry, Listing, Part, ReportView
from tellings.reports.wording import counted, listed, readable_date, sentence
from tellings.store.status import Status

_UNHEADED = "Its heading is too long for a brief, and is in the full report."


def lay_out_brief(
    result: Accounts, *, status: Status | None = None, own_words: OwnWords = NO_WORDS
) -> ReportView:
    """The fullest brief that fits."""
    for plan in plans():
        view = with_own_words(_brief(result, status, plan), own_words)
        if fits(view):
            return view
    raise UsageError(
        f"The question, names and notes alone fill a brief's two pages or {MOST_WORDS} words. "
        "Shorten them, or export the full report."
    )


def _brief(result: Accounts, status: Status | None, plan: BriefPlan) -> ReportView:
    accounts = result.accounts[: plan.accounts]
    listings = tuple(_account(result, index, plan) for index in range(len(accounts)))
    parts = [
        Part(heading="", listings=listings, facing=True, role="accounts") if listings else None,
        disputed_points(result.disputes, plan),
        short_timeline(accounts, plan),
        Part(heading="What was and was not read", findings=tuple(_read(result, status, plan))),
    ]
    view = ReportView(
        kind="Brief",
        title=one_line(accounts_title(result)),
        summary=accounts_summary(result),
        notes=(),
        parts=tuple(filter(None, parts)),
        timeline=(),
        record=(),
        brief=True,
    )
    last_titled: dict[tuple[str | None, str], str] = {}

    def cited(shown: Entry) -> Entry:
        """A title is left out where it is the last one given for that outlet and day."""
        quote = shown.quote
        issue = quote.metadata.get("outlet"), readable_date(quote.metadata.get("date", ""))
        new = last_titled.get(issue) != quote.document
        last_titled[issue] = quote.document
        return replace(shown, citation=brief_citation(quote, titled=plan.titles and new))

    return rewrite(view, Entry, cited)


def _account(result: Accounts, index: int, plan: BriefPlan) -> Listing:
    account, listing = result.accounts[index], account_listing(result, index, plan.names)
    best: dict[str, Quote] = {}
    for quote in sorted(account.sentences, key=rank):
        if quote.text != account.claim and plan.admits(quote):
            best.setdefault(one_line(quote.text), quote)
    listing = replace(
        listing,
        entries=tuple(map(entry, list(best.values())[: plan.quotes])),
        told_by="",
        caption=f"{listing.told_by} {sentence(', '.join(counts(account)))}".lstrip(),
    )
    if len(listing.claim) > 2 * plan.longest:
        return replace(listing, claim=_UNHEADED, claim_entry=None, own_words=())
    return listing


def _read(result: Accounts, status: Status | None, plan: BriefPlan) -> Iterator[str]:
    sides = (side for dispute in result.disputes for side in dispute.sides)
    lists = [result.undisputed, *(account.sentences for account in result.accounts), *sides]
    quotes = {(quote.document, quote.start) for quotes in lists for quote in quotes}
    quoted = counted(len({document for document, _ in quotes}), "document")
    extent = f"The full report quotes {counted(len(quotes), 'sentence')} from {quoted}"
    extent += f", of {status.documents:,} in the library." if status else "."
    if more := len(result.accounts[plan.accounts :]):
        extent += f" It has {counted(more, 'more account')}."
    yield f"{extent} No quote here is shortened."
    if status and status.problems:
        files = listed((file_name(problem.source) for problem in status.problems), plan.names)
        yield sentence(f"Not read, or not in full: {files}")
    elif status:
        yield "No file was left unread."
    yield from map(one_line, result.notes[: plan.notes])
    if more := len(result.notes[plan.notes :]):
        yield f"The full report has {counted(more, 'more note')}."
    settings = {name: value for name, value in result.settings.items() if name != "claims"}
    *chosen, (_, version) = record(settings, {})
    yield sentence("; ".join([f"Made with Tellings {version}", *map(": ".join, chosen)]))
