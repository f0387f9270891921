import pytest
from hypothesis import given
from hypothesis import strategies as st
from reports.samples import account, accounts, csv_rows, quote

from tellings.core.results import Copy, Dispute
from tellings.reports.citations import short_citation
from tellings.reports.differences import mark_differences
from tellings.reports.layout import lay_out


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
        ("negation", '"We did it," he said on the radio.', "They denied it.", []),
        ("cause", "A black-and-white barge hit it.", "Rust hit it.", ["black-and-white barge"]),
        (
            "cause",
            "Dr Ash said that a flaw in the steel did it.",
            "Wind did it.",
            ["flaw in the steel"],
        ),
        ("negation", "Ash denied that the pier was hit.", "The pier was hit.", ["denied"]),
        ("cause", "The community dies.", "The communist died.", ["community"]),
        ("number", "Few were hurt.", "Many were hurt.", ["Few"]),
    ],
)
def test_the_words_that_differ_are_marked(kind, text, other, marked):
    assert [run.text for run in mark_differences(text, [other], kind) if run.marked] == marked


@pytest.mark.parametrize(
    "sentence",
    [
        "The mayor said on Monday that the dam was opened too late.",
        "The dam was opened too late, the mayor said on Monday.",
        "The dam was opened too late, according to two engineers.",
        "According to the mayor, the dam was opened too late.",
        '"The dam was opened too late," said Ada Quill, the mayor.',
        "“The dam was opened too late,” she told reporters.",
        "Dr. Ada Quill, a hydrologist, said the dam was opened too late.",
        "The dam was opened too late.",
    ],
)
def test_who_says_it_is_not_marked(sentence):
    runs = mark_differences(sentence, ["The dam was opened too early."], "cause")
    assert [run.text for run in runs if run.marked] == ["late"]


@given(st.text(), st.text(), st.sampled_from(["number", "time", "negation", "who", "cause"]))
def test_marking_never_changes_a_quote(text, other, kind):
    assert "".join(run.text for run in mark_differences(text, [other], kind)) == text


@pytest.mark.parametrize(
    ("cited", "expected"),
    [
        (quote("x", "2029/lamp.pdf", page=4), "2029/lamp.pdf, p. 4"),
        (quote("x", "my%20notes%20%231.txt", source="/desk/my notes #1.txt"), "my notes #1.txt"),
        (quote("x", "a%20b", source="/desk/wire.jsonl"), "wire.jsonl: a%20b"),
        (quote("x", metadata={"quoted": "true", "author": "Ash"}), "Quoting Ash · lamp.txt"),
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


def test_a_side_names_the_account_that_holds_it():
    rust, barge, loose = (quote(name, name) for name in ("rust", "barge", "loose"))
    dispute = Dispute(kind="cause", sides=((barge,), (rust, loose)))
    found = accounts(account("Rust", rust), account("Barge", barge), disputes=(dispute,))
    sides = lay_out(found).parts[2].listings
    assert [side.label for side in sides] == ["Side 1 · in account 2", "Side 2"]


@pytest.mark.parametrize(("score", "lead_in"), [(1, None), (0, "Wilf spoke.")])
def test_a_lead_in_is_left_out_only_where_it_always_shows_just_above(score, lead_in):
    others = [quote(f"Sentence {index}.", score=0.5) for index in range(4)]
    pair = (
        quote("Wilf spoke.", score=score),
        quote("He blamed rust.", before="Wilf spoke.", score=1),
    )
    found = accounts(account("Rust", *pair, *others))
    assert list(lay_out(found).entries())[1].lead_in == lead_in
    assert csv_rows(found)[1]["before"] == "Wilf spoke."
