import json
import subprocess
import sys
import zipfile
from io import BytesIO

import numpy as np
import pytest
from reports.samples import (
    accounts,
    as_read,
    csv_rows,
    every_place,
    html_tree,
    outline,
    quote,
    search,
    section,
)

from tellings.core.documents import Document, Span
from tellings.core.errors import UsageError
from tellings.core.results import Copy, Scenario
from tellings.reports.citations import GONE, SINCE_SAVED
from tellings.reports.notebook import as_html
from tellings.reports.rendering import FORMATS, render

FOR_PEOPLE = [format for format in FORMATS if format != "json"]
LEANING = quote("He said the cables had rusted.", before="Wilf painted the bridge.")


@pytest.mark.parametrize("format", FORMATS)
def test_a_quote_comes_whole_with_its_file_and_what_it_leans_on(format):
    for place, result in every_place(LEANING).items():
        shown = as_read(result, format)
        for expected in (LEANING.text, LEANING.before, "lamp.txt", "2 files were not read."):
            assert expected in shown, place


@pytest.mark.parametrize("format", FOR_PEOPLE)
def test_a_quote_that_stands_alone_has_no_lead_in(format):
    alone = quote("Rust ate through both cables.", before="Wilf painted the bridge.")
    assert alone.before not in as_read(search(alone), format)


@pytest.mark.parametrize("format", FORMATS)
def test_a_long_quote_is_not_shortened(format):
    long = quote(" ".join(f"word{number}" for number in range(1000)))
    assert long.text in as_read(search(long), format)


@pytest.mark.parametrize("format", [format for format in FORMATS if format != "text"])
def test_an_export_records_the_question_settings_and_models(format):
    for result in (search(), *every_place(LEANING).values()):
        shown = as_read(result, format)
        assert "bridge" in shown
        assert "outlet=Lamp" in shown
        assert "small-encoder@abc123" in shown


@pytest.mark.parametrize("format", FOR_PEOPLE)
def test_finding_nothing_is_said(format):
    empty = [search(), accounts(), Scenario(claim="x", sentences=(), opposed=()), outline()]
    for result in empty:
        assert "Nothing found" in as_read(result, format)
    shown = as_read(outline(section("Cause", LEANING), section("Repairs")), format)
    assert "Repairs" in shown
    assert shown.count("Nothing found for this heading.") == 1


@pytest.mark.parametrize("format", FOR_PEOPLE)
def test_ocr_and_a_changed_source_are_marked(format):
    marked = as_read(search(quote("Rust.", metadata={"ocr": "true", SINCE_SAVED: GONE})), format)
    clean = as_read(search(quote("Rust.")), format)
    for warning in ("OCR", "since this report was saved"):
        assert warning in marked
        assert warning not in clean


@pytest.mark.parametrize("format", ["markdown", "csv", "docx"])
def test_copies_are_named(format):
    copied = quote("Rust.", copies=(Copy("/desk/post.txt", "post.txt"),))
    assert "post.txt" in as_read(search(copied), format)


def test_json_has_the_documented_shapes():
    results = every_place(quote("Rust.", score=np.float32(0.5), copies=(Copy("/a", "a"),)))
    data = {name: json.loads(render([result], "json")) for name, result in results.items()}
    record = ["settings", "models", "notes"]
    assert list(data["search"]) == ["query", "passages", *record]
    assert list(data["scenario"]) == ["claim", "sentences", "opposed", *record]
    assert list(data["account"]) == ["topic", "accounts", "undisputed", "disputes", *record]
    assert list(data["section"]) == ["title", "sections", *record]
    assert data["section"]["sections"][1]["path"] == ["bridge", "Cause"]
    assert data["dispute"]["disputes"][0]["sides"][0] == [
        {
            **{"text": "Rust.", "source": "/desk/lamp.txt", "document": "lamp.txt"},
            **{"start": 0, "end": 5, "page": None, "passage": "lamp.txt", "before": None},
            **{"metadata": {}, "copies": [{"source": "/a", "document": "a"}], "score": 0.5},
            "speaker": None,
        }
    ]


def test_several_outlines_are_a_json_line_each_and_one_file_otherwise():
    text = "One\u2028two\x85three\nfour \x9b31m"
    both = [outline(section("Cause", quote(text))), outline(section("Repairs", LEANING))]
    lines = render(both, "json").decode().splitlines()
    assert [json.loads(line)["sections"][1]["passages"][0]["text"] for line in lines] == [
        text,
        LEANING.text,
    ]
    assert [row["heading"] for row in csv_rows(*both)] == ["Cause", "Repairs"]
    assert render(both, "html").count(b"<html") == 1


def test_csv_opens_in_a_spreadsheet_with_its_accents_and_line_breaks():
    result = search(quote('The café said "no",\nthen shut.', page=3))
    assert render([result], "csv").startswith(b"\xef\xbb\xbfheading,")
    (row,) = csv_rows(result)
    assert (row["text"], row["page"]) == ('The café said "no",\nthen shut.', "3")


def test_markdown_gives_a_repeated_quote_one_footnote():
    text = render([every_place(LEANING)["section dispute"]], "markdown").decode()
    assert text.count("[^1]") == 3
    assert "\n[^1]: File: comet.txt.\n" in text
    assert "\n[^2]: File: lamp.txt.\n" in text


def test_html_is_self_contained_and_links_each_quote_to_its_context():
    text = "Earlier words. " * 40 + "Rust did it." + " Later words." * 40
    document = Document("lamp.txt", "/desk/lamp.txt", text, (Span(0, len(text)),))
    cited = quote("Rust did it.", start=600)
    tree = html_tree(search(cited), context=lambda _: document)
    assert not tree.xpath("//*[@src] | //link | //script")
    assert all(tree.get_element_by_id(link[1:]) is not None for link in tree.xpath("//@href"))
    (context,) = tree.find_class("context")
    assert context.find("mark").text == cited.text
    assert context.text.startswith("… ") and context.text.endswith("Earlier words. ")
    assert context.find("mark").tail.startswith(" Later") and context.find("mark").tail[-1] == "…"


def test_html_shows_no_context_from_a_document_that_has_changed():
    document = Document("lamp.txt", "/desk/lamp.txt", "Quite other words here.", (Span(0, 23),))
    (context,) = html_tree(search(quote("Rust.")), context=lambda _: document).find_class("context")
    assert context.text_content() == "Rust."


def test_docx_does_not_depend_on_the_time():
    with zipfile.ZipFile(BytesIO(render([search(LEANING)], "docx"))) as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}


def test_a_notebook_gets_a_fragment_whose_styles_stay_inside_it():
    html = as_html(every_place(LEANING)["account"])
    assert html.startswith('<div class="tellings ') and LEANING.text in html
    styles = html.partition("<style>")[2].partition("</style>")[0]
    rules = [line.strip() for line in styles.splitlines() if "{" in line]
    assert all(rule.startswith((".tellings", "@")) for rule in rules)


def test_an_unknown_format_is_refused():
    with pytest.raises(UsageError, match="Choose from text, json"):
        render([search()], "pdf")


def test_text_and_json_load_nothing_heavy():
    code = (
        "import sys; from tellings.reports.rendering import render;"
        "from tellings.core.results import Search; found = [Search(query='x', passages=())];"
        "render(found, 'text'); render(found, 'json');"
        "print({'numpy', 'docx', 'lxml', 'rich', 'fastapi'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
