"""Reports as a Word document, in named styles that an editor can restyle."""

import io
import zipfile
from collections.abc import Sequence

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_COLOR_INDEX
from docx.shared import Pt, RGBColor
from docx.table import _Cell

from tellings.reports.citations import full_citation
from tellings.reports.view import Entry, Part, ReportView

_GREY = RGBColor(0x55, 0x55, 0x55)
_LONGEST_PROPERTY = 255
_MOST_COLUMNS = 3


def to_docx(sheets: Sequence[ReportView]) -> bytes:
    document = docx.Document()
    _add_styles(document)
    properties = document.core_properties
    properties.author, properties.comments = "Tellings", ""
    properties.title = "; ".join(view.title for view in sheets)[:_LONGEST_PROPERTY]
    for index, view in enumerate(sheets):
        title = document.add_heading(view.title, 0)
        title.paragraph_format.page_break_before = index > 0
        _sheet(document, view)
    packed = io.BytesIO()
    document.save(packed)
    return _without_times(packed)


def _add_styles(document: Document) -> None:
    quote = document.styles["Quote"]
    quote.font.italic = False
    for name, size, after in (("Lead-in", 10, 2), ("Citation", 8.5, 12), ("Remark", 10, 8)):
        style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = document.styles["Normal"]
        style.font.size, style.font.color.rgb = Pt(size), _GREY
        style.paragraph_format.space_after = Pt(after)
    for name in ("Lead-in", "Quote"):
        document.styles[name].paragraph_format.keep_with_next = True
    quote.paragraph_format.space_after = Pt(2)


def _sheet(document: Document, view: ReportView) -> None:
    document.add_paragraph(f"{view.kind}. {view.summary}", "Subtitle")
    for note in view.notes:
        document.add_paragraph(f"Note: {note}", "Remark")
    for part in view.parts:
        _part(document, part)
    document.add_heading("How this report was made", 1)
    for name, value in view.record:
        document.add_paragraph(f"{name}: {value}", "List Bullet")


def _part(document: Document, part: Part) -> None:
    if part.heading:
        document.add_heading(part.heading, min(part.level, 9))
    if part.remark:
        document.add_paragraph(part.remark, "Remark")
    if part.role == "dispute" and 0 < len(part.listings) <= _MOST_COLUMNS:
        table = document.add_table(1, len(part.listings), "Table Grid")
        for cell, listing in zip(table.rows[0].cells, part.listings, strict=True):
            cell.paragraphs[0].add_run(listing.title, "Strong")
            for entry in listing.entries:
                _entry(cell, entry)
        return
    for listing in part.listings:
        if listing.title:
            document.add_heading(listing.title, min(part.level + bool(part.heading), 9))
        if listing.caption:
            document.add_paragraph(listing.caption, "Remark")
        for entry in listing.entries:
            _entry(document, entry)


def _entry(parent: Document | _Cell, entry: Entry) -> None:
    if entry.lead_in:
        parent.add_paragraph(f"[Before: {entry.lead_in}]", "Lead-in")
    paragraph = parent.add_paragraph(style="Quote")
    for run in entry.runs:
        added = paragraph.add_run(run.text)
        if run.marked:
            added.font.highlight_color = WD_COLOR_INDEX.YELLOW
    parent.add_paragraph(full_citation(entry.quote), "Citation")


def _without_times(packed: io.BytesIO) -> bytes:
    """The same archive without the time of writing, so that one report is always the same bytes."""
    output = io.BytesIO()
    with zipfile.ZipFile(packed) as old, zipfile.ZipFile(output, "w") as new:
        for name in old.namelist():
            new.writestr(zipfile.ZipInfo(name), old.read(name), zipfile.ZIP_DEFLATED)
    return output.getvalue()
