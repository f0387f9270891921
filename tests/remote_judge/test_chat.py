"""Every fault of a chat endpoint, on a mock."""

import socket

import pytest
from chat_server import chat_server, refuses, says

from tellings.chat.client import Chat, TooLong
from tellings.chat.endpoint import endpoint_of
from tellings.chat.schemas import list_of, number, record
from tellings.core.cache import MemoryCache
from tellings.core.errors import ModelError, UsageError
from tellings.core.progress import SILENT

SCHEMA = record(headings=list_of(number(3), 2))
GOOD = {"headings": [1, 3]}
SECRET = "sk-not-a-real-key"


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr("tellings.chat.transport.sleep", slept.append)
    monkeypatch.delenv("TELLINGS_JUDGE_KEY", raising=False)
    return slept


def ask(url, cache=None, model="small"):
    chat = Chat(endpoint_of(url, model), cache or MemoryCache(), SILENT)
    return chat.ask("Choose.", "[1] One.", SCHEMA)


def test_the_request_is_openais_and_its_reply_is_cached_without_the_key(monkeypatch):
    monkeypatch.setenv("TELLINGS_JUDGE_KEY", SECRET + "\n")
    cache = MemoryCache()
    with chat_server(says(GOOD)) as server:
        assert ask(server.url + "/", cache) == ask(server.url, cache) == GOOD
        assert server.paths == ["/v1/chat/completions"]
        ask(server.url, cache, model="large")
    assert [body["model"] for body in server.bodies] == ["small", "large"]
    assert server.headers[0]["Authorization"] == f"Bearer {SECRET}"
    assert server.bodies[0]["response_format"] == {
        "type": "json_schema",
        "json_schema": {"name": "answer", "strict": True, "schema": SCHEMA},
    }
    assert SECRET not in repr(vars(cache))


@pytest.mark.parametrize(
    "content",
    ['```json\n{"headings": [1, 3]}\n```', '<think>Is it {2}?</think>Here: {"headings": [1, 3]}.'],
)
def test_json_is_found_within_a_fence_or_after_reasoning(content):
    with chat_server(says(content)) as server:
        assert ask(server.url) == GOOD
    assert "Authorization" not in server.headers[0]


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (says({"headings": [4]}), "a number that no sentence has"),
        (says({"headings": [0]}), "a number that no sentence has"),
        (says({"headings": [True]}), "did not fit"),
        (says({"headings": ["The mayor did it"]}), "did not fit"),
        (says({"headings": [1], "claim": "The mayor did it"}), "did not fit"),
        (says('{"headings": [1,'), "not whole JSON"),
        (says('{"headings":' + "[" * 100_000), "not whole JSON"),
        (says(None), "empty"),
        ((200, b"<html>Welcome</html>", {}), "no chat reply"),
    ],
)
def test_a_bad_reply_is_asked_for_again_and_then_fails(reply, fault):
    with chat_server(reply, says(GOOD)) as server:
        assert ask(server.url) == GOOD
    assert fault in server.bodies[1]["messages"][-1]["content"]
    cache = MemoryCache()
    with chat_server(reply) as server, pytest.raises(ModelError, match=fault) as failure:
        ask(server.url, cache)
    assert len(server.bodies) == 3 and vars(cache) == vars(MemoryCache())
    assert server.host in str(failure.value) and "mayor" not in str(failure.value)


@pytest.mark.parametrize(
    "reply",
    [
        says(GOOD, finish="length"),
        refuses(400, "request (4390 tokens) exceeds the available context size (4096 tokens)"),
        refuses(400, "This model's maximum context length is 8192 tokens, with max_tokens"),
        refuses(500, "Context size has been exceeded."),
        refuses(413, ""),
    ],
)
def test_what_does_not_fit_is_not_sent_again(reply):
    with chat_server(reply) as server, pytest.raises(TooLong, match="--judge-context"):
        ask(server.url)
    assert len(server.bodies) == 1


@pytest.mark.parametrize("status", [400, 422, 500])
def test_a_server_without_schemas_is_asked_for_less(status):
    def plain(body):
        return refuses(status, "bad response_format") if "response_format" in body else says(GOOD)

    with chat_server(plain) as server:
        chat = Chat(endpoint_of(server.url, "small"), MemoryCache(), SILENT)
        assert chat.ask("Choose.", "One", SCHEMA) == chat.ask("Choose.", "Two", SCHEMA) == GOOD
    formats = [body.get("response_format", {}).get("type") for body in server.bodies]
    assert formats == ["json_schema", "json_object", None, None]
    assert '"maxItems": 2' in server.bodies[-1]["messages"][0]["content"]


def test_a_reasoning_model_keeps_the_schema_and_loses_what_it_refuses():
    with chat_server(
        refuses(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        refuses(400, "Unsupported value: 'temperature' does not support 0 with this model."),
        says(GOOD),
    ) as server:
        assert ask(server.url) == GOOD
    assert set(server.bodies[-1]) == {
        "model",
        "messages",
        "max_completion_tokens",
        "response_format",
    }


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        (refuses(401, f"Incorrect key {SECRET[:9]}***"), "refused the key.*TELLINGS_JUDGE_KEY", 1),
        (refuses(404, f"model 'small' not found for {SECRET}"), "not found.*--judge-model", 1),
        (refuses(400, "No."), "answered 400: No", 3),
        (refuses(307, "", Location="/elsewhere"), "answered 307", 1),
        (refuses(429, "Quota spent", Retry_After=3600), "in 3,600 seconds", 1),
        (refuses(503, "Loading model"), "Loading model", 4),
    ],
)
def test_a_refusal_names_its_cause_and_never_the_key(reply, message, requests, monkeypatch):
    monkeypatch.setenv("TELLINGS_JUDGE_KEY", SECRET)
    with chat_server(reply) as server, pytest.raises(ModelError, match=message) as failure:
        ask(server.url)
    assert len(server.bodies) == requests and SECRET[:9] not in str(failure.value)


@pytest.mark.parametrize(
    ("header", "seconds"), [("7", 7), ("Wed, 21 Oct 2015 07:28:00 GMT", 0), ("soon", 1)]
)
def test_retry_after_is_obeyed(header, seconds, waits):
    with chat_server(refuses(429, "Slow down", Retry_After=header), says(GOOD)) as server:
        assert ask(server.url) == GOOD
    assert sum(waits) == seconds


def test_a_timeout_gets_one_more_try(monkeypatch):
    monkeypatch.setenv("TELLINGS_JUDGE_TIMEOUT", "0.5")
    with chat_server(None, says(GOOD)) as server:
        assert ask(server.url) == GOOD
    with chat_server(None) as server, pytest.raises(ModelError, match=r"within 0\.5 seconds"):
        ask(server.url)
    assert len(server.bodies) == 2


def test_a_server_that_is_not_running_or_has_no_tls():
    with socket.socket() as held, pytest.raises(ModelError, match="cannot be reached"):
        held.bind(("127.0.0.1", 0))
        ask(f"http://127.0.0.1:{held.getsockname()[1]}/v1")
    with chat_server(says(GOOD)) as server, pytest.raises(ModelError, match="no trusted"):
        ask(server.url.replace("http", "https"))


@pytest.mark.parametrize(
    "given",
    [
        ("http://localhost/v1", None),
        (None, "small"),
        ("localhost:11434/v1", "small"),
        ("http://localhost:port/v1", "small"),
        (f"http://me:{SECRET}@localhost/v1", "small"),
        (f"http://localhost/v1?key={SECRET}", "small"),
        ("http://localhost/v1", "small", 100),
    ],
)
def test_bad_options_are_refused_without_repeating_them(given):
    with pytest.raises(UsageError, match="--judge") as failure:
        endpoint_of(*given)
    assert SECRET not in str(failure.value)


@pytest.mark.parametrize("name", ["TELLINGS_JUDGE_KEY", "TELLINGS_JUDGE_TIMEOUT"])
def test_a_bad_variable_is_named(name, monkeypatch):
    monkeypatch.setenv(name, "two\nlines")
    with pytest.raises(UsageError, match=name):
        endpoint_of("http://localhost/v1", "small")
