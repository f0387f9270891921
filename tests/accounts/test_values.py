import pytest
from hypothesis import given
from hypothesis import strategies as st

from tellings.judge.statements import read_claim
from tellings.text.values.ranges import clashes


def values(text):
    return read_claim(text).values


@pytest.mark.parametrize(
    ("text", "measure", "stated"),
    [
        ("The hall held 1,250 guests.", "count", 1250),
        ("Thirty-one guests stayed.", "count", 31),
        ("Two hundred and five guests stayed.", "count", 205),
        ("A dozen guests stayed.", "count", 12),
        ("It cost £4.5 million.", "£", 4.5e6),
        ("It cost $3bn in all.", "$", 3e9),
        ("It cost four and a half million pounds.", "£", 4.5e6),
        ("It cost half a million dollars.", "$", 5e5),
        ("The wall is two kilometres long.", "length", 2000),
        ("The talks lasted a quarter of an hour.", "duration", 15),
        ("The talks lasted half an hour.", "duration", 30),
        ("Two-thirds of the crop failed.", "percent", 200 / 3),
        ("The mason, Ada Quill, 44, was there.", "age", 44),
        ("The siren sounded at 9:42 p.m.", "clock", 21 * 60 + 42),
        ("The siren sounded at 12:10 a.m.", "clock", 10),
        ("The siren sounded at 21:05.", "clock", 21 * 60 + 5),
        ("The siren sounded at 7.30pm.", "clock", 19 * 60 + 30),
        ("The siren sounded at half past three in the morning.", "clock", 210),
        ("The siren sounded at noon.", "clock", 720),
        ("The mill opened in 1929.", "year", 1929),
    ],
)
def test_a_value_is_read(text, measure, stated):
    (value,) = values(text)
    assert (value.measure, value.stated) == (measure, pytest.approx(stated))


@pytest.mark.parametrize(
    "text", ["Lock No. 4 failed.", "It runs along Route 9 to the sea.", "No one saw the B52 land."]
)
def test_a_label_is_not_a_value(text):
    assert values(text) == ()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The gate shut at 8 p.m.", "The gate shut at eight in the evening."),
        ("The gate shut at 7:45 p.m.", "The gate shut at a quarter to eight."),
        ("The gate shut at around noon.", "The gate shut at 12:10 p.m."),
        ("The gate shut on 3 May.", "The gate shut on May 3."),
        ("The gate shut on 3 May.", "The gate shut in May."),
        ("Nearly 5,000 fans came.", "In all 4,871 fans came."),
        ("At least 20 fans came.", "Some 35 fans came."),
        ("It burned for 50 minutes.", "It burned for less than an hour."),
        ("It rained 400 millimetres.", "It rained forty centimetres."),
        ("It held 30 horses.", "It held 12 wagons."),
    ],
)
def test_the_same_value_in_other_words_does_not_clash(one, other):
    assert not clashes(values(one), values(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The gate shut at 8 p.m.", "The gate shut at 8 a.m."),
        ("The gate shut at 7:20 p.m.", "The gate shut at a quarter to eight."),
        ("The gate shut on 3 May.", "The gate shut on Sept. 3."),
        ("About 90 passengers came.", "About 160 people came."),
        ("More than 50 fans came.", "Twelve fans came."),
        ("It burned for two hours.", "It burned for less than an hour."),
        ("Gate No. 2 let in 412 fans on Monday.", "Gate No. 2 let in 415 fans on Monday."),
    ],
)
def test_different_values_clash(one, other):
    assert len(clashes(values(one), values(other))) == 1


PIECES = [
    "at least ",
    "$",
    "1,000",
    "9:42",
    " p.m.",
    "half ",
    "a ",
    "million ",
    "May ",
    "3",
    "-",
    " ",
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4), min_size=1, max_size=12).map("".join)
)
def test_any_text_gives_values_that_agree_with_themselves(text):
    found = values(text)
    assert all(value.low <= value.high for value in found)
    assert not clashes(found, found)


@pytest.mark.parametrize("text", ["The fire began at ſix o'clock.", "It cost 3 to 4 thouſand."])
def test_a_letter_that_only_folds_to_ascii_is_not_read_as_one(text):
    assert all(value.measure != "clock" and value.stated < 1000 for value in values(text))
