import pytest
from hypothesis import given
from hypothesis import strategies as st

from tellings.retrieval.reprints import adds_no_fact
from tellings.text.copies import group_copies

STORY = "Ms. Abara said that the harbour pump didn't fail at 6:15, and 1,200 cars turned left."


@pytest.mark.parametrize(
    "copy",
    [
        STORY,
        STORY.replace("pump", "PUMP").replace(" ", "  "),
        "Ms Abara said the harbor pump did not fail at 6:15 and 1200 cars turned left",
        "TARN QUAY (Wire) — " + STORY.replace("'", "’"),
        STORY.replace("cars", "cars on the quay"),
    ],
)
def test_lightly_edited_copies_are_one(copy):
    assert group_copies([STORY, "Rain fell.", copy]) == [[0, 2], [1]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1,200", "1,300"),
        ("1,200", "1.200"),
        ("1,200", "about 1,200"),
        ("Abara", "Voss"),
        ("didn't", "did"),
        ("left", "right"),
        ("said", "falsely said"),
        ("cars", "cars from Tarn"),
        ("cars", "cars in two lanes"),
        ("turned left.", "turned left?"),
    ],
)
def test_texts_that_disagree_stay_apart(old, new):
    assert group_copies([STORY, STORY.replace(old, new)]) == [[0], [1]]


def test_who_did_what_to_whom_matters():
    assert len(group_copies(["Abara blamed Voss.", "Voss blamed Abara."])) == 2


def test_a_short_text_does_not_bridge_two_that_disagree():
    texts = [f"The old swing bridge jammed open{when}." for when in ("", " at dawn", " at dusk")]
    assert group_copies(texts) == [[0, 1], [2]]


def test_ten_copies_are_one_group():
    assert group_copies([STORY] * 10) == [list(range(10))]


@given(st.lists(st.text("ab 1.-", max_size=8)))
def test_every_text_is_in_one_group(texts):
    groups = group_copies(texts)
    assert sorted(n for group in groups for n in group) == list(range(len(texts)))
    assert groups == sorted(map(sorted, groups))


@pytest.mark.parametrize(
    ("copy", "same"),
    [
        ("The pier was sound, Voss said.", True),
        ("But Voss said that the pier was sound.", True),
        ("Voss said the pier was sound.", True),
        ("Quill said the pier was sound on Monday.", False),
        ("Voss said the pier was not sound on Monday.", False),
        ("Voss said seventeen piers were sound on Monday.", False),
        ("No pier was sound on Monday, Voss said.", False),
    ],
)
def test_a_reprint_may_drop_a_detail_but_not_change_one(copy, same):
    assert adds_no_fact(copy, "Voss said the pier was sound on Monday.") == same
