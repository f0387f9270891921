"""`changes` and `contradicted` on fictional reports."""

import pytest

import tellings

SAFE = "Mayor Ann Voss said on Monday that the cables were inspected in June."
NEVER = "Mayor Ann Voss said on Friday that the cables were never inspected."
NO_BARGE = "Mayor Ann Voss said that no barge struck the pier of the bridge."
BARGE = "Peter Lind, a harbour pilot, said that a barge struck the pier of the bridge."
BUDGET = "Mayor Ann Voss said that the school budget would balance this year."
RECORDS = [
    {"id": "a", "date": "2031-03-07", "text": f"{NEVER}\n\n{BUDGET}"},
    {"id": "b", "date": "2031-03-03", "text": f"{SAFE}\n\n{NO_BARGE}"},
    {"id": "c", "date": "2031-03-04", "text": BARGE},
]


@pytest.fixture(scope="module")
def library():
    with tellings.open(RECORDS) as opened:
        yield opened


def texts(disputes):
    return [[[quote.text for quote in side] for side in dispute.sides] for dispute in disputes]


def test_a_change_has_the_earlier_words_first(library):
    [voss] = library.said("Voss").speakers
    assert texts(voss.changes) == [[[SAFE], [NEVER]]]
    dates = [side[0].metadata["date"] for side in voss.changes[0].sides]
    assert dates == ["2031-03-03", "2031-03-07"]


def test_a_contradiction_has_the_speaker_first_and_names_the_other(library):
    [voss], [lind] = library.said("Voss").speakers, library.said("Lind").speakers
    assert texts(voss.contradicted) == [[[NO_BARGE], [BARGE]]]
    assert (texts(lind.contradicted), lind.changes) == ([[[BARGE], [NO_BARGE]]], ())
    assert [side[0].speaker for side in lind.contradicted[0].sides] == ["Peter Lind", "Ann Voss"]


def test_a_dropped_or_filtered_statement_takes_its_conflict_with_it(library):
    [voss] = library.said("Voss").speakers
    assert not library.said("Voss", drops=voss.changes[0].sides[0]).speakers[0].changes
    assert not library.said("Voss", since="2031-03-05").speakers[0].changes


def test_a_list_of_everyone_needs_no_model(library):
    assert not library.said().models
