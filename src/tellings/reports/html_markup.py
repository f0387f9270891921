"""A report as an HTML fragment. `element` escapes every string that is not already markup."""

from collections.abc import Callable
from html import escape
from importlib.resources import files

from tellings.reports.view import Entry, Listing, Part, ReportView

TONES = 4


class Markup(str):
    """HTML made by `element`."""


Cite = Callable[[Entry], Markup]


def element(tag: str, *children: str | None, **attributes: str) -> Markup:
    """An element, leaving out empty children. `class_` stands for `class`."""
    written = "".join(
        f' {name.rstrip("_")}="{escape(value)}"' for name, value in attributes.items() if value
    )
    inner = "".join(
        child if isinstance(child, Markup) else escape(child, quote=False)
        for child in children
        if child
    )
    return Markup(f"<{tag}{written}>{inner}</{tag}>")


def stylesheet() -> Markup:
    """The report's rules, all scoped to `.tellings`. The page loads the same file."""
    return Markup(files("tellings.reports").joinpath("report.css").read_text("utf-8"))


def article(view: ReportView, cite: Cite, *, fold: bool = False) -> Markup:
    """With `fold`, all but the best few quotes of a list start hidden."""
    header = element(
        "header",
        element("p", view.kind, class_="kicker"),
        element("h1", view.title),
        element("p", view.summary, class_="summary"),
        *(element("p", note, class_="note") for note in view.notes),
    )
    parts = (_part(part, cite, fold) for part in view.parts)
    return element("article", header, *parts, _timeline(view), _record(view))


def _part(part: Part, cite: Cite, fold: bool) -> Markup:
    level = part.level + 1
    listings = (
        _listing(listing, level + bool(part.heading), cite, fold)
        for listing in part.listings
        if listing.entries or listing.label
    )
    return element(
        "section",
        part.heading and element(f"h{min(level, 6)}", part.heading, class_="heading"),
        part.remark and element("p", part.remark, class_="remark"),
        element("div", *listings, class_="facing" if part.facing else "single"),
        class_=f"part {part.role}",
    )


def _listing(listing: Listing, level: int, cite: Cite, fold: bool) -> Markup:
    shown = [_entry(entry, cite) for entry in listing.entries if entry.best or not fold]
    folded = [_entry(entry, cite) for entry in listing.entries if fold and not entry.best]
    header = element(
        "header",
        listing.label and element(f"h{min(level, 6)}", listing.label, class_="label"),
        listing.claim and element("p", listing.claim, class_="claim"),
        listing.caption and element("p", listing.caption, class_="caption"),
    )
    more = element("details", element("summary", f"{len(folded)} more"), *folded)
    return element(
        "section",
        header if listing.label else None,
        element("div", *shown, more if folded else None, class_="quotes"),
        class_=f"listing {_tone(listing.account)}".strip(),
    )


def _entry(entry: Entry, cite: Cite) -> Markup:
    runs = (element("mark", run.text) if run.marked else run.text for run in entry.runs)
    return element(
        "figure",
        entry.lead_in and element("p", entry.lead_in, class_="lead-in", dir="auto"),
        element("blockquote", *runs, dir="auto"),
        entry.change and element("p", entry.change, class_="note"),
        element("figcaption", cite(entry)),
        class_="quote",
    )


def _timeline(view: ReportView) -> Markup | None:
    if not view.timeline:
        return None
    head = [element("th", "Date", scope="col")] + [
        element("th", listing.label, scope="col", class_=_tone(listing.account))
        for listing in view.parts[0].listings
    ]
    rows = []
    for day in view.timeline:
        cells = (
            element("td", *(element("span", t.label, class_="chip") for t in told), class_=_tone(i))
            for i, told in enumerate(day.accounts)
        )
        rows.append(element("tr", element("th", day.date, scope="row"), *cells))
    table = element("table", element("thead", element("tr", *head)), element("tbody", *rows))
    heading = element("h2", "Who told it when", class_="heading")
    return element("section", heading, table, class_="part timeline")


def _record(view: ReportView) -> Markup:
    pairs = (element("div", element("dt", k), element("dd", v)) for k, v in view.record)
    heading = element("h2", "How this report was made")
    return element("footer", heading, element("dl", *pairs), class_="record")


def _tone(account: int | None) -> str:
    return "" if account is None else f"tone-{account % TONES}"
