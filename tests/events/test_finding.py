"""The people, places and outlets here are fiction."""

from contextlib import closing

import pytest
from library_support import write_records
from support import EXAMPLES

from tellings.core.errors import UsageError
from tellings.core.filters import make_filters
from tellings.events import finding, speakers
from tellings.events.finding import find_events
from tellings.store.sources import index, open_store
from tellings.store.writing import Choices

FERRY = [
    "The ferry Marigold ran aground off Skerry Point in fog on Monday. "
    '"The Marigold was on her usual course," Captain Edda Thorsen said. '
    '"The buoy at Skerry Point was unlit," Thorsen said.',
    "Tugs failed to pull the grounded ferry Marigold off the rocks at Skerry Point. "
    "Harbour master Piet Olander said the buoy was lit despite the fog.",
    "An inquiry will ask why the ferry Marigold ran aground at Skerry Point. "
    "Captain Edda Thorsen said that fog hid the rocks and the buoy.",
]
FIRE = [
    "Fire destroyed the Quillon paper mill in Harrowby overnight. Sixty firefighters attended.",
    "The Quillon paper mill fire began in a pulp store, firefighters in Harrowby found.",
]
PLUMS = "Plum growers expect a poor harvest after late frosts in the orchards."


def records(dated=True):
    texts = {f"b{n}": text for n, text in enumerate(FERRY)} | {"a0": FIRE[0], "a1": FIRE[1]}
    return [
        {"id": id_, "text": text} | ({"date": f"2031-03-0{9 - n}"} if dated else {})
        for n, (id_, text) in enumerate((texts | {"c": PLUMS}).items())
    ]


def events_of(source, **filters):
    with closing(open_store(source)) as store:
        found = find_events(store, filters=make_filters(**filters))
        documents = {document.id: document for document in store.scan()}
    for event in found.events:
        title = event.title
        assert title.document in event.documents
        assert title.text == documents[title.document].text[title.start : title.end] != ""
    return found


@pytest.fixture
def pile(tmp_path):
    return lambda rows: write_records(tmp_path / "pile.jsonl", rows)


def test_the_example_has_one_event_and_two_strays():
    found = events_of(EXAMPLES / "bridge/articles")
    (event,) = found.events
    assert [id_[:2] for id_ in found.other] == ["09", "10"]
    assert (len(event.documents), event.first, event.last) == (8, "2029-11-03", "2030-01-14")
    assert event.title.text == event.title.metadata["title"]
    assert "bridge" in event.question.lower()


def test_the_largest_comes_first_with_its_documents_in_date_order(pile):
    found = events_of(pile(records()))
    assert [e.documents for e in found.events] == [("b2", "b1", "b0"), ("a1", "a0")]
    assert (found.events[0].first, found.events[0].last) == ("2031-03-07", "2031-03-09")
    assert found.other == ("c",)


def test_speakers_come_by_how_much_they_say_and_a_copy_counts_once(pile):
    copies = [{"id": f"copy{n}", "text": FERRY[1], "date": "2031-03-08"} for n in range(3)]
    ferry, fire = events_of(pile(records() + copies)).events
    assert (ferry.speakers, fire.speakers) == (("Edda Thorsen", "Piet Olander"), ())


def test_in_a_large_pile_only_the_largest_events_are_read_for_speakers(pile, monkeypatch):
    monkeypatch.setattr(speakers, "_CHARACTERS", 10_000)
    rows = records()
    rows[3]["text"] += ' "The Quillon mill will be rebuilt," Mayor Ilse Varga said.'
    found = events_of(pile(rows))
    assert [bool(event.speakers) for event in found.events] == [True, False]
    assert "Speakers were read for the largest" in found.notes[0]


def test_undated_documents_are_grouped_by_their_words(pile):
    found = events_of(pile(records(dated=False)))
    assert [e.documents for e in found.events] == [("b0", "b1", "b2"), ("a0", "a1")]
    assert {(e.first, e.last) for e in found.events} == {(None, None)}


def test_a_title_field_gives_the_question_but_is_never_quoted(pile):
    rows = records()
    rows[1]["title"] = "Ferry Marigold aground at Skerry Point | The Coast Mail"
    rows[3]["title"] = "Notes"
    ferry, fire = events_of(pile(rows)).events
    assert ferry.question == "Ferry Marigold aground at Skerry Point"
    assert any(text.startswith(ferry.title.text) for text in FERRY)
    assert fire.question == fire.title.text


def test_filters_narrow_the_pile(pile):
    found = events_of(pile(records()), until="2031-03-07")
    assert ([e.documents for e in found.events], found.other) == ([("a1", "a0")], ("b2", "c"))


def test_a_title_comes_from_the_passages_that_the_filters_admit(tmp_path):
    for n in range(2):
        turns = [f"MR. ABEL: {FERRY[1]}", f"MS. BRANDT: {FIRE[n]}"] * 3
        (tmp_path / f"{n}.txt").write_text("\n\n".join(turns))
    with closing(open_store(tmp_path)) as store:
        brandt = next(name for name, _ in store.values("speaker", 5) if "brandt" in name.lower())
    (event,) = events_of(tmp_path, where={"speaker": brandt}).events
    assert "Quillon" in event.title.text
    assert event.speakers == (event.title.speaker,)
    assert "brandt" in event.speakers[0].lower()


def test_another_language_needs_no_english_words(tmp_path, pile):
    texts = [
        "Die Fähre Marigold ist bei Nebel vor Skerry auf Grund gelaufen.",
        "Schlepper konnten die Fähre Marigold vor Skerry im Nebel nicht bergen.",
        "Die Obstbauern erwarten nach dem Frost eine schlechte Ernte.",
    ]
    source = pile([{"id": f"d{n}", "text": text} for n, text in enumerate(texts)])
    index(tmp_path / "library", [source], options=Choices(language="de"))
    found = events_of(tmp_path / "library")
    assert ([e.documents for e in found.events], found.other) == ([("d0", "d1")], ("d2",))


@pytest.mark.parametrize("texts", [[PLUMS], [PLUMS, FIRE[0]], ["the", "of the", "?"]])
def test_a_pile_with_no_event_says_so(pile, texts):
    found = events_of(pile([{"id": f"d{n}", "text": text} for n, text in enumerate(texts)]))
    assert (found.events, len(found.other)) == ((), len(texts))
    assert "No two documents" in found.notes[0]


def test_copies_too_short_to_be_sentences_still_get_a_title(pile):
    (event,) = events_of(pile([{"id": id_, "text": "Ferry sank"} for id_ in "ab"])).events
    assert event.title.text == event.question == "Ferry sank"


def test_filters_that_leave_nothing_say_so(pile):
    assert "Widen the filters" in events_of(pile(records()), since="2040").notes[0]


def test_an_empty_library_says_so(tmp_path):
    file = write_records(tmp_path / "in/pile.jsonl", records())
    index(tmp_path / "library", [file.parent])
    file.unlink()
    index(tmp_path / "library", [file.parent])
    assert "holds no documents" in events_of(tmp_path / "library").notes[0]


def test_too_many_documents_are_refused_until_they_are_narrowed(pile, monkeypatch):
    monkeypatch.setattr(finding, "MOST_DOCUMENTS", 4)
    source = pile(records())
    for filters in ({}, {"since": "2031"}):
        with pytest.raises(UsageError, match="--since"):
            events_of(source, **filters)
    assert events_of(source, until="2031-03-07").events
