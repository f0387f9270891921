"""Exports from news databases. The articles are fiction."""

import io
import textwrap

import docx
import pytest
from made_pdfs import pdf, set_lines
from read_back import PARAGRAPHS, passages

ARTICLES = [
    ("Weir fails in the spring flood", "Quayside Post", "Ann Lee", 14, PARAGRAPHS[0]),
    ("Barge is blamed by the county", "Tarn Courier", "Bo Marsh", 2, PARAGRAPHS[2]),
]
FORMS = {
    "nexis": "{n} of 2 DOCUMENTS|{outlet}|March {day}, 2031 Friday|Late Edition - Final|{title}"
    "|BYLINE: By {author}|SECTION: NEWS; Pg. 4|LENGTH: 212 words|{text}|LOAD-DATE: May 1, 2031"
    "|LANGUAGE: ENGLISH|Copyright 2031 {outlet}",
    "nexis uni": "{title}|{outlet}|March {day}, 2031 Friday 9:02 PM GMT|Copyright 2031 {outlet}"
    "|Section: NEWS|Length:\xa0212 words|Byline:\xa0{author}|Body|{text}|Graphic|The weir."
    "|Load-Date: May 1, 2031|End of Document",
    "factiva": "News|{title}|{author}|1,212 words|{day} March 2031|09:02|{outlet}|QUAYP|4|English"
    "|(c) 2031 {outlet}|{text}|Document QUAYP00020310314er3e0000{n}",
    "factiva with codes": "SE News|HD {title}|BY By {author}|WC 212 words|PD {day} March 2031"
    "|SN {outlet}|LA English|LP|{text}|NS gcat : General|AN Document QUAYP00020310314er3e0000{n}",
    "proquest": "Document {n} of 2|{title}|Author: {author}|Full text: {text}|Subject: Weirs"
    "|Publication title: {outlet}|Publication date: Mar {day}, 2031",
}


def lines_of(form):
    names = ("title", "outlet", "author", "day", "text")
    filled = (
        FORMS[form].format(n=n, **dict(zip(names, article, strict=True)))
        for n, article in enumerate(ARTICLES, 1)
    )
    return [article.split("|") for article in filled]


def saved(articles, how):
    lines = [line for article in articles for line in article]
    if how == "pdf":
        spaced = ([x for line in one for x in [*textwrap.wrap(line, 80), ""]] for one in articles)
        return "a.pdf", pdf([set_lines(page) for page in spaced])
    if how == "docx":
        document, out = docx.Document(), io.BytesIO()
        for line in lines:
            document.add_paragraph(line)
        document.save(out)
        return "a.docx", out.getvalue()
    return "a.txt", how.join(textwrap.fill(line, 72) for line in lines)


@pytest.mark.parametrize("how", ["\n\n", "\n", "docx", "pdf"])
@pytest.mark.parametrize("form", FORMS)
def test_each_article_is_a_document_with_its_own_credits(read, form, how):
    name, content = saved(lines_of(form), how)
    documents = read.all(name, content)
    found = [
        (*(d.metadata.get(field) for field in ("title", "outlet", "author", "date")), passages(d))
        for d in documents
    ]
    assert found == [(*about, f"2031-03-{day:02}", [text]) for *about, day, text in ARTICLES]
    assert [document.id for document in documents] == [f"{name}:1", f"{name}:2"]
    assert not any(span.metadata for document in documents for span in document.spans)
    if how == "pdf":
        assert [document.page_at(0) for document in documents] == [1, 2]


def test_numbered_papers_that_are_no_export_stay_whole(read):
    text = "Document 1 of 2\n\nIt ran to 90 words at most.\n\nDocument 2 of 2\n\nIt fell."
    assert read.one("a.txt", text).text == text
