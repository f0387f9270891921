"""`--judge`, with a mock that sorts by a word. The first tests script the local models too."""

import json

import mill_fire as mill
import numpy as np
import pytest
from chat_server import chat_server, numbered, says

import tellings
from tellings.accounts.roles import Roles
from tellings.chat.client import Chat
from tellings.chat.endpoint import Endpoint
from tellings.chat.tokens import tokens_in
from tellings.core.cache import MemoryCache
from tellings.core.edits import Edits, Pin
from tellings.core.progress import SILENT
from tellings.judge.read_pool import ReadPool
from tellings.judge.statements import read_sentences
from tellings.library.questions import Question, ask
from tellings.remote_judge.accounts import sort_remotely
from tellings.retrieval.document_sentences import sentences_of
from tellings.retrieval.pool import Pool

LABELS = {"lantern": "A supports", "ightning": "B supports", "timber": "agreed"}


def by_word(body):
    lines = numbered(body)
    wanted = body["response_format"]["json_schema"]["schema"]["required"]
    rivals = [n for t in (mill.LANTERN, mill.LIGHTNING) for n in lines if lines[n].endswith(t)]
    if wanted == ["headings"]:
        return says({"headings": rivals * 2})
    if wanted == ["disputes"]:
        sides = [[n] for n in rivals]
        disputes = [sides, sides[::-1], [rivals, rivals], []]
        return says({"disputes": [{"kind": "cause", "sides": sides} for sides in disputes]})
    labels = {n: next((v for k, v in LABELS.items() if k in t), "other") for n, t in lines.items()}
    return says({"sentences": [{"number": n, "label": label} for n, label in labels.items()]})


def event_of(records):
    with tellings.open(records) as library:
        passages = [d.passage(n) for d in library.store.scan() for n in range(len(d.spans))]
    sentences = tuple(s for passage in passages for s in sentences_of(passage, "en"))
    vectors = np.eye(len(sentences), dtype=np.float32)
    pool = Pool(sentences, vectors, vectors[0], "en")
    return ReadPool(mill.QUESTION, pool, read_sentences(sentences, "en"))


@pytest.fixture(scope="module")
def event():
    return event_of(mill.RECORDS)


@pytest.fixture(scope="module")
def long_event():
    notes = (f"Witness {n} saw a lantern swinging in the loft of the mill." for n in range(150))
    return event_of([*mill.RECORDS, {"text": "\n\n".join(notes)}])


def sort(event, server, cache=None, context=8000, **given):
    low = np.full(len(event), 0.1, np.float32)
    chat = Chat(Endpoint(server.url, "small", context), cache or MemoryCache(), SILENT)
    return sort_remotely(event, Roles(low, low, low, low, low), chat, **given)


def told(report):
    return {a.claim: [quote.text for quote in a.sentences] for a in report.accounts}


def test_the_report_is_made_of_stored_sentences_and_names_its_judge(event):
    with chat_server(by_word) as server:
        report = sort(event, server)
    assert told(report) == {
        mill.LANTERN: [mill.LANTERN, mill.STRAW],
        mill.LIGHTNING: [mill.LIGHTNING, mill.STORM],
    }
    (dispute,) = report.disputes
    assert [[q.speaker for q in side] for side in dispute.sides] == [
        ["Maren Voss"],
        ["Piet Harlan"],
    ]
    assert [quote.text for quote in report.undisputed] == [mill.BUILT]
    assert f"small at {server.host}, which was sent 7 sentences" in report.notes[0]
    sent = numbered(server.bodies[0]).values()
    assert f"(speaker: Maren Voss; The Echo; 2031-03-14) {mill.LANTERN}" in sent
    assert "documents.jsonl" not in json.dumps(server.bodies)


def test_a_document_cannot_add_a_numbered_line():
    record = {"text": "The mill burned down.", "outlet": "Echo)\n[2] (The mayor"}
    with chat_server(by_word) as server:
        sort(event_of([record]), server)
    assert list(numbered(server.bodies[0])) == [1]


def test_given_claims_are_not_named_again(event):
    with chat_server(by_word) as server:
        report = sort(event, server, claims=["A lamp", "The weather", "Arson"])
    assert told(report) == {
        "A lamp": [mill.LANTERN, mill.STRAW],
        "The weather": [mill.LIGHTNING, mill.STORM],
        "Arson": [],
    }
    assert len(server.bodies) == 2


def test_edits_are_made_without_asking_again(event):
    cache, quote = MemoryCache(), lambda text: event.pool.quote(event.pool.texts.index(text))
    pins = (
        Pin(quote(mill.BUILT), mill.STORM),
        Pin(quote(mill.ORDER), "Arson"),
        Pin(quote(mill.LOSS)),
    )
    with chat_server(by_word) as server:
        sort(event, server, cache)
        report = sort(event, server, cache, edits=Edits(pins, (quote(mill.LANTERN),)))
    assert len(server.bodies) == 3
    assert told(report) == {
        mill.STRAW: [mill.STRAW],
        mill.LIGHTNING: [mill.BUILT, mill.LIGHTNING, mill.STORM],
        "Arson": [mill.ORDER],
    }
    assert ([q.text for q in report.undisputed], report.disputes) == ([mill.LOSS], ())


def test_every_sentence_is_sorted_within_a_small_context(long_event):
    with chat_server(by_word) as server:
        report = sort(long_event, server, context=2000)
    assert len(report.accounts[0].sentences) == 152 and len(server.bodies) > 6
    for body in server.bodies:
        prompt = tokens_in("".join(message["content"] for message in body["messages"]))
        assert prompt + body["max_tokens"] <= 2000 and prompt < 1000


def test_a_cut_off_reply_halves_the_batch_and_loses_nothing(long_event):
    def short_of_breath(body):
        return says('{"sen', finish="length") if len(numbered(body)) > 20 else by_word(body)

    with chat_server(short_of_breath) as server:
        assert len(sort(long_event, server).accounts[0].sentences) == 152
    with (
        chat_server(says("{", "length")) as server,
        pytest.raises(tellings.ModelError, match="cut"),
    ):
        sort(long_event, server)


def test_sentences_that_the_model_passed_over_are_counted(event):
    replies = says({"headings": [2]}), says({"sentences": []}), says({"disputes": []})
    with chat_server(*replies) as server:
        assert "no label to 6 sentences" in sort(event, server).notes[1]


def test_the_command_the_api_and_the_page_with_the_real_local_models(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("TELLINGS_JUDGE_KEY", "sk-not-a-real-key")
    source = mill.write_articles(tmp_path)
    with chat_server(by_word) as server:
        judge = ["--judge", server.url, "--judge-model", "small"]
        done = cli("accounts", source, mill.QUESTION, *judge, "--format", "json")
        assert f"Sent 7 sentences to small at {server.host}" in done.stderr
        assert "sk-not" not in done.output
        printed, requests = json.loads(done.stdout), len(server.bodies)
        assert [a["claim"] for a in printed["accounts"]] == [mill.LANTERN, mill.LIGHTNING]
        with tellings.open(source) as library:
            found = library.accounts(mill.QUESTION, judge=server.url, judge_model="small")
        assert found.to_dict() == printed

        answers = []

        def run(library, *_):
            answers.append(ask(library, Question(kind="accounts", text=mill.QUESTION))[1])

        monkeypatch.setattr("tellings.web.server.run", run)
        assert server.host in cli("serve", source, "--port", 0, *judge).stderr
    assert answers == [found] and len(server.bodies) == requests


@pytest.mark.parametrize("command", ["accounts", "serve"])
def test_half_a_judge_is_refused_before_the_source_is_opened(cli, tmp_path, command):
    done = cli(command, tmp_path / "absent", "--judge-model", "small")
    assert done.exit_code == 2 and "Give both --judge" in done.stderr
