"""`said` on fictional reports and a fictional debate."""

import json
from contextlib import ExitStack, closing

import pytest

import tellings
from tellings.core.errors import TellingsError, UsageError
from tellings.core.filters import make_filters
from tellings.core.progress import Progress
from tellings.reports.said_layout import said_summary
from tellings.said import gathering
from tellings.said.finding import find_said
from tellings.store.protocol import Counts
from tellings.store.sources import open_store

SAFE = "Mayor Ann Marie Voss said on Monday that the bridge was safe."
BUDGET = "“The school budget will balance,” Ms. Voss said."
RUST = "Ann Voss, the mayor, admitted on Friday that a pier of the bridge was rusting."
PILOT = "“My barge never touched it,” said Peter Voss, a harbour pilot."
OFFICIAL = "A senior official said that the repairs would take a year."
NEWS = [
    {"id": "a", "date": "2031-03-07", "text": f"{RUST}\n\n{OFFICIAL}"},
    {"id": "b", "date": "2031-03-03", "text": f"{SAFE}\n\nVoss was elected in 2027.\n\n{BUDGET}"},
    {"id": "wire", "date": "2031-03-04", "text": SAFE},
    {"id": "c", "text": PILOT},
    {"id": "d", "text": "The ferry ran as usual all week."},
]
DEBATE = [
    {
        "id": "1",
        "speaker": "Mr. LIND of Ohio",
        "text": "Mayor Voss said that it was safe. I yield.",
    },
    {"id": "2", "speaker": "Mr. LIND of Texas", "text": "It was not."},
    {"id": "3", "speaker": "Mr. LIND of Ohio", "text": "I yield."},
    {"id": "4", "speaker": "The PRESIDING OFFICER", "text": "The time has expired."},
]


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    with ExitStack() as stack:

        def store_of(rows):
            path = tmp_path_factory.mktemp("said") / "rows.jsonl"
            path.write_text("".join(json.dumps(row) + "\n" for row in rows))
            return stack.enter_context(closing(open_store(path)))

        yield store_of


@pytest.fixture(scope="module")
def news(stores):
    return stores(NEWS)


@pytest.fixture(scope="module")
def debate(stores):
    return stores(DEBATE)


def told(said):
    return {s.name: [quote.text for quote in s.statements] for s in said.speakers}


@pytest.mark.parametrize(
    "name", ["Ann Voss", "ann marie voss", "Voss, Ann", "Mayor Voss", "the mayor"]
)
def test_statements_come_in_date_order_with_copies_folded(news, name):
    [speaker] = find_said(news, name).speakers
    assert [quote.text for quote in speaker.statements] == [SAFE, BUDGET, RUST]
    assert speaker.name == "Ann Marie Voss" and {"Ann Voss", "Voss"} <= set(speaker.aliases)
    assert {quote.speaker for quote in speaker.statements} == {speaker.name}
    assert [copy.document for copy in speaker.statements[0].copies] == ["wire"]


def test_two_who_fit_are_kept_apart(news):
    said = find_said(news, "Voss")
    assert told(said) == {"Ann Marie Voss": [SAFE, BUDGET, RUST], "Peter Voss": [PILOT]}
    assert (said_summary(said) + "".join(said.notes)).count("kept apart") == 1
    assert not find_said(news, "Karl Voss").speakers


def test_no_name_lists_the_named_by_how_much_they_say(news):
    said = find_said(news, None)
    assert list(told(said)) == ["Ann Marie Voss", "Peter Voss"]
    assert "1 statement of unnamed sources" in said.notes[0]
    assert told(find_said(news, "official")) == {"a senior official": [OFFICIAL]}


def test_a_topic_or_a_filter_narrows(news):
    assert told(find_said(news, None, about="school budgets")) == {"Ann Marie Voss": [BUDGET]}
    later = find_said(news, "Ann Voss", filters=make_filters(since="2031-03-05"))
    assert told(later) == {"Ann Voss": [RUST]}
    assert "has the words of “volcano”" in find_said(news, "Voss", about="volcano").notes[0]


def test_an_unknown_name_gets_near_ones(news):
    said = find_said(news, "Peter Vos")
    assert not said.speakers and "Did you mean Peter Voss" in said.notes[0]


@pytest.mark.parametrize(
    ("name", "about"), [(" ", None), ("?!", None), ("x" * 2000, None), ("Voss", "the")]
)
def test_a_question_with_no_words_is_refused(news, name, about):
    with pytest.raises(UsageError):
        find_said(news, name, about=about)


def test_an_empty_library_says_so(news, monkeypatch):
    monkeypatch.setattr(type(news), "counts", lambda _: Counts(0, 0, 0, 0, 0))
    monkeypatch.setattr(type(news), "scan", lambda *_: iter(()))
    [note] = find_said(news, "Voss").notes
    assert "holds no documents" in note


def test_progress_is_told_of_each_document_and_can_stop_the_reading():
    class Impatient(Progress):
        def update(self, task, done, total=None):
            if (task, done, total) == ("Reading for speech", 2, len(NEWS)):
                raise TellingsError("Cancelled")

    with tellings.open(NEWS, progress=Impatient()) as library:
        with pytest.raises(TellingsError, match="Cancelled"):
            library.said()
        assert library.search("ferry").passages


def test_a_large_library_is_searched_first(news, debate, monkeypatch):
    monkeypatch.setattr(gathering, "BUDGET", 60)
    said = find_said(news, "Peter Voss")
    assert told(said) == {"Peter Voss": [PILOT]}
    assert said.notes[0].startswith("Read 1 of the library's 5 documents")
    assert "from the start" in find_said(news, None).notes[0]
    assert told(find_said(debate, "Mr. Lind of Texas")) == {"Mr. LIND of Texas": ["It was not."]}


def test_a_speech_is_its_speakers_even_where_it_quotes(debate):
    assert told(find_said(debate, "lind")) == {
        "Mr. LIND of Ohio": ["Mayor Voss said that it was safe.", "I yield.", "I yield."],
        "Mr. LIND of Texas": ["It was not."],
    }
    assert not find_said(debate, "Voss").speakers
    assert "The PRESIDING OFFICER" in told(find_said(debate, None))
    assert "say only “Mr. LIND of Ohio”" in find_said(debate, "Karl Lind").notes[0]
