import pytest

from tellings.attribution.names import find_names, fold, typed_name
from tellings.attribution.tokens import tokenise
from tellings.attribution.voices import join_names, same_person
from tellings.evaluation.attribution import document_of

COMMON = {"state", "yesterday", "witnesses", "security", "homeland", "mark"}


def names_in(text):
    tokens = tokenise(document_of({"id": "a", "text": text}))
    return find_names(text, tokens, [fold(word) for word in tokens.words], COMMON)


def joined(*texts):
    documents = [names_in(text) for text in texts]
    voices = join_names(documents)
    return [voices[name].name for names in documents for name in names]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Secretary of State Ann Voss spoke.", ["Ann Voss"]),
        ("So did Port Authority Chairman Bill de Groot and Sen. Lind.", ["Bill de Groot", "Lind"]),
        ("So did the envoy to the United Nations Ann Voss.", ["Ann Voss"]),
        (
            "Mark Lind met the Department of Transport on Monday.",
            ["Mark Lind", "Department of Transport"],
        ),
        ("Witnesses saw the Secretary of State.\nADVERTISEMENT", []),
    ],
)
def test_names_are_parted_from_titles(text, names):
    assert [name.written for name in names_in(text)] == names


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Bill Voss", "William J. Voss", True),
        ("ann voss", "Dr. Ann Marie Voß", True),
        ("Voss, Ann", "Ann Voss", True),
        ("Ben Lind", "Benjamin Lind", True),
        ("Daniel Lind", "Danielle Lind", False),
        ("Peter Lind", "Peter Lind Jr.", False),
        ("Peter A. Lind", "Peter B. Lind", False),
    ],
)
def test_one_person_or_two(one, other, same):
    assert same_person(typed_name(one), typed_name(other)) == same


def test_a_title_or_an_honorific_picks_among_namesakes():
    text = "Mayor Ann Voss met Mr. Peter Voss. Then Mayor Voss left, and so did Mrs. Voss."
    assert joined(text) == ["Ann Voss", "Peter Voss", "Ann Voss", "Ann Voss"]


def test_a_surname_stays_with_its_own_document():
    found = joined("So said Ann Voss. Then Voss left.", "So said Peter Voss. Then Voss left.")
    assert found == ["Ann Voss", "Ann Voss", "Peter Voss", "Peter Voss"]


def test_a_surname_that_could_be_either_is_given_to_neither():
    assert joined("So said Ann Voss.", "So said Peter Voss.", "Then Voss left.")[-1] == "Voss"


def test_a_titled_surname_is_not_a_relative_named_later():
    assert joined("So said President Voss. His son, Eric Voss, left.") == ["Voss", "Eric Voss"]
