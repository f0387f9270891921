"""Documents in memory, edits, and results as data and files. The people are fiction."""

import json
import os
import pickle
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from support import EXAMPLES

import tellings
from tellings.cli.terminal import TerminalProgress, say
from tellings.core.results import Check, CheckedLine, Group

RECORDS = [
    {"id": 7, "text": "The mill burned. A lantern fell.", "date": date(2031, 3, 14), "party": "A"},
    {"id": "b", "text": "Lightning struck the mill.", "party": float("nan")},
    {"id": "c", "text": "The bakery opens at six."},
]
ARTICLES = EXAMPLES / "bridge/articles"


@pytest.fixture(scope="module")
def library():
    with tellings.open(iter(RECORDS)) as opened:
        yield opened


def test_documents_in_memory_keep_their_ids_text_and_fields(library):
    (quote,) = library.search("mill", since="2031").passages
    assert (quote.document, quote.metadata["date"]) == ("7", "2031-03-14")
    assert library.document("7").text[quote.start : quote.end] == quote.text == RECORDS[0]["text"]
    assert "party" not in library.document("b").metadata
    with pytest.raises(tellings.TellingsError, match="z is not in the library"):
        library.document("z")


def test_closing_leaves_no_copy_of_them():
    with tellings.open(RECORDS) as library:
        folder = Path(library.document("b").source).parent
        assert folder.is_dir()
    assert not folder.exists()


@pytest.mark.parametrize("source", [[], ["a.txt"], {"text": "One record."}, None, [{"n": 1}]])
def test_what_is_not_records_is_refused(source):
    with pytest.raises(tellings.TellingsError, match="records"):
        tellings.open(source)


def test_pins_and_drops(library):
    first, second = library.search("mill").passages
    (bakery,) = library.search("bakery").passages
    found = library.search("mill", pins=[bakery], drops=[first])
    assert {quote.text for quote in found.passages} == {bakery.text, second.text}
    assert found.settings["edits"] == "1 pinned or moved, 1 dropped"
    for wrong in (bakery, ["bakery"], "bakery"):
        with pytest.raises(tellings.UsageError, match="list of quotes"):
            library.search("mill", pins=wrong)


def test_a_pin_cannot_put_words_in_a_document(library):
    forged = replace(library.search("bakery").passages[0], text="The bakery never opens.")
    found = library.search("mill", pins=[forged])
    assert {quote.document for quote in found.passages} == {"7", "b"}
    assert "left out" in found.notes[-1]


def test_a_pin_goes_under_its_section(library):
    root = tellings.parse_outline("# The mill\n## Lightning\n## Lantern")
    pin = tellings.Pin(library.search("bakery").passages[0], root.children[1].id)
    sections = library.outline(root, ranker="bm25", pins=[pin]).sections
    assert [s.path[-1] for s in sections if any(q.document == "c" for q in s.passages)] == [
        "Lantern"
    ]


def test_an_outline_reads_the_weights_it_is_given(library, tmp_path):
    (tmp_path / "mine").write_text("not weights")
    with pytest.raises(tellings.InputError, match="not an outline model"):
        library.outline(tellings.parse_outline("Mill\n  Fire"), weights=str(tmp_path / "mine"))


def test_a_result_gives_what_the_command_writes(cli, tmp_path):
    with tellings.open(ARTICLES) as library:
        found = pickle.loads(pickle.dumps(library.search("barge")))
        for name in ("a.json", "a.html", "a.md", "a.csv", "a.txt"):
            found.save(tmp_path / name, library=library)
            cli("search", ARTICLES, "barge", "-o", tmp_path / f"command-{name}")
            assert (tmp_path / name).read_bytes() == (tmp_path / f"command-{name}").read_bytes()
    found.save(os.fspath(tmp_path / "a.data"), format="json")
    assert json.loads((tmp_path / "a.data").read_bytes()) == found.to_dict()
    with pytest.raises(tellings.UsageError, match="names no format"):
        found.save(tmp_path / "a.pdf")
    with pytest.raises(tellings.InputError, match="not a folder"):
        found.save(tmp_path / "no/a.md")


def test_rows_are_flat_and_say_where_each_quote_stands(library):
    one, other = (library.search(word).passages for word in ("lantern", "lightning"))
    account = tellings.Account(claim="Fire", sentences=one, independent_sources=1, first_seen=None)
    dispute = tellings.Dispute(kind="cause", sides=(one, other))
    found = tellings.Accounts(topic="Why?", accounts=(account,), undisputed=(), disputes=(dispute,))
    rows = found.rows()
    assert [(r["part"], r["document"], r.get("disputes.sides")) for r in rows] == [
        ("accounts.sentences", "7", None),
        ("disputes.sides", "7", 1),
        ("disputes.sides", "b", 2),
    ]
    assert [rows[0][k] for k in ("topic", "accounts.claim", "metadata.party")] == [
        "Why?",
        "Fire",
        "A",
    ]
    assert all(isinstance(cell, str | int | float | None) for r in rows for cell in r.values())
    assert library.search("zebra").rows() == []


def test_rows_list_a_grouped_quote_once_and_keep_a_line_without_quotes(library):
    one = library.search("lantern").passages
    groups = (Group(value="A", passages=one),)
    section = tellings.Section(id="m", path=("Mill",), passages=one, groups=groups)
    (row,) = tellings.Outline(title="Mill", sections=(section,)).rows()
    assert (row["sections.groups.value"], row["text"]) == ("A", one[0].text)
    line = CheckedLine(text="No.", start=0, end=3, verdict="unsourced", supports=(), contradicts=())
    (row,) = Check(draft="draft.txt", lines=(line,)).rows()
    assert row["lines.verdict"] == "unsourced"


def test_the_progress_bar_shows_a_name_as_text_and_makes_way(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("tellings.cli.terminal.monotonic", iter(range(9)).__next__)
    TerminalProgress().update("Reading [/bold].txt", 1200, 5000)
    say("Done.")
    drawn, _, after = capsys.readouterr().err.rpartition("\x1b[2K")
    assert "Reading [/bold].txt: 1,200 of 5,000" in drawn
    assert after == "Done.\n"
