"""Reports as a Word document."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from docx.document import Document
from docx.enum.text import WD_COLOR_INDEX
from docx.shared import Emu
from docx.table import _Cell
from docx.text.paragraph import Paragraph

from tellings.reports.citations import full_citation
from tellings.reports.page_order import in_page_order
from tellings.reports.view import Cell, Entry, Listing, Part, ReportView, Table
from tellings.reports.word_parts import add_link, keep_whole, make_header, packed
from tellings.reports.word_styles import new_document

_LONGEST_PROPERTY = 255
_MOST_COLUMNS = 3
# Word cuts off an unsplittable row that is taller than a page. In a third of the page's width,
# this many characters fill about half of its height.
_LONGEST_WHOLE_CELL = 700


def to_docx(sheets: Sequence[ReportView]) -> bytes:
    brief = any(view.brief for view in sheets)
    document = new_document(brief=brief)
    properties = document.core_properties
    properties.author, properties.comments = "Tellings", ""
    properties.title = "; ".join(view.title for view in sheets)[:_LONGEST_PROPERTY]
    writer = _Writer(document, brief)
    for index, view in enumerate(sheets):
        writer.add(view.title, "Title").paragraph_format.page_break_before = index > 0
        writer.sheet(view)
    return packed(document)


class _Writer:
    def __init__(self, document: Document, brief: bool) -> None:
        self._document, self._brief = document, brief
        # python-docx would search all the styles again for each paragraph.
        self._styles = {style.name: style.style_id for style in document.styles}

    def add(self, text: str, style: str, cell: _Cell | None = None) -> Paragraph:
        paragraph = (cell or self._document).add_paragraph(text)
        paragraph._p.style = self._styles[style]
        if cell:  # Word would hold every row of the table to the next.
            paragraph.paragraph_format.keep_with_next = False
        return paragraph

    def sheet(self, view: ReportView) -> None:
        self.add(f"{view.kind}. {view.summary}", "Subtitle")
        self._lines((f"Note: {note}" for note in view.notes), "Remark")
        self._lines(view.own_words, "Own Words")
        for part in in_page_order(view):
            self._part(part)
        if view.record:
            self._heading("How this report was made", 1)
            self._lines((f"{name}: {value}" for name, value in view.record), "List Bullet")

    def _part(self, part: Part) -> None:
        self._heading(part.heading, part.level)
        if part.draft:
            self.add("", "Normal").add_run(f"Draft: {part.draft}").bold = True
        if part.remark:
            remark = self.add(part.remark, "Remark")
            remark.paragraph_format.keep_with_next = bool(part.table or part.listings)
        self._lines(part.findings, "Normal")
        self._lines(part.own_words, "Own Words")
        if part.table:
            self._table(part.table)
        elif part.role == "dispute" and 0 < len(part.listings) <= _MOST_COLUMNS:
            self._table(_side_by_side(part.listings))
        else:
            for listing in part.listings:
                self._listing(listing, part.level + bool(part.heading))

    def _listing(self, listing: Listing, level: int) -> None:
        self._heading(listing.title, level)
        if listing.name:
            self.add(listing.claim, "Quote")
        if listing.claim_entry:
            self._lead_in(listing.claim_entry)
            self._source(listing.claim_entry)
        self._lines(listing.facts, "Remark")
        self._lines(listing.own_words, "Own Words")
        best, rest = listing.best_and_rest()
        for entry in best:
            self._entry(entry)
        self._heading(f"{len(rest)} more" if rest else "", level + bool(listing.title))
        for entry in rest:
            self._entry(entry)

    def _table(self, table: Table) -> None:
        drawn = self._document.add_table(0, len(table.columns), "Table Grid")
        drawn.autofit = False
        whole = sum(column.width or 0 for column in drawn.columns)
        for column, share in zip(drawn.columns, table.widths, strict=True):
            column.width = Emu(int(whole * share))
        header = drawn.add_row()
        for cell, name in zip(header.cells, table.columns, strict=True):
            cell.paragraphs[0]._p.style = self._styles["Table Text"]
            cell.paragraphs[0].add_run(name).bold = True
        make_header(header)
        for contents in table.rows:
            row = drawn.add_row()
            if max(map(_length, contents)) <= _LONGEST_WHOLE_CELL:
                keep_whole(row)
            for cell, content in zip(row.cells, contents, strict=True):
                cell._tc.clear_content()
                for item in content or ("",):
                    if isinstance(item, str):
                        self.add(item, "Table Text", cell)
                    else:
                        self._entry(item, cell)

    def _entry(self, entry: Entry, cell: _Cell | None = None) -> None:
        self._lead_in(entry, cell)
        paragraph = self.add("", "Quote", cell)
        for run in entry.runs:
            added = paragraph.add_run(run.text)
            if run.marked:
                added.font.highlight_color = WD_COLOR_INDEX.YELLOW
        self._source(entry, cell)

    def _lead_in(self, entry: Entry, cell: _Cell | None = None) -> None:
        if entry.lead_in:
            self.add(f"[Before: {entry.lead_in}]", "Lead-in", cell)

    def _source(self, entry: Entry, cell: _Cell | None = None) -> None:
        paragraph = self.add("", "Citation", cell)
        if self._brief:
            add_link(paragraph, entry.citation, entry.link)
            self._lines([entry.change], "Remark", cell)
        else:
            paragraph.add_run(full_citation(entry.quote) + (" " if entry.link else ""))
            add_link(paragraph, entry.link, entry.link)
        self._lines(entry.own_words, "Own Words", cell)

    def _heading(self, text: str, level: int) -> None:
        self._lines([text], f"Heading {min(level, 9)}")

    def _lines(self, texts: Iterable[str], style: str, cell: _Cell | None = None) -> None:
        for text in filter(None, texts):
            self.add(text, style, cell)


def _side_by_side(sides: Sequence[Listing]) -> Table:
    rows = zip_longest(*(side.entries for side in sides))
    return Table(
        columns=tuple(side.title for side in sides),
        widths=(1 / len(sides),) * len(sides),
        rows=tuple(tuple((entry,) if entry else () for entry in row) for row in rows),
    )


def _length(cell: Cell) -> int:
    return sum(
        len(item)
        if isinstance(item, str)
        else len("".join([item.lead_in or "", item.quote.text, item.citation, *item.own_words]))
        for item in cell
    )
