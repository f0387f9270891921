"""The named styles of a Word report, which an editor can restyle."""

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_LINE_SPACING
from docx.shared import Mm, Pt, RGBColor

_GREY = RGBColor(0x55, 0x55, 0x55)
# In points: the type size and the space after.
_OURS = {"Lead-in": (10, 2), "Citation": (8.5, 12), "Remark": (10, 6), "Own Words": (10, 8)}
# In points: the type size, the line, and the space before and after. brief_size.py counts on them.
_BRIEF = {
    "Normal": (10, 12, 0, 2),
    "Title": (15, 18, 0, 4),
    "Subtitle": (10, 12, 0, 2),
    "Heading 1": (11, 13, 9, 2),
    "Quote": (10, 12, 2, 0),
    "Lead-in": (10, 12, 2, 0),
    "Citation": (8, 10, 1, 5),
    "Remark": (10, 12, 0, 2),
    "Own Words": (10, 12, 0, 2),
    "Table Text": (10, 12, 1, 1),
}


def new_document(*, brief: bool) -> Document:
    document = docx.Document()
    styles = document.styles
    for name, (size, after) in (_OURS | {"Table Text": (10, 2)}).items():
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = styles["Normal"]
        style.font.size, style.paragraph_format.space_after = Pt(size), Pt(after)
    for name in ("Lead-in", "Citation", "Remark"):
        styles[name].font.color.rgb = _GREY
    for name in ("Lead-in", "Quote"):
        styles[name].paragraph_format.keep_with_next = True
    styles["Own Words"].font.italic, styles["Quote"].font.italic = True, False
    styles["Quote"].paragraph_format.space_after = Pt(2)
    if brief:
        _tighten(document)
    return document


def _tighten(document: Document) -> None:
    """Lines of a fixed height, so that the page count does not hang on a machine's fonts."""
    page = document.sections[0]
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(18)
    for name, (size, line, before, after) in _BRIEF.items():
        style = document.styles[name]
        shape = style.paragraph_format
        style.font.size, shape.space_before, shape.space_after = Pt(size), Pt(before), Pt(after)
        shape.line_spacing, shape.line_spacing_rule = Pt(line), WD_LINE_SPACING.EXACTLY
