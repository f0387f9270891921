"""A URL works wherever a library does, on a machine that has neither the files nor a cache."""

import json
import shutil
from types import SimpleNamespace

import pytest
from clusters import unused_url
from support import EXAMPLES
from web.rooms import ask, client_for

import tellings
from tellings.said import gathering
from tellings.said.finding import find_said
from tellings.store.sources import index

OUTLINE = "# The footbridge\n## Rusted cables\n## The barge\n## Injuries\n### Hospital\n"


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bridge")
    articles = shutil.copytree(EXAMPLES / "bridge/articles", folder / "articles")
    (folder / "outline.md").write_text(OUTLINE)
    with unused_url() as url:
        index(url, [articles], shards=2)
        index(folder / "local", [articles])
        shutil.rmtree(articles)
        yield SimpleNamespace(url=url, local=folder / "local", outline=folder / "outline.md")


def without_scores(text):
    """They may differ in the last decimal."""
    return json.loads(text, object_hook=lambda found: found | {"score": None})


def cited_in(text):
    """The quotes and files of an answer, without the question that it repeats."""
    parts = []
    json.loads(text, object_hook=parts.append)
    return " ".join(f"{p['source']} {p.get('text', '')}" for p in parts if "source" in p)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (["status"], "03_county_standard.txt"),
        (["search", "rusted cables"], "cables"),
        (["search", "--phrase", "the barge"], "the barge"),
        (["search", "bridge", "--where", "source=03_county_standard.txt"], "03_county_standard"),
        (["scenario", "A barge struck the footbridge.", "--sentences", 3], "barge"),
        (["accounts", "Why did the footbridge fall?"], "barge"),
        (["said"], "barge"),
        (["said", "Tresswell", "--about", "rust"], "denied that rust"),
        (["check", "DRAFT"], "60 metres"),
        (["check", "DRAFT", "--where", "source=03_county_standard.txt"], "in the country"),
        (["outline", "OUTLINE", "--ranker", "bm25", "--by", "speaker"], "barge"),
        (["outline", "OUTLINE"], "barge"),
        (["outline", "OUTLINE", "--ranker", "rm3", "--by", "source"], "barge"),
    ],
    ids=lambda given: " ".join(map(str, given)) if isinstance(given, list) else "",
)
def test_a_command_answers_as_on_a_local_library(cli, bridge, command, expected):
    files = {"OUTLINE": bridge.outline, "DRAFT": EXAMPLES / "bridge-draft.txt"}
    name, *rest = [files.get(word, word) for word in command]
    remote, local = (cli(name, s, *rest, "--format", "json") for s in (bridge.url, bridge.local))
    assert remote.exit_code == 0, remote.stderr
    assert expected in cited_in(remote.stdout)
    assert without_scores(remote.stdout) == without_scores(local.stdout)


def test_said_searches_a_large_library_first(bridge, monkeypatch):
    monkeypatch.setattr(gathering, "BUDGET", 3_000)
    with tellings.open(bridge.url) as remote, tellings.open(bridge.local) as local:
        found, expected = (find_said(one.store, "Tresswell") for one in (remote, local))
    assert "of the library's 10 documents" in found.notes[0]
    assert found.speakers[0].name == "Honor Tresswell"
    assert found.speakers == expected.speakers


def test_verify_tells_sound_text_from_absent_files(cli, bridge):
    checked = json.loads(cli("verify", bridge.url, "--format", "json").stdout)
    assert (checked["documents"], checked["damage"], len(checked["vanished"])) == (10, [], 10)


def test_forget_deletes_nothing(cli, bridge):
    assert cli("forget", bridge.url).exit_code == 2
    assert "10 documents" in cli("status", bridge.url).stdout


def test_an_outlines_queries_go_as_one_multi_search(cli, bridge, proxy):
    assert cli("outline", proxy.to(bridge.url), bridge.outline, "--ranker", "bm25").exit_code == 0
    (ranked,) = [request for request in proxy.requests if b'"_score"' in request.body]
    assert ranked.calls("_msearch") and ranked.body.count(b'"_score"') >= 4


def test_model_outputs_are_kept_in_the_cluster(cli, bridge, proxy):
    for writes in (True, False):
        proxy.requests.clear()
        assert cli("scenario", proxy.to(bridge.url), "Lanterns lit the parade.").exit_code == 0
        assert any(request.calls("_bulk") for request in proxy.requests) == writes


def test_the_api_opens_a_url(bridge):
    with tellings.open(bridge.url) as library:
        assert "barge" in library.search("barge").passages[0].text


def test_the_page_asks_and_reads(bridge):
    with client_for(bridge.url) as client:
        overview = client.get("/api/library").json()
        assert overview["documents"] == 10 and bridge.url.endswith(overview["name"])
        assert len(client.get("/api/values?field=source").json()) == 10
        quote = ask(client, "barge")["result"]["passages"][0]
        reading = client.post("/api/readings", json={"quote": quote, "document": quote["document"]})
        assert reading.status_code == 200 and "barge" in reading.text


def test_the_page_explains_a_cluster_that_fails(bridge, proxy):
    with client_for(proxy.to(bridge.url)) as client:
        proxy.rule = lambda _: (401, b"")
        answer = client.post("/api/answers", json={"kind": "search", "text": "barge"})
        assert answer.is_error and "TELLINGS_OPENSEARCH_USER" in answer.text
