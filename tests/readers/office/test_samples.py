"""Files that LibreOffice wrote, from the flat XML in samples/."""

from pathlib import Path

import pytest
from read_back import passages

from tellings.readers.reader import SkippedError, UnreadableError

SAMPLES = Path(__file__).parent / "samples"
FINDINGS = [
    "The operator shall be liable for damage.",
    "The pump was checked by the café owner.",
    "The mayor [redacted] received the payment in June.",
    "The store was kept at −18 degrees and held 10³ crates.",
    "Supplier | Purpose | Amount",
    "Marl Aggregates | Gravel for the weir and for the towpath below the lower gate | 41,200",
    "Tern Legal | Advice | 18,750",
    "The council meets on Friday.",
]


@pytest.mark.parametrize("kind", ["odt", "docx", "rtf", "pdf"])
def test_a_report_reads_alike_in_each_format(read, kind):
    document, *problems = read.all(SAMPLES / f"report.{kind}")
    opening, *findings, note = passages(document)
    assert opening.startswith("Nobody at the pumping station") and opening.endswith("the gates.")
    assert findings == FINDINGS
    assert note.endswith("The count is the porter’s own.")
    assert (document.metadata["title"], document.metadata["author"]) == (
        "Sluice report",
        "Ada Rook",
    )
    assert document.spans[1].metadata == {"section": "Findings"}
    assert [one.reason[:19] for one in problems] == ["Left out: 1 comment"] * (kind != "pdf")


def test_slides_are_pages(read):
    document, problem = read.all(SAMPLES / "slides.pptx")
    assert [(document.page_at(s.start), s.metadata["section"]) for s in document.spans] == [
        *[(2, "Findings")] * 3,
        *[(4, "Costs")] * 2,
    ]
    assert passages(document) == [
        *("The operator is liable.", "Repairs start in May.", "Do not mention the plank."),
        *("Marl Aggregates | 41,200", "Tern Legal | 18,750"),
    ]
    assert document.metadata["title"] == "Sluice briefing"
    assert problem.reason.startswith("Left out: 1 hidden slide.")


def test_a_sheet_of_text_gives_records_and_one_of_figures_gives_rows(read):
    first, second, payments, problem = read.all(SAMPLES / "book.xlsx")
    assert (first.id, first.text) == (
        "book.xlsx/Cuttings:1",
        "The keeper was suspended; he said “no”.",
    )
    assert (first.metadata["date"], second.metadata["outlet"]) == ("2031-04-03", "Quayside Post")
    assert passages(payments) == ["Supplier | Amount | Share", "Tern Legal | £18,750 | 7%"]
    assert problem.reason.startswith("Left out: 1 hidden sheet.")


@pytest.mark.parametrize(
    ("name", "called"),
    [("report.rtf", "a.doc"), ("report.docx", "a.doc"), ("report.odt", "a"), ("book.xlsx", "a")],
)
def test_content_decides_over_a_wrong_name(read, name, called):
    expected, *_ = read.all(SAMPLES / name)
    assert read.all(called, (SAMPLES / name).read_bytes())[0].text == expected.text


@pytest.mark.parametrize("name", ["report.odt", "report.rtf", "slides.pptx", "book.xlsx"])
def test_a_file_that_is_cut_short_or_of_another_kind_is_refused(read, name):
    for data in ((SAMPLES / name).read_bytes()[:-200], (SAMPLES / "report.docx").read_bytes()):
        with pytest.raises(UnreadableError, match=r"damaged|is not RTF"):
            read.all(name, data)


@pytest.mark.parametrize(
    ("name", "advice"), [("a.xls", "XLSX"), ("a.heic", "JPEG"), ("a.mp3", "vtt")]
)
def test_other_formats_get_advice(read, name, advice):
    with pytest.raises(SkippedError, match=advice):
        read.all(name, b"\0\1")
