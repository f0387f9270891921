"""Depositions, mail threads and news exports keep their speakers and dates in each format."""

import io

import docx
import pytest
from made_pdfs import pdf, text_at


def as_pdf(pages):
    """A tab parts a label from its text, and a line may be wrapped at "~"."""
    made = []
    for page in pages:
        lines = [line for text in page for line in text.split("~")]
        cells = (
            (n, k, cell) for n, line in enumerate(lines) for k, cell in enumerate(line.split("\t"))
        )
        made.append([text_at(60 + 70 * k, 60 + 14 * n, cell) for n, k, cell in cells if cell])
    return pdf(made)


def as_docx(pages):
    document = docx.Document()
    for page in pages:
        for text in page:
            document.add_paragraph(text.replace("~", " "))
    document.save(out := io.BytesIO())
    return out.getvalue()


def as_rtf(pages):
    text = "\\page ".join("\\par ".join(page) for page in pages)
    return "{\\rtf1 " + text.replace("~", " ").replace("\t", "\\tab ") + "}"


@pytest.fixture(params=[as_pdf, as_docx, as_rtf], ids=["pdf", "docx", "rtf"])
def said(request, read):
    """The text of each passage of the pages, with some of its fields."""

    def fields(pages, *names):
        documents = read.all("a." + request.param.__name__[3:], request.param(pages))
        found = (one.passage(n) for one in documents for n in range(len(one.spans)))
        return [(passage.text, *map(passage.metadata.get, names)) for passage in found]

    return fields


@pytest.mark.parametrize("stop", [".", ""])
def test_a_deposition(said, stop):
    pages = [
        [
            "GUS HALE, having been duly sworn, testified as follows:",
            "BY MR. CRANE:",
            f"Q{stop}\tDid you alter the readings of the gauge on the night of the~flood, or --",
            f"A{stop}\tI altered them.",
            "MS. DOYLE: Objection.",
            f"Q{stop}\tAnd on how many nights in all did you alter the readings of",
        ],
        [f"A{stop}\tThree."],
    ]
    assert said(pages, "speaker")[1:] == [
        (
            "Did you alter the readings of the gauge on the night of the flood, or --",
            "MR. CRANE",
        ),
        ("I altered them.", "GUS HALE"),
        ("Objection.", "MS. DOYLE"),
        ("And on how many nights in all did you alter the readings of", "MR. CRANE"),
        ("Three.", "GUS HALE"),
    ]


def message(writer, day, text):
    header = [f"From:\t{writer}", f"Sent:\t{day} 9:12 AM", "To:\tIlse Marr", "Subject:\tSluice"]
    return [*header, "", text, ""]


def test_printed_mail(said):
    pages = [
        message("Ada Rook", "Tuesday, March 18, 2031", "I never saw that warning.")
        + message("Gus Hale", "Monday, November 6, 2028", "The sluice is rusted through."),
        message("Ada Rook", "Friday, March 21, 2031", "Please find it."),
    ]
    assert said(pages, "author", "date") == [
        ("I never saw that warning.", "Ada Rook", "2031-03-18"),
        ("The sluice is rusted through.", "Gus Hale", "2028-11-06"),
        ("Please find it.", "Ada Rook", "2031-03-21"),
    ]


def nexis(title, outlet, day, text):
    credits = [f"Copyright 2031 {outlet} All Rights Reserved", "Length: 12 words", "Body", ""]
    return [title, outlet, day, *credits, text, "", f"Load-Date: {day}", "End of Document"]


def factiva(title, outlet, day, text):
    credits = ["12 words", day, outlet, "TARN", "English", f"(c) 2031 {outlet}", ""]
    return [title, *credits, text, "", f"Document TARN00002031040{len(title)}e4200001"]


@pytest.mark.parametrize("article", [nexis, factiva])
def test_a_news_export(said, article):
    first = "A gravel barge struck the weir on Monday night, and the~surveyor has been called."
    pages = [
        article("Barge strikes weir", "Tarn Courier", "April 2, 2031", first),
        article("Quay reopens", "Quayside Post", "May 9, 2031", "The quay is open again."),
    ]
    assert said(pages, "outlet", "date") == [
        (first.replace("~", " "), "Tarn Courier", "2031-04-02"),
        ("The quay is open again.", "Quayside Post", "2031-05-09"),
    ]
