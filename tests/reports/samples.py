"""Made-up results of every kind, and each format read back as its reader would see it."""

import csv
import io
import json
import random

import docx
import lxml.html
from markdown_it import MarkdownIt

from tellings.core.results import (
    Account,
    Accounts,
    Check,
    CheckedLine,
    Dispute,
    Event,
    Events,
    Group,
    Outline,
    Quotation,
    Quote,
    Said,
    Scenario,
    Search,
    Section,
    Speaker,
)
from tellings.reports.rendering import render

RECORD = {
    "settings": {"where": "outlet=Lamp"},
    "models": {"encoder": "small-encoder@abc123"},
    "notes": ("2 files were not read.",),
}


def quote(text, document="lamp.txt", *, start=0, metadata=None, **rest):
    fields = {"page": None, "before": None, "source": f"/desk/{document}", "passage": document}
    return Quote(
        text=text,
        document=document,
        start=start,
        end=start + len(text),
        metadata=metadata or {},
        **fields | rest,
    )


def search(*quotes):
    return Search(query="bridge", passages=quotes, **RECORD)


def account(claim, *quotes, **rest):
    fields = {"independent_sources": 2, "first_seen": "2029-11-03"}
    return Account(claim=claim, sentences=quotes, **fields | rest)


def said(*statements, **rest):
    speaker = Speaker(name="Jo Ash", aliases=("Dr Ash",), statements=statements, **rest)
    return Said(name="Ash", about="bridge", speakers=(speaker,), **RECORD)


def line(text, verdict="unsourced", **rest):
    fields = {"supports": (), "contradicts": ()} | rest
    return CheckedLine(text=text, start=0, end=len(text), verdict=verdict, **fields)


def check(*lines):
    return Check(draft="/desk/bridge.docx", lines=lines, **RECORD)


def events(title, other=()):
    event = Event(
        title=title,
        documents=(title.document, "post.txt"),
        first="2029-11-03",
        last="2029-11-05",
        speakers=("Jo Ash",),
        question="Why did the bridge fall?",
    )
    return Events(events=(event,), other=other, **RECORD)


def accounts(*found, undisputed=(), disputes=()):
    return Accounts(
        topic="bridge", accounts=found, undisputed=undisputed, disputes=disputes, **RECORD
    )


def outline(*sections):
    title = Section(id="bridge", path=("bridge",), passages=())
    return Outline(title="bridge", sections=(title, *sections), **RECORD)


def section(heading, *quotes, **rest):
    return Section(id=f"bridge/{heading}", path=("bridge", heading), passages=quotes, **rest)


def told(text, speaker=None, outlet="Lamp", day=3, score=0.5):
    metadata = {"outlet": outlet, "date": f"2029-11-{day:02}", "title": "The span falls"}
    return quote(text, outlet, start=len(text), speaker=speaker, metadata=metadata, score=score)


def crowded(seed):
    """Many accounts and disputes. Each quote runs from BEGIN to END."""
    rng = random.Random(seed)

    def some(count):
        for _ in range(count):
            words = " ".join(f"w{rng.randrange(999)}" for _ in range(rng.choice([8, 30, 70, 900])))
            who, outlet = f"Speaker {rng.randrange(30)}", f"Outlet {rng.randrange(30)}"
            yield told(f"BEGIN {words} END.", who, outlet, rng.randrange(1, 29), rng.random())

    lists = [tuple(some(15)) for _ in range(seed)]
    disputes = tuple(Dispute(kind="who", sides=(tuple(some(2)), tuple(some(2)))) for _ in range(9))
    return accounts(*(account(quotes[0].text, *quotes) for quotes in lists), disputes=disputes)


def every_place(one):
    """A result for each place where a quote can stand, by name."""
    other = quote("The parade went on.", "comet.txt")
    dispute = Dispute(kind="cause", sides=((one,), (other,)))
    misquoted = Quotation(text="fell", found=False, nearest=one)
    groups = (Group(value="Green", passages=(one,)), Group(value="Blue", passages=()))
    return {
        "search": search(one),
        "scenario": Scenario(claim="bridge", sentences=(one,), opposed=(), **RECORD),
        "opposed": Scenario(claim="bridge", sentences=(other,), opposed=(one,), **RECORD),
        "account": accounts(account("Rust", one), account("A barge", other)),
        "undisputed": accounts(undisputed=(one,)),
        "dispute": accounts(disputes=(dispute,)),
        "section": outline(section("Cause", one)),
        "group": outline(section("Cause", one, groups=groups)),
        "section dispute": outline(section("Cause", other, disputes=(dispute,))),
        "heading": accounts(account(one.text, one), account("A barge", other)),
        "statement": said(one),
        "change": said(other, changes=(dispute,)),
        "contradicted": said(other, contradicted=(dispute,)),
        "for": check(line("It fell.", "supported", supports=(one,))),
        "against": check(line("It fell.", "contradicted", contradicts=(one,))),
        "nearest": check(line("It fell.", quotations=(misquoted,))),
        "event": events(one),
    }


def text_of(result, **options):
    return render([result], "text", **options).decode()


def csv_rows(*results, **options):
    text = render(results, "csv", **options).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def markdown_tree(result, **options):
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return lxml.html.fromstring(reader.render(render([result], "markdown", **options).decode()))


def html_tree(result, **options):
    return lxml.html.fromstring(render([result], "html", **options))


def as_read(result, format, **options):
    """The words that a reader of the format sees."""
    if format == "csv":
        return "\n".join(cell for row in csv_rows(result, **options) for cell in row.values())
    if format == "markdown":
        return markdown_tree(result, **options).text_content()
    if format == "html":
        return html_tree(result, **options).find(".//article").text_content()
    data = render([result], format, **options)
    if format == "docx":
        body = docx.Document(io.BytesIO(data)).element.body
        return "\n".join(paragraph.text for paragraph in body.xpath(".//w:p"))
    return json.dumps(json.loads(data), ensure_ascii=False) if format == "json" else data.decode()
