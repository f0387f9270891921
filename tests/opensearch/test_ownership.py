"""The index that Tellings makes, and the ones that it leaves alone."""

import json
from contextlib import closing

import pytest
from clusters import ask, server, write_records

from tellings.core.errors import LibraryError
from tellings.store.analysis import analyse, wording
from tellings.store.opensearch import rows
from tellings.store.opensearch.schema import FORMAT
from tellings.store.sources import index, open_store


def name(url):
    return url.rpartition("/")[2]


def settings(url):
    return ask("GET", f"{url}/_settings")[1][name(url)]["settings"]["index"]


def rows_in(url):
    ask("POST", f"{url}/_refresh")
    return ask("GET", f"{url}/_count")[1]["count"]


def test_shards_are_set_once_and_replicas_at_any_time(cli, url, notes):
    assert cli("index", url, notes, "--shards", 3, "--replicas", 2).exit_code == 0
    assert (settings(url)["number_of_shards"], settings(url)["number_of_replicas"]) == ("3", "2")
    assert cli("index", url, "--shards", 3, "--replicas", 0).exit_code == 0
    assert settings(url)["number_of_replicas"] == "0"
    for option, message in [
        (("--shards", 2), "--shards 3"),
        (("--language", "fr"), "--language en"),
    ]:
        result = cli("index", url, *option)
        assert result.exit_code == 2 and message in result.stderr


def test_a_mistake_makes_no_index(cli, url, notes, tmp_path):
    assert "no such index" in cli("search", url, "crane").stderr
    assert cli("index", url, tmp_path / "absent").exit_code == 1
    assert cli("index", url).exit_code == 2
    assert ask("GET", url)[0] == 404


@pytest.mark.parametrize("as_alias", [False, True])
def test_anothers_index_is_only_looked_at_even_when_empty(cli, url, proxy, notes, as_alias):
    ask("PUT", f"{url}-theirs", {"aliases": {name(url): {}}}) if as_alias else ask("PUT", url)
    for command in (["index", notes, "--replicas", 0], ["search", "crane"], ["verify"]):
        result = cli(command[0], proxy.to(url), *command[1:])
        assert result.exit_code == 1 and "Tellings did not create" in result.stderr
    assert {request.method for request in proxy.requests} == {"GET"}


def test_an_index_that_another_makes_first_is_left_alone(url, proxy, notes):
    def rule(request):
        if request.method == "PUT":
            ask("PUT", url)
        return request.forward()

    proxy.rule = rule
    with pytest.raises(LibraryError, match="did not create"):
        index(proxy.to(url), [notes])
    assert rows_in(url) == 0


@pytest.mark.parametrize("replaced", [False, True])
def test_a_run_whose_index_is_deleted_writes_nowhere(url, proxy, notes, replaced):
    def rule(request):
        if b'"kind":"document"' in request.body:
            ask("DELETE", url)
            if replaced:
                ask("PUT", url)
        return request.forward()

    proxy.rule = rule
    with pytest.raises(LibraryError, match="If the index was deleted"):
        index(proxy.to(url), [notes])
    assert list(ask("GET", f"{url}*")[1]) == [name(url)] * replaced
    assert rows_in(f"{url}*") == 0


def test_the_cache_never_writes_to_an_index_that_took_the_name(url, notes):
    index(url, [notes])
    with closing(open_store(url)) as store:
        ask("DELETE", url)
        ask("PUT", url)
        store.cache.put({b"k" * 16: b"value"})
        assert rows_in(f"{url}*") == 0
        with pytest.raises(LibraryError, match="did not create"):
            store.refresh()


def test_a_copy_can_be_read_and_never_writes_to_its_original(cli, url, notes):
    index(url, [notes])
    ask("PUT", f"{url}/_block/write")
    ask("POST", f"{url}/_clone/{name(url)}-copy")
    ask("PUT", f"{url}/_settings", {"blocks.write": False})
    before = rows_in(url)
    assert "pears" in cli("search", f"{url}-copy", "crane").stdout
    assert "can only be read" in cli("index", f"{url}-copy", notes).stderr
    with closing(open_store(f"{url}-copy")) as store:
        store.cache.put({b"k" * 16: b"value"})
    assert rows_in(url) == before


def test_another_format_is_refused(cli, url, notes):
    mark = {"format": FORMAT + 1, "language": "en", "alias": "a"}
    ask("PUT", url, {"mappings": {"_meta": {"tellings": mark}}})
    assert f"has format {FORMAT + 1}" in cli("index", url, notes).stderr
    assert rows_in(url) == 0


def test_a_change_of_the_analyser_is_a_change_of_format():
    """Clusters keep the terms that they were given, so raise FORMAT when this has to change."""
    text = "The mayor's Cafés were running 3.5 U.S. ferries"
    assert (FORMAT, " ".join(analyse(text, "en")), wording(text)) == (
        1,
        "mayor cafe run 3 5 u ferri",
        " the mayor s cafes were running 3 5 u s ferries ",
    )


def test_verify_finds_rows_that_were_changed_or_lost(cli, url, tmp_path):
    records = [("changed", "Owls hoot."), ("lost", "Wrens sing."), ("cut", "Geese.\n\nSwans.")]
    index(url, [write_records(tmp_path / "birds.jsonl", records)])
    changed = f"{url}/_doc/{rows.document_name('changed')}"
    ask("PUT", changed, ask("GET", changed)[1]["_source"] | {"text": "Owls roar."})
    ask("DELETE", f"{url}/_doc/{rows.document_name('lost')}")
    ask("DELETE", f"{url}/_doc/{rows.document_name('cut')}.1")
    ask("POST", f"{server()}/{name(url)}/_refresh")
    result = cli("verify", url, "--format", "json")
    text, passages, count = json.loads(result.stdout)["damage"]
    assert result.exit_code == 1
    assert "'changed'" in text and "'cut'" in passages and "3 documents, but 2" in count
    with closing(open_store(url)) as store, pytest.raises(LibraryError, match="is altered"):
        store.documents(["changed"])


def alter(url, row, without=None, **fields):
    address = f"{url}/_doc/{row}"
    altered = ask("GET", address)[1]["_source"] | fields
    ask("PUT", address, {key: value for key, value in altered.items() if key != without})


def test_an_altered_citation_is_refused_and_a_row_of_the_first_release_is_read(url, notes):
    index(url, [notes])
    alter(url, rows.document_name("n01"), layout='{"spans":[[1,9]]}')
    alter(url, rows.document_name("n02"), path="/another.jsonl")
    alter(url, rows.document_name("n03"), without="value", layout="{}")
    with closing(open_store(url)) as store:
        for id_ in ("n01", "n02"):
            with pytest.raises(LibraryError, match="is altered"):
                store.documents([id_])
        assert "3 crates" in store.documents(["n03"])["n03"].text


def test_an_altered_model_output_is_forgotten_and_replaced(url, notes):
    index(url, [notes])
    altered, unchecked = b"a" * 16, b"u" * 16
    with closing(open_store(url)) as store:
        store.cache.put({altered: b"one", unchecked: b"two"})
        alter(url, f"c{altered.hex()}", value="AAAA")
        alter(url, f"c{unchecked.hex()}", without="checksum")
        assert store.cache.get([altered, unchecked]) == {unchecked: b"two"}
        store.cache.put({altered: b"one"})
        assert store.cache.get([altered]) == {altered: b"one"}


def test_the_oldest_model_outputs_make_room_and_no_document_does(url, notes, monkeypatch):
    monkeypatch.setattr("tellings.core.limits.CLUSTER_OUTPUTS", 200)
    monkeypatch.setattr("tellings.store.opensearch.cache.PAGE", 100)
    index(url, [notes], shards=2)
    keys = [b"%016d" % n for n in range(600)]
    with closing(open_store(url)) as store:
        for first in range(0, len(keys), 50):
            ask("POST", f"{url}/_refresh")
            store.cache.put(dict.fromkeys(keys[first : first + 50], b"value"))
        kept = set(store.cache.get(keys))
        assert set(keys[-200:]) <= kept <= set(keys[-400:]) and len(kept) <= 300
        assert store.counts().documents == 20 and not store.verify().damage


def test_an_id_too_long_to_index_fails_its_file_alone(url, notes, tmp_path, monkeypatch):
    monkeypatch.setattr("tellings.store.pipeline.BATCH_DOCUMENTS", 2)
    records = [(id_, "Owls.") for id_ in ("a", "b", "x" * 40_000, "c", "d")]
    long = write_records(tmp_path / "long.jsonl", records)
    status = index(url, [long, notes])
    (problem,) = status.problems
    assert problem.source == str(long) and "--id-column" in problem.reason
    assert status.documents == 20
