import pytest

from tellings.attribution.capitals import find_names
from tellings.attribution.identities import join_names, same_person
from tellings.attribution.names import fold, typed_name
from tellings.attribution.tokens import tokenise
from tellings.evaluation.attribution import document_of

COMMON = {"state", "yesterday", "witnesses", "security", "homeland", "mark"}
COMMON |= {"tower", "is", "says", "plan", "dead", "rescuer", "honor", "telling"}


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
        ("OSLO, Norway (AP) — Mayor Ann Voss spoke on March 3.", ["Ann Voss"]),
        ("Advertisement:\nSEE ALSO: Voss resigns\nFollow Peter Lind on Twitter", []),
        ("Voss Says Plan Is Dead.", []),
        ("They’re late. Tellingly, nobody came. Bystanders laughed.", []),
        ("So did the ambassador to Ukraine Ann Voss.", ["Ann Voss"]),
        ("Rescuer Peter Lind met Lock-keeper Ann Voss there.", ["Peter Lind", "Ann Voss"]),
        ("So did Co-Chairman Peter Lind and the Editor-in-Chief.", ["Peter Lind"]),
        ("So did Dean Voss and Gov. Jan Lind.", ["Dean Voss", "Jan Lind"]),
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


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("They fear Shiite Iran. Then Iran said no.", "Iran"),
        ("They met at Voss Tower. Then Voss said no.", "Voss"),
        ("They backed Team Voss. Then Voss said no.", "Voss"),
        ("They backed the Voss-Lind ticket. Then Voss said no.", "Voss"),
        ("They met Honor Voss there. Then Voss said no.", "Honor Voss"),
        ("They met Ann Church there. Then Church said no.", "Ann Church"),
    ],
)
def test_a_short_name_joins_only_a_persons(text, name):
    assert joined(text)[-1] == name


def test_a_place_is_not_its_namesake_in_another_document():
    assert joined("So said Ann Washington.", "Then Washington refused.")[-1] == "Washington"


def test_a_father_is_not_his_son():
    son = "So said Peter Voss Jr. at noon. Then Voss Jr. left, and then Voss came."
    assert joined("So said Peter Voss.", son)[1:] == [*["Peter Voss Jr."] * 2, "Peter Voss"]
    assert joined("So said Peter Voss, and so did the younger Mr. Voss.")[1] == "the younger Voss"


def test_a_famous_surname_takes_a_full_name_only_from_the_documents():
    titled, wife = "Then President Obama left.", "So said Michelle Obama."
    assert joined(wife, "So said Barack Obama.", titled)[-1] == "Barack Obama"
    assert joined(wife, titled)[-1] == "Obama"
