"""Filled fields, typed notes, attached files and damaged properties."""

import pytest
from made_pdfs import pdf, stream, text_at
from read_back import passages

from tellings.core import limits

ANSWER = "The crane cable snapped during the night shift."


def form(page, widgets, listed=True):
    references = " ".join(f"{7 + n} 0 R" for n in range(len(widgets)))
    catalog = f"/AcroForm<</Fields[{references}]/NeedAppearances true>>" if listed else ""
    more = [f"<</Subtype/Widget/T(f{n}){widget}>>" for n, widget in enumerate(widgets)]
    return pdf([page], page=f"/Annots[{references}]", catalog=catalog, more=more)


@pytest.mark.parametrize("listed", [True, False])
def test_a_box_is_read_below_its_question(read, listed):
    page = [text_at(60, 150, "Describe what happened:"), text_at(60, 260, "Return it by Friday.")]
    widgets = [
        f"/FT/Tx/Ff 4096/Rect[60 620 400 685]/V({ANSWER}\\r\\rNobody was hurt.)",
        "/FT/Tx/F 2/Rect[60 500 400 520]/V(A hidden note.)",
        "/FT/Tx/Rect[60 400 400 420]",
    ]
    assert passages(read.one("a.pdf", form(page, widgets, listed))) == [
        *("Describe what happened:", ANSWER, "Nobody was hurt.", "Return it by Friday.")
    ]


def test_a_blank_within_a_sentence_is_filled(read):
    page = [text_at(60, 150, "I, ______________, saw the gate fail.")]
    widget = "/FT/Tx/Rect[68 690 147 704]/V(Ada Rook)"
    assert read.one("a.pdf", form(page, [widget])).text == "I, Ada Rook, saw the gate fail."


def test_fields_side_by_side_keep_their_labels(read):
    rows = {150: ("Name:", "Date:"), 180: ("Firm:", "Post:")}
    page = [text_at(x, y, rows[y][n]) for y in rows for n, x in enumerate((60, 320))]
    values = {(130, 688): "Ada Rook", (370, 688): "2 May", (130, 658): "Tern", (370, 658): "Clerk"}
    widgets = [f"/FT/Tx/Rect[{x} {y} {x + 120} {y + 18}]/V({v})" for (x, y), v in values.items()]
    text = read.one("a.pdf", form(page, widgets)).text
    assert text == "Name: Ada Rook | Date: 2 May\n\nFirm: Tern | Post: Clerk"


def test_ticks_and_choices_are_shown(read):
    page = [text_at(75, 150, "I was at fault."), text_at(75, 190, "I was warned.")]
    widgets = [
        "/FT/Btn/Rect[60 690 71 701]/V/Off/AS/Off",
        "/FT/Btn/Rect[60 650 71 661]/V/Yes/AS/Yes",
        "/FT/Ch/Ff 131072/Rect[60 600 200 615]/Opt[[(1)(By day.)][(2)(By night.)]]/V(2)",
    ]
    assert passages(read.one("a.pdf", form(page, widgets))) == [
        *("☐ I was at fault.", "☒ I was warned.", "By night.")
    ]


def test_typed_notes_are_not_the_words_of_the_author(read):
    notes = (
        f"<</Subtype/FreeText/Rect[60 600 400 620]/T(Gus Hale)/M(D:20310402)/Contents({ANSWER})>>"
        "<</Subtype/Text/Rect[500 600 520 620]/RC(<body><p>Ask R&amp;D.</p></body>)>>"
        "<</Subtype/Link/Rect[60 690 90 700]/Contents(Opens a page)>>"
    )
    data = pdf([[text_at(60, 150, "All was well.")]], "/Author(Ada Rook)", page=f"/Annots[{notes}]")
    body, typed = read.all("a.pdf", data)
    assert (body.text, typed.id) == ("All was well.", "a.pdf/annotations")
    assert passages(typed) == [ANSWER, "Ask R&D."]
    assert [typed.passage(n).metadata.get("author") for n in (0, 1)] == ["Gus Hale", None]
    assert (typed.passage(0).metadata["date"], typed.page_at(0)) == ("2031-04-02", 1)


@pytest.mark.parametrize("kind", ["Widget/FT/Tx/T(a)", "FreeText", "Stamp"])
def test_words_that_are_only_in_an_annotations_drawing(read, kind):
    drawing = stream(
        f"BT /F 11 Tf 2 5 Td ({ANSWER}) Tj ET".encode(),
        "/Subtype/Form/BBox[0 0 340 20]/Resources<</Font<</F 3 0 R>>>>",
    )
    annotation = f"/Annots[<</Subtype/{kind}/AP<</N 7 0 R>>/Rect[60 600 400 620]>>]"
    data = pdf([[text_at(60, 150, "All was well.")]], page=annotation, more=[drawing])
    texts = [text for document in read.all("a.pdf", data) for text in passages(document)]
    assert texts == ["All was well.", ANSWER]


def portfolio(files, page=()):
    specs = [f"<</Type/Filespec/F({name})/EF<</F {7 + n} 0 R>>>>" for n, name in enumerate(files)]
    pinned = f"/Annots[<</Subtype/FileAttachment/Rect[0 0 9 9]/FS{specs.pop()}>>]"
    names = "".join(f"(f{n}){spec}" for n, spec in enumerate(specs))
    catalog = f"/Names<</EmbeddedFiles<</Names[{names}]>>>>"
    return pdf([page], page=pinned, catalog=catalog, more=map(stream, files.values()))


def test_attached_files_are_documents_or_are_named(read):
    files = {"memo.pdf": pdf([[text_at(60, 150, ANSWER)]]), "a.dwg": b"x", "note.txt": b"It fell."}
    memo, problem, note = read.all("a.pdf", portfolio(files))
    assert (memo.id, memo.text, note.text) == ("a.pdf/memo.pdf", ANSWER, "It fell.")
    assert note.metadata == {"attachment": "note.txt", "attached_to": "a.pdf"}
    assert problem.reason.startswith("Attachment a.dwg: Tellings does not read .dwg")


def test_attachments_nest_only_so_deep(read):
    data = pdf([[text_at(60, 150, ANSWER)]])
    for _ in range(limits.ATTACHMENT_NESTING + 1):
        data = portfolio({"inner.pdf": data})
    [problem] = read.all("a.pdf", data)
    assert "deeper than the limit" in problem.reason


@pytest.mark.parametrize("field", ["Producer", "Title"])
def test_a_property_that_is_not_valid_text_costs_nothing(read, field):
    data = pdf([[text_at(60, 150, ANSWER)]], f"/{field}<FEFF0041D800>/Author(Ada Rook)")
    document = read.one("a.pdf", data)
    assert (document.text, document.metadata["author"]) == (ANSWER, "Ada Rook")
