"""Reports as CSV: a row for each quote, and one for each heading or report that has none."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from tellings.reports.characters import plain
from tellings.reports.citations import CORRECTED, SPEAKER_ORIGIN, caution, place, speaker_name, via
from tellings.reports.view import Entry, Listing, Part, ReportView

_METADATA = ("title", "outlet", "author", "speaker", "party", "date", "ocr")
COLUMNS = (
    *("heading", "group", "claim", "text", "before"),
    *_METADATA,
    *("source", "document", "passage", "page", "start", "end", "copies", "remark"),
    *("report", "question", "notes", "made_with"),
    *("url", "time", "via", "told_by", "counts", "verdict", "findings", "ask", "own_words"),
)
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# Without it, Excel reads UTF-8 as the machine's own code page.
_BYTE_ORDER_MARK = "\ufeff"

ReportRow = dict[str, str]


def to_csv(sheets: Sequence[ReportView]) -> str:
    output = io.StringIO()
    output.write(_BYTE_ORDER_MARK + ",".join(COLUMNS) + "\r\n")
    writer = csv.DictWriter(output, COLUMNS, quoting=csv.QUOTE_ALL)
    for view in sheets:
        about = {
            "report": view.kind.lower(),
            "question": view.title,
            "notes": " ".join(view.notes),
            "made_with": "; ".join(f"{name}: {value}" for name, value in view.record),
        }
        for row in list(_rows(view)) or [{"remark": view.summary}]:
            row |= about | {"own_words": _joined(*view.own_words, row.get("own_words", ""))}
            writer.writerow({name: _as_text(cell) for name, cell in row.items()})
    return output.getvalue()


def _rows(view: ReportView) -> Iterator[ReportRow]:
    above: dict[int, str] = {}
    for part in view.parts:
        above = {level: name for level, name in above.items() if level < part.level}
        above[part.level] = part.heading
        heading = " > ".join(filter(None, above.values()))
        where = {"heading": heading, "verdict": part.verdict, "findings": _joined(*part.findings)}
        for row in _part_rows(part):
            yield where | row | {"own_words": _joined(*part.own_words, row.get("own_words", ""))}


def _part_rows(part: Part) -> Iterator[ReportRow]:
    if part.draft and not part.listings:
        yield {"claim": part.draft, "remark": part.remark}
    for listing in part.listings:
        where = {
            "group": listing.label,
            "claim": listing.claim or part.draft,
            "told_by": listing.told_by,
            "counts": listing.caption if listing.entries or listing.documents else "",
            "ask": listing.question,
        }
        named = f"Name: {listing.name}" if listing.name else ""
        for row in _listing_rows(listing, part.remark):
            own_words = _joined(named, *listing.own_words, row.get("own_words", ""))
            yield where | row | {"own_words": own_words}


def _listing_rows(listing: Listing, remark: str) -> Iterator[ReportRow]:
    """An event has a row for each of its documents. One of them also holds its title."""
    if listing.documents:
        title = listing.claim_entry
        if title:
            yield _cells(title)
        others = (id for id in listing.documents if not title or id != title.quote.document)
        yield from ({"document": id} for id in others)
    elif listing.entries:
        yield from map(_cells, listing.entries)
    elif listing.caption or remark:
        yield {"remark": listing.caption or remark}


def _cells(entry: Entry) -> ReportRow:
    quote, carrier = entry.quote, via(entry.quote)
    corrected = quote.metadata.get(SPEAKER_ORIGIN) == CORRECTED
    return {
        "text": quote.text,
        "before": (quote.before or "") if entry.leans else "",
        **{field: quote.metadata.get(field, "") for field in _METADATA},
        "speaker": speaker_name(quote),
        "party": "" if carrier else quote.metadata.get("party", ""),
        "source": quote.source,
        "document": quote.document,
        "passage": quote.passage,
        "page": str(quote.page or ""),
        "start": str(quote.start),
        "end": str(quote.end),
        "copies": "; ".join(map(place, quote.copies)),
        "remark": _joined(caution(quote), "The reporter set the speaker." if corrected else ""),
        "url": entry.link,
        "time": quote.metadata.get("time", ""),
        "via": carrier,
        "own_words": _joined(*entry.own_words),
    }


def _joined(*texts: str) -> str:
    return " ".join(filter(None, texts))


def _as_text(cell: str) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe, as OWASP advises."""
    return ("'" if _FORMULA.match(cell) else "") + plain(cell)
