"""Files made by LibreOffice and python-docx, read back against what was written."""

import io
import json
import random
import shutil

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from layouts import HEADER, LAYOUTS, convert, write_docx
from read_back import TITLE, WRITTEN, passages, sentences
from support import require

from tellings.readers.reader import UnreadableError

MORE = [
    "An independent investigation recommended comprehensive refurbishment of the "
    "hydraulic machinery.",
    "Representatives of the Tarn Fishermen's Association described the long-term "
    "consequences as extraordinarily serious.",
    "The seventy-year-old structure, which Capt. Ilse Marr inspected on Jan. 5, carries "
    "approximately 4,200 vehicles a day.",
    "Was the official responsible for maintenance ever informed?",
]
_random = random.Random(0)
SECTIONS = [
    (f"Part {name}", [_random.sample(WRITTEN + MORE, _random.randint(1, 6)) for _ in range(9)])
    for name in ("one", "two", "three", "four")
]
EXPECTED = [s for _, paragraphs in SECTIONS for paragraph in paragraphs for s in paragraph]


@pytest.fixture(scope="module")
def typeset(tmp_path_factory):
    require(shutil.which("soffice"), "LibreOffice is absent")
    folder = tmp_path_factory.mktemp("typeset")
    sections = [(name, list(map(" ".join, paragraphs))) for name, paragraphs in SECTIONS]
    made = [write_docx(folder / f"{n}.docx", TITLE, sections, one) for n, one in LAYOUTS.items()]
    hebrew = [("Part one", [*WRITTEN[:2], "הגשר נתקע ביום שני", *WRITTEN[2:]])]
    made.append(write_docx(folder / "hebrew.docx", TITLE, hebrew, LAYOUTS["plain"]))
    convert(made, "pdf", folder)
    convert([folder / "journal.docx"], "docx:MS Word 2007 XML", folder / "resaved")
    return folder


@pytest.mark.parametrize(
    "name", [*(f"{n}.{kind}" for n in LAYOUTS for kind in ("pdf", "docx")), "resaved/journal.docx"]
)
def test_the_sentences_read_are_the_sentences_written(read, typeset, name):
    document = read.one(typeset / name)
    assert sentences(document) == EXPECTED
    assert HEADER not in document.text
    assert document.metadata["title"] == TITLE
    assert {span.metadata["section"] for span in document.spans} == {name for name, _ in SECTIONS}
    assert len(document.page_starts) > 1 or name.endswith("docx")


def test_right_to_left_text_is_reported_and_not_quoted(read, typeset):
    document, problem = read.all(typeset / "hebrew.pdf")
    assert sentences(document) == WRITTEN
    assert "1 of its paragraphs in a right-to-left script" in problem.reason


def test_an_encrypted_pdf_is_refused(read, typeset):
    lock = json.dumps(
        {
            "EncryptFile": {"type": "boolean", "value": "true"},
            "DocumentOpenPassword": {"type": "string", "value": "x"},
        }
    )
    convert([typeset / "plain.docx"], f"pdf:writer_pdf_Export:{lock}", typeset / "resaved")
    with pytest.raises(UnreadableError, match=r"plain\.pdf: The PDF is encrypted"):
        read.all(typeset / "resaved/plain.pdf")


def saved(document):
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def test_tracked_changes_hidden_text_and_tables(read):
    document = docx.Document()
    document.core_properties.title, document.core_properties.author = "Minutes", "Ann Lee"
    run = '<w:r>{}<w:t xml:space="preserve">{}</w:t></w:r>'.format
    document.element.body.insert(
        0,
        parse_xml(
            f"<w:p {nsdecls('w')}>{run('', 'The pump was ')}<w:ins>{run('', 'not ')}</w:ins>"
            f"<w:del><w:r><w:delText>often </w:delText></w:r></w:del>"
            f"{run('<w:rPr><w:vanish/></w:rPr>', 'really ')}"
            f"<w:hyperlink>{run('', 'checked')}</w:hyperlink>"
            f"<w:r><w:instrText>PAGE</w:instrText></w:r>{run('', '.')}</w:p>"
        ),
    )
    left, right = document.add_table(1, 2).rows[0].cells
    left.text, right.text = "Pump two", "It failed."
    document.add_paragraph("The council meets\non Friday.")
    found = read.one("a.docx", saved(document))
    assert passages(found) == [
        *("The pump was not checked.", "Pump two | It failed.", "The council meets on Friday.")
    ]
    assert found.metadata == {"title": "Minutes", "author": "Ann Lee"}


@pytest.mark.parametrize(
    ("content", "reason"),
    [(saved(docx.Document())[:2000], "damaged"), (b"\xd0\xcf\x11\xe0" + bytes(60), "encrypted")],
    ids=["truncated", "encrypted"],
)
def test_a_docx_that_cannot_be_opened(read, content, reason):
    with pytest.raises(UnreadableError, match=rf"a\.docx: .*{reason}"):
        read.all("a.docx", content)


def test_struck_words_are_not_read(read):
    document = docx.Document()
    paragraph = document.add_paragraph("In all ")
    paragraph.add_run("12 ").font.strike = True
    paragraph.add_run("14 were hurt.").font.strike = False
    assert read.one("a.docx", saved(document)).text == "In all 14 were hurt."
