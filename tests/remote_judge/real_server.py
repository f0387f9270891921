"""The protocol, against llama.cpp. `make test-judge` runs this file, and `make test` does not.

So small a model sorts badly, so nothing here asks whether it sorted well.
"""

import json
import shutil

import mill_fire as mill
import pytest
from llama_server import CONTEXT, llama_server
from support import require

from tellings.chat.client import Chat, TooLong
from tellings.chat.endpoint import Endpoint
from tellings.chat.schemas import number, record
from tellings.core.cache import MemoryCache
from tellings.core.errors import ModelError
from tellings.core.progress import SILENT

KEY = "not-a-real-key"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    program = shutil.which("llama-server")
    require(program, "llama-server is not on the PATH (conda-forge has it, as llama.cpp)")
    with llama_server(program, KEY, tmp_path_factory.mktemp("llama") / "log") as address:
        yield address


@pytest.fixture
def chat(url, monkeypatch):
    monkeypatch.setenv("TELLINGS_JUDGE_KEY", KEY)
    return Chat(Endpoint(url, "smollm2", CONTEXT), MemoryCache(), SILENT)


def options(chat):
    return [f"--judge={chat.endpoint.url}", "--judge-model=smollm2", f"--judge-context={CONTEXT}"]


def is_stored(quote):
    stored = mill.RECORDS[int(quote["document"][1:])]["text"]
    return stored[quote["start"] : quote["end"]] == quote["text"]


def test_the_server_holds_the_model_to_the_schema(chat):
    assert chat.ask("Write a poem.", "About a mill.", record(n=number(3)))["n"] in (1, 2, 3)


def test_its_refusals_are_understood(chat, monkeypatch):
    with pytest.raises(TooLong, match="context"):
        chat.ask("Choose.", "mill " * 2 * CONTEXT, record(n=number(3)))
    monkeypatch.setenv("TELLINGS_JUDGE_KEY", "another")
    with pytest.raises(ModelError, match="refused the key"):
        chat.ask("Choose.", "mill", record(n=number(3)))


def test_accounts_holds_only_stored_words(chat, cli, tmp_path):
    source = mill.write_articles(tmp_path)
    done = cli("accounts", source, mill.QUESTION, *options(chat), "--format=json")
    assert done.exit_code == 0, done.stderr
    report = json.loads(done.stdout)
    assert report["accounts"] and "Sorted by smollm2 at 127.0.0.1" in report["notes"][0]
    for account in report["accounts"]:
        assert account["claim"] in [quote["text"] for quote in account["sentences"]]
        assert all(map(is_stored, account["sentences"]))


def test_check_holds_only_stored_words(chat, cli, tmp_path):
    (draft := tmp_path / "draft.txt").write_text(mill.BUILT)
    source = mill.write_articles(tmp_path) / "articles.jsonl"
    done = cli("check", source, draft, *options(chat), "--format=json")
    assert done.exit_code == 0, done.stderr
    report = json.loads(done.stdout)
    (line,) = report["lines"]
    quotes = line["supports"] + line["contradicts"]
    assert "Checked by smollm2 at 127.0.0.1" in report["notes"][-1]
    assert quotes and all(map(is_stored, quotes))
