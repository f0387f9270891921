import pytest
from hypothesis import given
from hypothesis import strategies as st
from reports.samples import account, accounts, quote

from tellings.reports.citations import short_citation
from tellings.reports.differences import mark_differences
from tellings.reports.layout import lay_out
from tellings.results import Copy


@pytest.mark.parametrize(
    ("kind", "text", "other", "marked"),
    [
        ("number", "Police counted 1,200 on the span.", "Stewards saw 400 on the span.", ["1,200"]),
        (
            "number",
            "Twenty-three were hurt on 2 May.",
            "Some 31 were hurt on 2 May.",
            ["Twenty-three"],
        ),
        (
            "time",
            "It fell at 9:42 p.m. on Friday.",
            "It gave way at 9:15 pm on Friday.",
            ["9:42 p.m."],
        ),
        ("who", "The mayor ordered it shut.", "The police ordered it shut.", ["mayor"]),
        ("cause", "Rusted cables broke the span.", "A barge broke the span.", ["Rusted cables"]),
        ("negation", "The cables were not inspected.", "Crews inspected the cables.", ["not"]),
        ("number", "Few were hurt.", "Many were hurt.", ["Few"]),
    ],
)
def test_the_words_that_differ_are_marked(kind, text, other, marked):
    assert [run.text for run in mark_differences(text, [other], kind) if run.marked] == marked


@given(st.text(), st.text(), st.sampled_from(["number", "time", "negation", "who", "cause"]))
def test_marking_never_changes_a_quote(text, other, kind):
    assert "".join(run.text for run in mark_differences(text, [other], kind)) == text


@pytest.mark.parametrize(
    ("cited", "expected"),
    [
        (quote("x", "2029/lamp.pdf", page=4), "2029/lamp.pdf, p. 4"),
        (quote("x", "a17", source="/desk/wire.jsonl"), "wire.jsonl: a17"),
        (quote("x", metadata={"outlet": "Lamp", "date": "2029-11"}), "Lamp · Nov 2029 · lamp.txt"),
        (quote("x", metadata={"speaker": "Ash", "party": "Green"}), "Ash (Green) · lamp.txt"),
        (quote("x", copies=(Copy("/a", "a"), Copy("/b", "b"))), "lamp.txt · +2 copies"),
    ],
)
def test_short_citations(cited, expected):
    assert short_citation(cited) == expected


def test_the_timeline_runs_by_date_with_undated_sources_last():
    def told(outlet, date, start=0):
        return quote("x", outlet, start=start, metadata={"outlet": outlet, "date": date})

    rust = account(
        "Rust", told("Lamp", "2029-11-10", 50), told("Blog", ""), told("Lamp", "2029-11-10")
    )
    barge = account("Barge", told("Comet", "2029-11-03T08:00"))
    days = lay_out(accounts(rust, barge)).timeline
    assert [(day.date, [[t.label for t in told] for told in day.accounts]) for day in days] == [
        ("3 Nov 2029", [[], ["Comet · 1 sentence"]]),
        ("10 Nov 2029", [["Lamp · 2 sentences"], []]),
        ("Undated", [["Blog · 1 sentence"], []]),
    ]
    assert days[1].accounts[0][0].quote.start == 0
