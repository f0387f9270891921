"""A report as an HTML fragment. `element` escapes every string that is not already markup."""

from collections.abc import Callable, Iterable
from html import escape
from importlib.resources import files
from urllib.parse import urlsplit

from tellings.reports.timeline import HEADING
from tellings.reports.view import LONG_LIST, Entry, Listing, Part, ReportView, Table

TONES = 4


class Markup(str):
    """HTML made by `element`."""


Cite = Callable[[Entry], Markup]


def element(tag: str, *children: str | None, **attributes: str) -> Markup:
    """An element, leaving out empty children. `class_` is `class`, and `data_x` is `data-x`."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(value)}"'
        for name, value in attributes.items()
        if value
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


def outside_link(url: str, text: str) -> Markup:
    """A space, and a link to an address that `citations.link` has passed."""
    return Markup(" " + element("a", text, href=url, rel="noopener noreferrer", class_="outside"))


def article(view: ReportView, cite: Cite, *, fold: bool = False) -> Markup:
    """All but the best few quotes of a long list start hidden, and with `fold` of any list."""
    header = element(
        "header",
        element("p", view.kind, class_="kicker"),
        element("h1", view.title),
        element("p", view.summary, class_="summary"),
        _lines(view.notes, "note"),
        _lines(view.own_words, "own-words"),
    )
    parts = (_part(part, cite, 0 if fold else LONG_LIST) for part in view.parts)
    brief = "brief" if view.brief else ""
    return element("article", header, *parts, _timeline(view), _record(view), class_=brief)


def _part(part: Part, cite: Cite, longest: int) -> Markup:
    level = part.level + 1
    listings = (
        _listing(listing, level + bool(part.heading), cite, longest)
        for listing in part.listings
        if listing.entries or listing.label
    )
    return element(
        "section",
        part.heading and element(f"h{min(level, 6)}", part.heading, class_="heading"),
        _lines([part.draft], "draft"),
        _lines([part.remark], "remark"),
        _lines(part.findings, "finding"),
        _lines(part.own_words, "own-words"),
        element("div", *listings, class_="facing" if part.facing else "single"),
        _table(part.table, cite) if part.table else None,
        class_=f"part {part.role} {part.verdict}".strip(),
    )


def _listing(listing: Listing, level: int, cite: Cite, longest: int) -> Markup:
    source = listing.claim_entry
    header = element(
        "header",
        element(f"h{min(level, 6)}", listing.label, class_="label"),
        _lines([listing.name], "name"),
        _lines([source.lead_in] if source else [], "lead-in"),
        _lines([listing.claim], "claim"),
        _source(source, cite, "p") if source else None,
        _lines([listing.told_by], "told-by"),
        _lines([listing.caption], "caption"),
        _lines(listing.remarks, "remark"),
        _lines(listing.own_words, "own-words"),
    )
    best, rest = listing.best_and_rest(longest)
    shown = [_entry(entry, cite) for entry in best]
    if rest:
        folded = (_entry(entry, cite) for entry in rest)
        shown.append(element("details", element("summary", f"{len(rest)} more"), *folded))
    return element(
        "section",
        header if listing.label else None,
        element("div", *shown, class_="quotes"),
        class_=f"listing {_tone(listing.account)}".strip(),
    )


def _entry(entry: Entry, cite: Cite) -> Markup:
    runs = (element("mark", run.text) if run.marked else run.text for run in entry.runs)
    return element(
        "figure",
        _lines([entry.lead_in], "lead-in"),
        element("blockquote", *runs, dir="auto"),
        _source(entry, cite, "figcaption"),
        class_="quote",
    )


def _source(entry: Entry, cite: Cite, tag: str) -> Markup:
    """What follows a quote's words: any warning, the user's notes, and the citation."""
    host = entry.link and (urlsplit(entry.link).hostname or "").removeprefix("www.")
    cited = element(tag, cite(entry), host and outside_link(entry.link, host), class_="source")
    change = _lines([entry.change], "note gone" if entry.gone else "note")
    return Markup(change + _lines(entry.own_words, "own-words") + cited)


def _table(table: Table, cite: Cite) -> Markup:
    head = (
        element("th", column, scope="col", style=f"width: {width:.0%}")
        for column, width in zip(table.columns, table.widths, strict=True)
    )
    rows = []
    for row in table.rows:
        cells = []
        for column, cell in zip(table.columns, row, strict=True):
            lines = (element("p", x) if isinstance(x, str) else _entry(x, cite) for x in cell)
            cells.append(element("td", *lines, data_label=column))
        rows.append(element("tr", *cells))
    return element("table", element("thead", element("tr", *head)), element("tbody", *rows))


def _timeline(view: ReportView) -> Markup | None:
    if not view.timeline:
        return None
    labels = [listing.label for listing in view.parts[0].listings]
    head = [element("th", "Date", scope="col")]
    head += [element("th", label, scope="col", class_=_tone(i)) for i, label in enumerate(labels)]
    rows = []
    for day in view.timeline:
        cells = [element("th", day.date, scope="row")]
        for index, told in enumerate(day.accounts):
            chips = (element("span", telling.label, class_="chip") for telling in told)
            cells.append(element("td", *chips, class_=_tone(index), data_label=labels[index]))
        rows.append(element("tr", *cells))
    table = element("table", element("thead", element("tr", *head)), element("tbody", *rows))
    heading = element("h2", HEADING, class_="heading")
    return element("section", heading, table, class_="part timeline")


def _record(view: ReportView) -> Markup | None:
    if not view.record:
        return None
    pairs = (element("div", element("dt", k), element("dd", v)) for k, v in view.record)
    heading = element("h2", "How this report was made")
    return element("footer", heading, element("dl", *pairs), class_="record")


def _lines(texts: Iterable[str | None], class_: str) -> Markup:
    return Markup("".join(element("p", text, class_=class_, dir="auto") for text in texts if text))


def _tone(account: int | None) -> str:
    return "" if account is None else f"tone-{account % TONES}"
