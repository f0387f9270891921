"""Real DOCX and PDF files in several layouts, made from known text with LibreOffice."""

import subprocess
from dataclasses import dataclass

import docx
from docx.enum.section import WD_SECTION
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt

HEADER = "Harbour Board papers, not for circulation"


@dataclass(frozen=True)
class Layout:
    columns: int = 1
    size: float = 11
    font: str = "Liberation Serif"
    justified: bool = False
    hyphenated: bool = False
    indented: bool = False  # first-line indents in place of space between paragraphs
    spacing: float = 1
    margins: bool = True  # a running header and page numbers
    landscape: bool = False


LAYOUTS = {
    "plain": Layout(margins=False),
    "report": Layout(font="Liberation Sans", spacing=1.15),
    "book": Layout(justified=True, hyphenated=True, indented=True, size=12),
    "manuscript": Layout(font="Liberation Mono", spacing=2, indented=True, size=12),
    "two-columns": Layout(columns=2),
    "journal": Layout(columns=2, justified=True, hyphenated=True, indented=True, size=10),
    "newspaper": Layout(columns=3, justified=True, hyphenated=True, indented=True, size=9),
    "leaflet": Layout(columns=4, font="Liberation Sans", landscape=True, size=10),
}


def element(tag, **attributes):
    return OxmlElement(tag, {qn(f"w:{name}"): str(value) for name, value in attributes.items()})


def write_docx(path, title, sections, layout):
    """`sections` holds pairs of a heading and its paragraphs. The title spans the columns."""
    document = docx.Document()
    style = document.styles["Normal"]
    style.font.name, style.font.size = layout.font, Pt(layout.size)
    style.paragraph_format.line_spacing = layout.spacing
    style.paragraph_format.space_after = Pt(0 if layout.indented else 8)
    page = document.sections[0]
    page.left_margin = page.right_margin = Cm(2)
    if layout.landscape:
        page.page_width, page.page_height = page.page_height, page.page_width
    if layout.hyphenated:
        document.settings.element.append(element("w:autoHyphenation", val="true"))
    if layout.margins:
        page.header.paragraphs[0].text = HEADER
        footer = page.footer.paragraphs[0]
        footer.add_run("Page ")
        footer._p.append(element("w:fldSimple", instr="PAGE"))
    document.add_heading(title, 0)
    if layout.columns > 1:
        columns = document.add_section(WD_SECTION.CONTINUOUS)._sectPr.find(qn("w:cols"))
        columns.set(qn("w:num"), str(layout.columns))
        columns.set(qn("w:space"), "280")
    for heading, paragraphs in sections:
        document.add_heading(heading, 2)
        for text in paragraphs:
            form = document.add_paragraph(text).paragraph_format
            form.first_line_indent = Cm(0.6 if layout.indented else 0)
            form.alignment = WD_ALIGN_PARAGRAPH.JUSTIFY if layout.justified else None
    document.save(path)
    return path


def convert(paths, kind, folder):
    """Have LibreOffice save the files in the folder as `kind`, such as "pdf"."""
    profile = f"-env:UserInstallation={(folder / '.profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
