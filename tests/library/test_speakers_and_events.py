"""`said`, `events`, the brief and quotes' speakers, as a user reaches them. All is fiction."""

import json

import pytest
from pydantic import TypeAdapter
from support import EXAMPLES

import tellings
from tellings.library.questions import Question, Result, ask

ARTICLES = EXAMPLES / "bridge/articles"
STORY = """Fire chief Maren Voss spoke to reporters on Monday outside the mill.

"A lantern fell in the loft and the straw caught," she said.

The mill was built of timber in 1902.

"The wiring was new," said the owner, Piet Harlan. Voss said the wiring had never been inspected.
"""
RECORDS = [
    {"id": "story", "text": STORY, "date": "2031-03-14", "url": "https://example.org/mill"},
    {"id": "speech", "text": "We will rebuild the granary.", "speaker": "Ada Quill"},
]


@pytest.fixture(scope="module")
def library():
    with tellings.open(RECORDS) as opened:
        yield opened


@pytest.mark.parametrize(
    ("word", "speaker"),
    [("lantern", "Maren Voss"), ("timber", None), ("wiring", None), ("granary", "Ada Quill")],
)
def test_a_passage_has_a_speaker_only_if_it_has_one_alone(library, word, speaker):
    (found,) = library.search(word).passages
    root = tellings.parse_outline(f"Report\n  {word}")
    (filed,) = library.outline(root, ranker="bm25").sections[1].passages
    assert (found.speaker, filed.speaker) == (speaker, speaker)


def test_past_the_budget_a_note_says_that_speakers_were_not_read(library, monkeypatch):
    monkeypatch.setattr("tellings.library.speakers._CHARACTERS", 10)
    found = library.search("lantern granary")
    assert {quote.speaker for quote in found.passages} == {None, "Ada Quill"}
    assert "not read for 1 quote" in found.notes[0]


def test_to_dict_is_the_json_with_its_links(library, tmp_path):
    found = library.search("lantern")
    found.save(tmp_path / "a.json")
    assert found.to_dict() == json.loads((tmp_path / "a.json").read_bytes())
    assert found.to_dict()["passages"][0]["url"] == "https://example.org/mill"


def test_said_takes_a_topic_filters_and_drops(library):
    (voss,) = library.said("Voss").speakers
    lantern, wiring = (
        next(q for q in voss.statements if word in q.text) for word in ("lantern", "wiring")
    )
    assert lantern not in library.said("Voss", drops=[lantern]).speakers[0].statements
    assert wiring in library.said("Voss", about="wiring").speakers[0].statements
    assert library.said("Voss", since="2032").speakers == ()
    assert library.said("Voss", drops=voss.statements).speakers == ()


@pytest.mark.parametrize(("kind", "key"), [("said", "speakers"), ("events", "events")])
def test_the_command_the_method_and_the_pages_question_agree(cli, kind, key):
    printed = json.loads(cli(kind, ARTICLES, "--format", "json").stdout)
    with tellings.open(ARTICLES) as library:
        _, result = ask(library, Question(kind=kind))
    assert printed[key] and printed == result.to_dict()
    assert TypeAdapter(Result).validate_python(printed) == result
    assert result.rows()[0]["text"].split()[0] in cli(kind, ARTICLES).stdout


def test_a_brief_is_refused_as_json_before_any_work_and_names_unread_files(
    cli, tmp_path, monkeypatch
):
    refused = cli("accounts", tmp_path / "absent", "--brief", "--format", "json")
    assert refused.exit_code == 2 and "A brief is for reading" in refused.stderr

    def find_accounts(store, *_, **__):
        quotes = tellings.Library(store).search("lantern").passages
        told = tellings.Account(
            claim=quotes[0].text, sentences=quotes, independent_sources=1, first_seen=None
        )
        return tellings.Accounts(topic="Why?", accounts=(told,), undisputed=(), disputes=())

    monkeypatch.setattr("tellings.accounts.finding.find_accounts", find_accounts)
    (tmp_path / "story.txt").write_text(STORY)
    (tmp_path / "torn.pdf").write_bytes(b"%PDF-1.4 torn")
    assert "torn.pdf" in cli("accounts", tmp_path, "Why?", "--brief").stdout
    assert "torn.pdf" not in cli("accounts", tmp_path, "Why?").stdout
