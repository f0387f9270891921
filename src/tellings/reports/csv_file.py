"""Reports as CSV: a row for each quote, and one for each heading or report that has none."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from tellings.reports.characters import plain
from tellings.reports.citations import caution, place
from tellings.reports.view import Entry, ReportView

_METADATA = ("title", "outlet", "author", "speaker", "party", "date", "ocr")
COLUMNS = (
    *("heading", "group", "claim", "text", "before"),
    *_METADATA,
    *("source", "document", "passage", "page", "start", "end", "copies", "remark"),
    *("report", "question", "notes", "made_with"),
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
            writer.writerow({name: _as_text(cell) for name, cell in (row | about).items()})
    return output.getvalue()


def _rows(view: ReportView) -> Iterator[ReportRow]:
    above: dict[int, str] = {}
    for part in view.parts:
        above = {level: name for level, name in above.items() if level < part.level}
        above[part.level] = part.heading
        heading = " > ".join(filter(None, above.values()))
        for listing in part.listings:
            where = {"heading": heading, "group": listing.label, "claim": listing.claim}
            if not listing.entries and (remark := listing.caption or part.remark):
                yield where | {"remark": remark}
            for entry in listing.entries:
                yield where | _cells(entry)


def _cells(entry: Entry) -> ReportRow:
    quote = entry.quote
    return {
        "text": quote.text,
        "before": (quote.before or "") if entry.leans else "",
        **{field: quote.metadata.get(field, "") for field in _METADATA},
        "source": quote.source,
        "document": quote.document,
        "passage": quote.passage,
        "page": str(quote.page or ""),
        "start": str(quote.start),
        "end": str(quote.end),
        "copies": "; ".join(map(place, quote.copies)),
        "remark": caution(quote),
    }


def _as_text(cell: str) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe, as OWASP advises."""
    return ("'" if _FORMULA.match(cell) else "") + plain(cell)
