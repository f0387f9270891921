import pytest
from reports.samples import as_read, check, csv_rows, events, line, quote, said

from tellings.core.results import Dispute, Events, Quotation, Said
from tellings.reports.layout import lay_out
from tellings.reports.rendering import FORMATS

FOR_PEOPLE = [format for format in FORMATS if format != "json"]
YES = quote("I signed it.", speaker="Jo Ash", metadata={"date": "2029-11-03"})
NO = quote("I never signed it.", "post.txt", speaker="Jo Ash", metadata={"date": "2029-11-09"})


@pytest.mark.parametrize("format", FORMATS)
def test_a_check_says_what_supported_means(format):
    shown = as_read(check(line("Ash signed.", "supported", supports=(YES,))), format)
    assert "means only that a source says so" in shown


@pytest.mark.parametrize("format", FOR_PEOPLE)
def test_a_check_shows_each_line_with_its_verdict_part_and_quotations(format):
    quotations = (
        Quotation(text="I inked it", found=False, nearest=YES),
        Quotation(text="never signed", found=True, nearest=NO, warning="Jo Ash said this."),
    )
    doubtful = line("Bo signed and left.", "contradicted", part="Bo signed", quotations=quotations)
    shown = as_read(check(line("It rained."), doubtful), format)
    for expected in (
        *("Sentence 1: unsourced", "It rained.", "Sentence 2: contradicted", "part: “Bo signed”"),
        *("Not found word for word in any document: “I inked it”", "Jo Ash said this.", YES.text),
    ):
        assert expected in shown


def test_a_check_counts_the_worst_first():
    lines = (line("A.", "supported"), line("B.", "contradicted"), line("C.", "supported"))
    assert lay_out(check(*lines)).summary == "3 sentences: 1 contradicted, 2 supported."


def test_a_change_has_both_dates_and_a_contradiction_both_speakers():
    other = quote("Ash forged it.", speaker="Bo Penn")
    change, rival = (Dispute(kind="negation", sides=((YES,), (q,))) for q in (NO, other))
    parts = lay_out(said(YES, NO, changes=(change,), contradicted=(rival,))).parts
    assert parts[0].remark == (
        "2 statements from 2 documents, 3 Nov 2029 to 9 Nov 2029. Also named as Dr Ash."
    )
    assert [[side.label for side in part.listings] for part in parts[1:]] == [
        ["Said · 3 Nov 2029", "Said · 9 Nov 2029"],
        ["Jo Ash", "Bo Penn"],
    ]


@pytest.mark.parametrize("format", FOR_PEOPLE)
def test_an_event_has_its_dates_speakers_and_question_and_the_rest_is_counted(format):
    shown = as_read(events(YES, other=("bakery.txt",)), format)
    for expected in ("2 documents · 3 Nov 2029 to 5 Nov 2029", "Main speakers: Jo Ash"):
        assert expected in shown
    assert all(words in shown for words in ("Why did the bridge fall?", "In no event", "bakery"))


def test_csv_has_a_row_for_each_document_of_an_event():
    rows = csv_rows(events(YES, other=("bakery.txt",)))
    assert [(row["group"], row["document"]) for row in rows] == [
        ("Event 1", "lamp.txt"),
        ("Event 1", "post.txt"),
        ("In no event", "bakery.txt"),
    ]


@pytest.mark.parametrize("format", FOR_PEOPLE)
def test_finding_nothing_is_said(format):
    for result in (check(), Events(events=(), other=()), Said(name="X", about=None, speakers=())):
        assert "Nothing found" in as_read(result, format)
