import io
import json
from dataclasses import replace

import docx
import pytest
from reports.samples import (
    account,
    accounts,
    as_read,
    csv_rows,
    every_place,
    html_tree,
    markdown_tree,
    quote,
    search,
    text_of,
)

from tellings.core.documents import Document, Span
from tellings.core.results import Copy, Dispute
from tellings.reports.citations import CORRECTED, SPEAKER_ORIGIN, full_citation, link, speaker_of
from tellings.reports.rendering import FORMATS, render

URL = "https://lamp.example/a_(b)?c=1&copy;=2"
METADATA = {"outlet": "Lamp", "title": "Span falls", "date": "2029-11-03", "time": "12:05"}
CITED = quote("Rust did it.", speaker="Wilf Oake", metadata=METADATA | {"url": URL})


@pytest.mark.parametrize("format", FORMATS)
def test_every_quote_has_its_speaker_outlet_and_time(format):
    for place, result in every_place(CITED).items():
        shown = as_read(result, format)
        assert all(part in shown for part in ("Wilf Oake", "Lamp", "12:05")), place


def test_a_full_citation():
    cited = replace(CITED, page=3, metadata=METADATA | {"author": "Bo Penn"})
    assert full_citation(cited) == (
        "Wilf Oake, in Lamp, “Span falls”, by Bo Penn, 3 Nov 2029, page 3, at 12:05. "
        "File: lamp.txt."
    )


def test_every_format_links_the_url():
    result = search(CITED)
    assert URL in html_tree(result).xpath("//figcaption/a/@href")
    assert set(markdown_tree(result).xpath("//@href")) == {URL}
    word = docx.Document(io.BytesIO(render([result], "docx")))
    assert [link.url for p in word.paragraphs for link in p.hyperlinks] == [URL]
    assert URL in text_of(result) and csv_rows(result)[0]["url"] == URL
    assert json.loads(render([result], "json"))["passages"][0]["url"] == URL


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "file:///a", "//a.example", "http:a", "http://[", "ht\ntp://a"]
)
def test_only_the_web_is_linked(url):
    assert link(quote("x", metadata={"url": url})) == ""


def test_a_link_cannot_leave_its_markup():
    cited = quote("x", metadata={"url": 'HTTP://a.example/b c>"|é%20'})
    assert link(cited) == "HTTP://a.example/b%20c%3E%22%7C%C3%A9%20"


@pytest.mark.parametrize("format", ["html", "markdown", "docx"])
def test_no_path_above_the_source_is_shown(format):
    cited = replace(CITED, copies=(Copy("/desk/post.txt", "post.txt"),))
    for place, result in every_place(cited).items():
        result = replace(result, settings={"model": r"C:\desk\a.npz"}, models={"m": "/desk/b.npz"})
        shown = as_read(result, format) if format == "docx" else render([result], format).decode()
        assert "desk" not in shown and "b.npz" in shown, place


@pytest.mark.parametrize(
    ("speaker", "metadata", "expected"),
    [
        ("Jo Ash", {"speaker": "ASH", "party": "Green"}, "Jo Ash (Green)"),
        ("Bo Penn", {"speaker": "Jo Ash", "party": "Green"}, "Bo Penn, via Jo Ash (Green)"),
        ("Jo Ash Jr", {"speaker": "Jo Ash"}, "Jo Ash Jr, via Jo Ash"),
        ("Bo", {"quoted": "true", "author": "Ash"}, "Bo, via a quotation of Ash"),
        ("Bo", {SPEAKER_ORIGIN: CORRECTED}, "Bo (corrected by the reporter)"),
    ],
)
def test_reported_words_are_not_given_to_whoever_has_the_floor(speaker, metadata, expected):
    assert speaker_of(quote("x", speaker=speaker, metadata=metadata)) == expected


def test_csv_gives_no_one_another_speakers_party():
    reported = quote("x", speaker="Bo Penn", metadata={"speaker": "Jo Ash", "party": "Green"})
    (row,) = csv_rows(search(reported))
    assert (row["speaker"], row["party"], row["via"]) == ("Bo Penn", "", "Jo Ash (Green)")


@pytest.mark.parametrize("format", [format for format in FORMATS if format != "json"])
def test_seven_outlets_that_repeat_one_witness_are_one_witness(format):
    told = account("Rust", CITED, independent_sources=7, speakers=("Wilf Oake",))
    shown = as_read(accounts(told), format)
    assert "7 independent sources · 1 speaker" in shown
    assert "Told by Wilf Oake, the only speaker identified." in shown


@pytest.mark.parametrize("format", ["html", "markdown", "docx"])
def test_long_accounts_lead_with_their_best_and_only_html_folds_the_rest_in_place(format):
    quotes = [quote(f"Point {n}.", start=n, score=n, metadata=METADATA) for n in range(60)]
    shown = as_read(accounts(account("Rust", *quotes), account("Barge", CITED)), format)
    rest, after = ["Point 0.", "Point 54."], ["Barge", "Who told it", "Lamp · 60 sentences"]
    order = ["Point 59.", *(rest + after if format == "html" else after + rest)]
    assert "55 more" in shown
    assert sorted(order, key=shown.index) == order


def test_no_header_row_of_a_word_table_can_end_a_page():
    dispute = Dispute(kind="cause", sides=((CITED,), (quote("Long. " * 900),)))
    result = accounts(account("Rust", CITED), disputes=(dispute,))
    sides, timeline = docx.Document(io.BytesIO(render([result], "docx"))).tables
    for header in (sides.rows[0], timeline.rows[0]):
        assert header._tr.xpath("w:trPr/w:tblHeader")
        assert all(cell.paragraphs[0].paragraph_format.keep_with_next for cell in header.cells)
    assert timeline.rows[1]._tr.xpath("w:trPr/w:cantSplit")
    assert not sides.rows[1]._tr.xpath("w:trPr/w:cantSplit")  # Word would cut it off.


def test_html_fetches_each_document_once():
    fetched = []

    def lookup(cited):
        fetched.append(cited.document)
        return Document(cited.document, cited.source, "abcdef", (Span(0, 6),))

    quotes = [quote(letter, f"{n % 2}.txt", start=n) for n, letter in enumerate("abcdef")]
    tree = html_tree(search(*quotes), context=lookup)
    assert fetched == ["0.txt", "1.txt"]
    assert [context.find("mark").text for context in tree.find_class("context")] == list("abcdef")
