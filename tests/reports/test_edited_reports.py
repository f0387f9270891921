import json
from dataclasses import replace

import pytest
from reports.samples import account, accounts, as_read, every_place, outline, quote, search, section

from tellings.core.documents import Document, Span
from tellings.reports.citations import GONE, SINCE_SAVED
from tellings.reports.layout import lay_out
from tellings.reports.own_words import MARK, Note, OwnWords, Rename
from tellings.reports.rendering import BRIEF_FORMATS, FORMATS, render

TEXT = "It rained. Wilf is a liar. He blamed rust. Wilf is a liar. It cleared."
LEANING = quote("He blamed rust.", start=27, before="Wilf is a liar.")
OWN = OwnWords(
    names=(Rename("Rust", "Neglect"),),
    notes=(
        Note("Ring back."),
        Note("Weak.", under="Rust"),
        Note("Check the tape.", quote=LEANING),
        Note("Stale.", under="A claim that has gone"),
    ),
)
RUST = accounts(account("Rust", LEANING))


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "drop",
    [quote("Wilf is a liar.", start=11), quote(TEXT[:26]), quote("Wilf is a liar.", "copy.txt")],
)
def test_a_dropped_quote_is_not_anothers_lead_in(format, drop):
    for place in ("search", "heading", "dispute"):
        result = every_place(LEANING)[place]
        shown = as_read(result, format, dropped=[drop])
        assert "liar" not in shown and LEANING.text in shown


def test_a_dropped_quote_is_not_in_anothers_context():
    document = Document("lamp.txt", "/desk/lamp.txt", TEXT, (Span(0, len(TEXT)),))
    options = {"context": lambda _: document, "dropped": [quote("Wilf is a liar.", start=11)]}
    html = render([search(LEANING)], "html", **options).decode()
    assert "liar" not in html and "… <mark>He blamed rust.</mark> …" in html


@pytest.mark.parametrize(
    ("format", "brief"),
    [*((f, False) for f in FORMATS if f != "json"), *((f, True) for f in BRIEF_FORMATS)],
)
def test_names_and_notes_are_marked_as_the_users_own(format, brief):
    shown = as_read(RUST, format, own_words=OWN, brief=brief)
    assert f"Neglect ({MARK})" in shown and "Rust" in shown
    for note in ("Ring back.", "Weak.", "Check the tape."):
        assert f"Note ({MARK}): {note}" in shown
    assert f"not shown here ({MARK}): Stale." in shown


def test_json_keeps_own_words_apart_from_the_result():
    data = json.loads(render([RUST], "json", own_words=OWN))
    assert data.pop("own_words")["names"] == [{"under": "Rust", "name": "Neglect"}]
    assert data == json.loads(render([RUST], "json"))


def test_a_note_stands_with_its_section():
    own = OwnWords(notes=(Note("Find more.", under="bridge/Repairs"),))
    view = lay_out(outline(section("Cause", LEANING), section("Repairs")), own_words=own)
    assert [part.heading for part in view.parts if part.own_words] == ["Repairs"]


def test_a_typed_claim_is_not_passed_off_as_a_quote():
    assert MARK in as_read(replace(RUST, settings={"claims": "Rust | Barge"}), "markdown")


def test_a_quote_that_has_gone_is_not_folded_away():
    quotes = [quote(f"Point {n}.", score=1) for n in range(9)]
    gone = quote("Gone.", score=0, metadata={SINCE_SAVED: GONE})
    *_, last = lay_out(accounts(account("Rust", *quotes, gone))).entries()
    assert last.best and last.gone
