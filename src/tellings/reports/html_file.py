"""Reports as one self-contained HTML file, with each quote's context in its endnote."""

from collections.abc import Sequence
from itertools import groupby

from tellings.core.documents import Document
from tellings.core.results import Quote
from tellings.reports.characters import one_line, plain
from tellings.reports.citations import full_citation, link
from tellings.reports.context import Lookup, surroundings
from tellings.reports.footnotes import Footnotes
from tellings.reports.html_markup import Markup, article, element, outside_link, stylesheet
from tellings.reports.view import Entry, ReportView

REACH = 280
_HEAD = Markup(
    '<meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta name="color-scheme" content="light dark">'
    '<meta http-equiv="Content-Security-Policy"'
    " content=\"default-src 'none'; style-src 'unsafe-inline'\">"
)


def to_html(
    sheets: Sequence[ReportView], context: Lookup | None, dropped: Sequence[Quote] = ()
) -> str:
    notes = Footnotes()

    def cite(entry: Entry) -> Markup:
        known = len(notes)
        number = notes.number(entry.quote)
        anchor = f"quote-{number}" if number > known else ""
        return element("a", f"{entry.byline} [{number}]", href=f"#source-{number}", id=anchor)

    articles = [article(view, _in_place if view.brief else cite) for view in sheets]
    endnotes = _endnotes(notes, context, [quote.text for quote in dropped])
    sources = element(
        "section",
        element("h2", "Sources and context", class_="heading"),
        element("ol", *endnotes),
        class_="part endnotes",
    )
    title = element("title", "; ".join(view.title for view in sheets) or "Tellings")
    head = element("head", _HEAD, title, element("style", stylesheet(), "@page { margin: 18mm; }"))
    main = element("main", *articles, sources if endnotes else None)
    body = element("body", main, class_="tellings file")
    return f"<!doctype html>\n{element('html', head, body, lang='en')}\n"


def _in_place(entry: Entry) -> Markup:
    return element("span", entry.citation)


def _endnotes(notes: Footnotes, context: Lookup | None, avoid: Sequence[str]) -> list[Markup]:
    """Made document by document, so that each is fetched once and only one is held."""
    made = {}
    in_order = sorted(notes, key=lambda note: note[1].document)
    for _, group in groupby(in_order, key=lambda note: note[1].document):
        numbered = list(group)
        document = context(numbered[0][1]) if context else None
        made.update({n: _endnote(n, quote, document, avoid) for n, quote in numbered})
    return [made[number] for number in sorted(made)]


def _endnote(number: int, quote: Quote, document: Document | None, avoid: Sequence[str]) -> Markup:
    if document and document.text[quote.start : quote.end] == quote.text:
        before, after = surroundings(document, quote.start, quote.end, REACH, avoid=avoid)
    else:
        before, after = f"{one_line(quote.before)} " if quote.before else "", ""
    marked = element("mark", plain(quote.text))
    back = element("a", "Back to the quote", href=f"#quote-{number}", class_="back")
    url = link(quote)
    return element(
        "li",
        element(
            "p", full_citation(quote), url and outside_link(url, url), " ", back, class_="citation"
        ),
        element("p", plain(before), marked, plain(after), class_="context", dir="auto"),
        id=f"source-{number}",
    )
