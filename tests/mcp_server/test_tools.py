"""`tellings mcp`, through the SDK's own client. The people are fiction."""

import json
import os
import re
import sys
from contextlib import contextmanager
from functools import partial

import mill_fire as mill
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from support import EXAMPLES
from web.rooms import client_for

import tellings
from tellings.chat.tokens import tokens_in
from tellings.core.progress import SILENT
from tellings.library.questions import KINDS
from tellings.library.saved_reports import SavedReportStore
from tellings.mcp.server import Relay, make_server

ARTICLES = EXAMPLES / "bridge/articles"


class Assistant:
    def __init__(self, portal, client):
        self._portal, self._client, self.steps = portal, client, []

    def tools(self):
        return {tool.name: tool for tool in self._portal.call(self._client.list_tools).tools}

    def __call__(self, tool, *, fails=False, **arguments):
        async def note(progress, _total, message):
            self.steps.append((progress, message))

        call = partial(self._client.call_tool, tool, arguments, progress_callback=note)
        result = self._portal.call(call)
        (content,) = result.content
        assert bool(result.is_error) == fails, content.text
        return content.text

    def pages(self, tool, **arguments):
        yield (page := self(tool, **arguments))
        while cursor := re.search(r'cursor "(.+)"\.$', page):
            yield (page := self("more", cursor=cursor[1]))


@contextmanager
def connected(server):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as c:
        yield Assistant(portal, c)


@contextmanager
def serving(source, tokens=4000):
    with tellings.open(source, progress=Relay(SILENT)) as library:  # noqa: SIM117
        with connected(make_server(library, tokens)) as assistant:
            yield assistant


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return mill.write_articles(tmp_path_factory.mktemp("mill"))


@pytest.fixture(scope="module")
def call(source):
    with serving(source) as assistant:
        yield assistant


def numbers(reply):
    """Each sentence's number, by its text."""
    return {text: int(n) for n, text in re.findall(r"^\[(\d+)\] \(.*?\) (.*)", reply, re.M)}


def test_the_command_speaks_mcp_on_standard_input_and_output(source):
    words = ["-m", "tellings", "mcp", str(source)]
    command = StdioServerParameters(command=sys.executable, args=words, env=dict(os.environ))
    with connected(command) as call:
        assert mill.STORM in numbers(call("search", query="storm"))
        assert json.loads(call("verify_quote", text=mill.STORM))["found"] is True


def test_each_question_is_a_tool_and_none_takes_a_file_or_an_address(call, tmp_path):
    tools = call.tools()
    assert set(tools) == {*KINDS, "read", "more", "verify_quote", "compose"}
    assert [name for name, t in tools.items() if not t.annotations.read_only_hint] == ["compose"]
    options = {name for tool in tools.values() for name in tool.input_schema["properties"]}
    assert {"claims", "about", "where"} <= options
    assert not options & {"judge", "weights", "model", "context"}
    (tmp_path / "outside.md").write_text("# Lightning\n## Private heading")
    assert "Private" not in call("outline", outline=str(tmp_path / "outside.md"))


def test_a_passage_comes_as_sentences_each_with_its_own_speaker(call):
    reply = call("search", query="lantern")
    assert f"(speaker: Maren Voss; The Echo; 2031-03-14) {mill.LANTERN}\n" in reply
    assert list(numbers(reply)) == [mill.LANTERN, mill.STRAW]
    assert numbers(call("search", query="loft")) == numbers(reply)
    assert not numbers(call("search", query="lantern", where={"outlet": "Vale Post"}))
    assert "2031-03-14" in call("search", query="lantern", since="May", fails=True)
    assert "limit" in call("search", query="lantern", limit=10**6, fails=True)


def test_said_and_read(call):
    said = numbers(call("said"))
    assert mill.LANTERN in said and mill.LIGHTNING in said
    assert mill.BUILT not in said
    assert next(iter(numbers(call("said", name="Harlan")))) == mill.LIGHTNING
    near = call("read", number=said[mill.LANTERN], around=1)
    assert list(numbers(near)) == [mill.BUILT, mill.LANTERN, mill.STRAW]
    assert "No sentence has the number 999" in call("read", number=999, fails=True)
    assert "is not an event" in call("read", event=said[mill.LANTERN], fails=True)
    assert "either" in call("read", fails=True)


@pytest.mark.parametrize(
    "text",
    [
        "“A lantern fell in the loft and set the mill alight.”",
        "a  lantern fell\nin the loft",
        "non‑union staff can’t return",
        f"{mill.STRAW} {mill.LOSS}",
        "in the",
    ],
)
def test_a_true_quote_is_found_whatever_its_typography(call, text):
    answer = json.loads(call("verify_quote", text=text))
    assert answer["found"] is True and "The Echo" in answer["citation"]
    assert all(sentence["text"] in mill.RECORDS[0]["text"] for sentence in answer["sentences"])


@pytest.mark.parametrize(
    ("text", "nearest"),
    [
        ("A lantern fell in the barn", mill.LANTERN),
        ("A lantern fell ... and set the mill alight", mill.LANTERN),
        ("Lightning strikes the mill", mill.LIGHTNING),
        ("200 sacks of flour", mill.LOSS),
        ("union staff can't return", mill.LOSS),
        ("non-union staff can", mill.LOSS),
        ("Zebras graze", None),
    ],
)
def test_a_misquote_is_not_found_and_gets_the_nearest_wording(call, text, nearest):
    answer = json.loads(call("verify_quote", text=text))
    assert answer["found"] is False
    assert (answer["nearest"] and answer["nearest"]["sentences"][0]["text"]) == nearest


@pytest.mark.parametrize("text", ["", '"..."', "mill " * 1000])
def test_what_cannot_be_a_quote_is_refused(call, text):
    assert "The text" in call("verify_quote", text=text, fails=True)


def test_a_headline_is_a_quote_but_not_its_first_speakers(tmp_path):
    (tmp_path / "a.md").write_text(f"# Owner blames storm for blaze\n\n{mill.LANTERN}\n")
    with serving(tmp_path) as call:
        (found,) = json.loads(call("verify_quote", text="blames storm"))["sentences"]
        assert (found["text"], found["speaker"]) == ("Owner blames storm for blaze", None)
        told = [{"heading": found["number"], "sentences": []}]
        assert "headline" in call("compose", topic="Why?", accounts=told, fails=True)


def test_compose_saves_a_report_of_the_stored_words(call, source):
    n = numbers(call("search", query="mill"))
    accounts = [
        {"heading": n[mill.LIGHTNING], "sentences": [n[mill.STORM], n[mill.LIGHTNING]]},
        {"heading": n[mill.LANTERN], "sentences": [n[mill.STRAW]]},
    ]
    disputes = [{"kind": "cause", "sides": [[n[mill.LANTERN]], [n[mill.LIGHTNING]]]}]
    given = {"topic": mill.QUESTION, "accounts": accounts, "disputes": disputes}
    reply = call("compose", **given, undisputed=[n[mill.BUILT]])
    saved_reports = SavedReportStore(str(source))
    (label,) = saved_reports.contents().reports
    report = saved_reports.read(label.id).result
    assert label.id in reply and "An assistant" in report.notes[0]
    assert [(a.claim, a.speakers[0], [q.text for q in a.sentences]) for a in report.accounts] == [
        (mill.LIGHTNING, "Piet Harlan", [mill.LIGHTNING, mill.STORM]),
        (mill.LANTERN, "Maren Voss", [mill.LANTERN, mill.STRAW]),
    ]
    assert [side[0].text for side in report.disputes[0].sides] == [mill.LANTERN, mill.LIGHTNING]
    assert [quote.text for quote in report.undisputed] == [mill.BUILT]
    with client_for(source) as room:
        opened = room.get(f"/api/reports/{label.id}").json()["answer"]
        assert [a["claim"] for a in opened["result"]["accounts"]] == [mill.LIGHTNING, mill.LANTERN]
        assert mill.STORM in room.get(f"/api/answers/{opened['id']}/csv").text

    for wrong, message in [
        ({"undisputed": [999]}, "No sentence has"),
        ({"undisputed": [n[mill.STORM]]}, "disputed and undisputed"),
        ({"accounts": accounts * 2}, "two accounts"),
        ({"accounts": [{"heading": "The mayor did it", "sentences": []}]}, "heading"),
        ({"accounts": [], "disputes": []}, "0 sentences"),
        ({"disputes": [{"kind": "who", "sides": [[n[mill.STORM]]] * 2}]}, "two sides"),
    ]:
        assert message in call("compose", **given | wrong, fails=True)
    assert len(saved_reports.contents().reports) == 1


def test_a_number_does_not_outlive_its_words(tmp_path):
    (tmp_path / "a.txt").write_text(mill.STORM)
    with serving(tmp_path) as call:
        told = [{"heading": numbers(call("search", query="storm"))[mill.STORM], "sentences": []}]
        (tmp_path / "a.txt").write_text(mill.STORM.replace("saw", "saw no"))
        assert "has changed" in call("compose", topic="Why?", accounts=told, fails=True)


def test_an_event_is_read_page_by_page_with_nothing_lost():
    def read(call):
        event = int(re.search(r"Event 1: \[(\d+)\]", call("events"))[1])
        return list(call.pages("read", event=event))

    with serving(ARTICLES, 1000) as call, serving(ARTICLES, 10**6) as roomy:
        pages, (whole,) = read(call), read(roomy)
        assert len(pages) > 2 and all(tokens_in(page) <= 1000 for page in pages)
        assert numbers("\n".join(pages)) == numbers(whole) and len(numbers(whole)) > 30
        assert call("more", cursor=re.search(r'"([\d.]+)"\.$', pages[0])[1]) == pages[1]
        assert "no page" in call("more", cursor="1.99", fails=True)
        assert any(re.search(r": \d+ of \d+$", message) for _, message in call.steps)


def test_accounts_shows_the_best_of_each_before_the_rest(tmp_path, monkeypatch):
    def find_accounts(store, models, topic, **_):
        accounts = []
        for word in ("lantern", "lightning"):
            quotes = tellings.Library(store).search(word, limit=100).passages
            told = {"independent_sources": 1, "first_seen": None}
            accounts.append(tellings.Account(claim=quotes[0].text, sentences=quotes, **told))
        return tellings.Accounts(topic=topic, accounts=tuple(accounts), undisputed=(), disputes=())

    monkeypatch.setattr("tellings.accounts.finding.find_accounts", find_accounts)
    told = [f"Witness {n} saw the {word}." for word in ("lantern", "lightning") for n in range(99)]
    (tmp_path / "a.txt").write_text("\n\n".join(told))
    with serving(tmp_path, 1000) as call:
        first, *rest = call.pages("accounts", topic="Why?")
    assert "Account 2" in first and set(numbers("\n".join([first, *rest]))) == set(told)
