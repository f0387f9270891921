import pytest

from tellings.disputes.sections import disputes_among
from tellings.retrieval.quotes import quote_passage


@pytest.fixture
def disputes(library, models):
    """The disputes among some sentences, each from its own document, a day after the last."""

    def find(*texts, dates=None):
        dates = dates or [f"2030-05-{day:02}" for day in range(1, len(texts) + 1)]
        store = library(*zip(dates, texts, strict=True))
        passages = [quote_passage(document.passage(0)) for document in store.scan()]
        found = disputes_among(store, models, passages)
        return [(d.kind, sorted(sorted(q.document for q in s) for s in d.sides)) for d in found]

    return find


@pytest.mark.parametrize(
    ("kind", "one", "other"),
    [
        ("number", "The coach was carrying 41 pupils.", "The coach was carrying 58 pupils."),
        ("number", "Police said the coach was doing 50 mph.", "The coach was doing 72 mph."),
        (
            "time",
            "The coach left at 6:10 a.m.",
            "The coach left at half past seven in the morning.",
        ),
        ("negation", "The driver was breath-tested.", "The driver was never breath-tested."),
        ("negation", "The rear door was locked.", "The rear door was open, two pupils said."),
        ("who", "Ada Quill was driving the coach.", "Tom Reyes was driving the coach."),
        ("cause", "The crash was caused by black ice.", "The crash was caused by failed brakes."),
    ],
)
def test_each_kind_of_dispute(disputes, kind, one, other):
    assert disputes(one, other) == [(kind, [["d0"], ["d1"]])]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Nine people died in the crash.", "Fourteen people died in the crash."),
        ("The fund holds £2,000.", "The fund now holds £9,000."),
        ("Six pupils are missing.", "Two pupils are missing."),
        ("The driver has not yet been charged.", "The driver has been charged."),
        ("The road was closed on Monday.", "The road reopened on Wednesday."),
        ("The coach left at 8 p.m.", "The coach left at eight in the evening."),
        (
            "The coach burned for 25 minutes.",
            "The coach burned for less than half an hour.",
        ),
        ("On Monday 40 trains were cancelled.", "On Tuesday 65 trains were cancelled."),
        ("Ada Quill said the coach was speeding.", "Tom Reyes said the coach was speeding."),
        ("I was on the coach that day.", "I was not on the coach that day."),
        ("The coach overturned on the bypass.", "A new school opened in the valley."),
    ],
)
def test_what_only_looks_like_a_dispute(disputes, one, other):
    assert disputes(one, other) == []


@pytest.mark.parametrize("dates", [["2030-05-02", "2030-05-01"], ["2030-05-01", "2030-05-01"]])
def test_a_toll_that_falls_or_differs_on_one_day_is_disputed(disputes, dates):
    found = disputes(
        "Nine people died in the crash.", "Ninety people died in the crash.", dates=dates
    )
    assert found == [("number", [["d0"], ["d1"]])]


def test_one_point_is_one_dispute_however_many_sources_differ(disputes):
    found = disputes(
        "The coach was carrying 41 pupils.",
        "The coach was carrying 58 pupils.",
        "The coach was carrying 58 pupils when it crashed.",
        "The coach was carrying 77 pupils.",
    )
    assert found == [("number", [["d0"], ["d1", "d2"], ["d3"]])]


def test_the_present_tense_of_different_years_does_not_clash(disputes):
    texts = "The treasury is in surplus.", "The treasury is not in surplus."
    assert disputes(*texts, dates=["1990-01-05", "2010-01-05"]) == []
    assert disputes(*texts) == [("negation", [["d0"], ["d1"]])]
