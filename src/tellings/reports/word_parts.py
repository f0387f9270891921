"""What Word documents need and python-docx has no call for."""

import io
import zipfile

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement
from docx.shared import RGBColor
from docx.table import _Row
from docx.text.paragraph import Paragraph

_LINK_BLUE = RGBColor(0x1D, 0x56, 0x99)


def add_link(paragraph: Paragraph, text: str, url: str) -> None:
    """Plain text if there is no `url`."""
    run = paragraph.add_run(text)
    if url:
        run.font.underline, run.font.color.rgb = True, _LINK_BLUE
        id = paragraph.part.relate_to(url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        link = OxmlElement("w:hyperlink", {qn("r:id"): id})
        link.append(run._r)
        paragraph._p.append(link)


def keep_whole(row: _Row) -> None:
    row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))


def make_header(row: _Row) -> None:
    """The row is repeated on each page, and never ends one."""
    keep_whole(row)
    row._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
    for cell in row.cells:
        for paragraph in cell.paragraphs:
            paragraph.paragraph_format.keep_with_next = True


def packed(document: Document) -> bytes:
    """The file without the time of writing, so that one report is always the same bytes."""
    saved, output = io.BytesIO(), io.BytesIO()
    document.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(output, "w") as new:
        for name in old.namelist():
            new.writestr(zipfile.ZipInfo(name), old.read(name), zipfile.ZIP_DEFLATED)
    return output.getvalue()
