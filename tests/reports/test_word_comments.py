import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from reports.samples import check, line, quote

from tellings.core.errors import InputError
from tellings.reports.rendering import render

SOURCE = quote("Rust did it.", speaker="Jo Ash", metadata={"url": "https://lamp.example/a"})
TRACKED = (
    f"<w:p {nsdecls('w')}><w:r><w:t>Some </w:t></w:r>"
    '<w:del w:id="1" w:author="Bo"><w:r><w:delText>12</w:delText></w:r></w:del>'
    "<w:r><w:rPr><w:strike/></w:rPr><w:t>20</w:t></w:r>"
    '<w:ins w:id="2" w:author="Bo"><w:r><w:t>31</w:t></w:r></w:ins>'
    "<w:r><w:t> were ﬁt, well</w:t><w:noBreakHyphen/><w:t>fed men. Yes.</w:t></w:r></w:p>"
)
LINES = ["It fell.", "Rust did it all.", "It fell.", "Some 31 were fit, well-fed men.", "Yes."]


@pytest.fixture
def draft(tmp_path):
    document = docx.Document()
    first = document.add_paragraph("It fell. Rust ")
    document.add_comment(first.add_run("did it"), "Sure?", author="Bo")
    first.add_run(" all. It fell.").bold = True
    document.add_table(1, 1).cell(0, 0)._tc.insert(1, parse_xml(TRACKED))
    document.save(tmp_path / "draft.docx")
    return tmp_path / "draft.docx"


def commented(draft, *lines):
    return docx.Document(io.BytesIO(render([check(*lines)], "docx", draft=draft)))


def letters(document):
    """Each character, with whether it is bold and what its run lies in."""
    return [
        (letter, bool(run.xpath("w:rPr/w:b")), run.getparent().tag)
        for run in document.element.body.iter(qn("w:r"))
        for letter in run.text
    ]


def anchored(document):
    words, open_now = {}, set()
    for element in document.element.body.iter():
        if element.tag in (qn("w:commentRangeStart"), qn("w:commentRangeEnd")):
            open_now ^= {int(element.get(qn("w:id")))}
        elif element.tag in (qn("w:t"), qn("w:noBreakHyphen")):
            words |= {id: words.get(id, "") + str(element) for id in open_now}
    assert not open_now
    return [words[id] for id in sorted(words)]


def test_each_line_has_a_comment_on_its_own_words_and_the_draft_is_unchanged(draft):
    document = commented(draft, *map(line, LINES))
    assert anchored(document) == ["did it", *LINES[:3], "Some 2031 were ﬁt, well-fed men.", "Yes."]
    assert letters(document) == letters(docx.Document(draft))
    assert [comment.author for comment in document.comments] == ["Bo", *["Tellings"] * 6]


def test_a_comment_has_the_verdict_and_its_cited_quotes(draft):
    supported = line(LINES[1], "supported", supports=(SOURCE,), independent_sources=1)
    _, summary, comment = commented(draft, supported).comments
    assert "means only that a source says so" in summary.text
    assert comment.text.splitlines() == [
        "Supported. A source says so, which does not make it true.",
        "For (1 independent source)",
        "Rust did it.",
        "— Jo Ash. File: lamp.txt. https://lamp.example/a",
    ]
    assert comment.paragraphs[-1].hyperlinks[0].url == "https://lamp.example/a"


def test_a_line_that_is_not_in_the_body_keeps_its_verdict(draft):
    *_, comment = commented(draft, line("A footnote.", "contradicted")).comments
    assert "A footnote." in comment.text and "Contradicted." in comment.text


def test_a_draft_that_is_not_a_word_document_is_named(tmp_path):
    (tmp_path / "draft.docx").write_text("Not a ZIP file.")
    with pytest.raises(InputError, match=r"draft\.docx cannot take comments"):
        commented(tmp_path / "draft.docx", line("It fell."))
