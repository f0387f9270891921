"""A cluster that is busy, slow or partly down gives a whole answer or an error."""

import threading
import time
from contextlib import closing
from itertools import count, pairwise

import pytest
from clusters import contents

from tellings.core.errors import LibraryError
from tellings.store.protocol import Terms
from tellings.store.sources import index, open_store

REJECTED = {"type": "rejected_execution_exception", "reason": "the queue is full"}


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("tellings.store.opensearch.faults.Backoff.wait", lambda _: False)


def adds_documents(request):
    return request.calls("_bulk") and b'"kind":"document"' in request.body


def refusing(request, refused, status, error):
    """Passes on the items of a bulk request, but for those at the positions in `refused`."""
    writes = request.writes()
    passed = b"".join(write for n, write in enumerate(writes) if n not in refused)
    results = iter(request.forward(passed)[1]["items"] if passed else [])
    failure = {"create": {"_id": "", "status": status, "error": error}}
    return 200, {"items": [failure if n in refused else next(results) for n in range(len(writes))]}


def test_only_rejected_items_are_sent_again(url, proxy, notes, built):
    refusals = iter([range(0, 20, 2), range(3), ()])

    def rule(request):
        if adds_documents(request):
            return refusing(request, next(refusals), 429, REJECTED)
        return request.forward()

    proxy.rule = rule
    index(proxy.to(url), [notes])
    assert [len(r.writes()) for r in proxy.requests if adds_documents(r)] == [20, 10, 3]
    assert contents(url, ["crane"]) == contents(built, ["crane"])


def test_a_busy_cluster_is_given_ever_longer_pauses(cli, url, proxy, notes, monkeypatch):
    pauses, tries = [], count()
    monkeypatch.setattr(time, "sleep", pauses.append)
    proxy.rule = lambda request: (
        (429, {"error": REJECTED})
        if adds_documents(request) and next(tries) < 6
        else request.forward()
    )
    result = cli("index", proxy.to(url), notes)
    assert result.exit_code == 0 and "20 documents" in result.stdout
    assert "429" in result.stderr and "Trying again" in result.stderr
    assert len(pauses) == 6 and all(later > 1.3 * pause for pause, later in pairwise(pauses))


def test_a_cluster_that_stays_busy_is_given_up(cli, proxy, monkeypatch):
    monkeypatch.setenv("TELLINGS_OPENSEARCH_TIMEOUT", "1")
    proxy.rule = lambda _: (429, {"error": REJECTED})
    result = cli("status", f"{proxy.url}/news")
    assert result.exit_code == 1 and "overloaded" in result.stderr


def test_a_refused_item_fails_the_run_and_the_next_run_stores_it(cli, url, proxy, notes, built):
    error = {"type": "mapper_parsing_exception", "reason": "no good"}
    proxy.rule = lambda r: refusing(r, [7], 400, error) if adds_documents(r) else r.forward()
    result = cli("index", proxy.to(url), notes)
    assert result.exit_code == 1 and "mapper_parsing_exception: no good" in result.stderr
    assert "partial" in cli("status", url).stdout
    index(url, [notes])
    assert contents(url, ["crane"]) == contents(built, ["crane"])


def test_an_item_without_a_result_is_not_taken_as_stored(url, proxy, notes):
    proxy.rule = lambda r: r.forward(b"".join(r.writes()[1:]) if adds_documents(r) else None)
    with pytest.raises(LibraryError, match="19 of 20 items"):
        index(proxy.to(url), [notes])


def test_a_write_whose_answer_is_lost_makes_no_duplicate(url, proxy, notes, built):
    tries = count()

    def rule(request):
        answer = request.forward()
        return None if adds_documents(request) and not next(tries) else answer

    proxy.rule = rule
    index(proxy.to(url), [notes])
    assert len([request for request in proxy.requests if adds_documents(request)]) == 2
    assert not any(b'"kind":"repeat"' in request.body for request in proxy.requests)
    assert contents(url, ["crane"]) == contents(built, ["crane"])


def spoiling(api, key, change, times=1_000):
    """A rule that changes the last item of an API's answers."""
    tries = count()

    def rule(request):
        status, answer = request.forward()
        if request.calls(api) and next(tries) < times:
            answer[key][-1].update(change)
        return status, answer

    return rule


QUESTIONS = {
    "search": lambda store: store.search([Terms({"crane": 1}), Terms({"pear": 1})], 5),
    "scan": lambda store: list(store.scan()),
    "frequencies": lambda store: store.frequencies(["crane"]),
    "counts": lambda store: store.counts(),
    "values": lambda store: store.values("outlet", 5),
    "status": lambda store: store.status(),
}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"_shards": {"total": 2, "successful": 1, "failed": 1}}, "1 of 2 shards failed"),
        ({"_shards": {"total": 2, "successful": 1, "failed": 0}}, "1 of 2 shards failed"),
        ({"timed_out": True}, "TELLINGS_OPENSEARCH_TIMEOUT"),
        ({"status": 429, "error": REJECTED}, "the queue is full"),
    ],
)
def test_a_short_answer_is_an_error(built, proxy, impatient, change, message):
    with closing(open_store(proxy.to(built))) as store:
        proxy.rule = spoiling("_msearch", "responses", change)
        for question in QUESTIONS.values():
            with pytest.raises(LibraryError, match=message):
                question(store)


def test_a_search_outwaits_a_passing_fault(built, proxy):
    with closing(open_store(proxy.to(built))) as store:
        whole = QUESTIONS["search"](store)
        change = {"timed_out": True, "hits": {"hits": []}}
        proxy.rule = spoiling("_msearch", "responses", change, times=1)
        assert QUESTIONS["search"](store) == whole and all(whole)


def test_a_document_on_a_failed_shard_is_not_called_missing(built, proxy, impatient):
    with closing(open_store(proxy.to(built))) as store:
        change = {"found": False, "error": {"type": "no_shard_available_action_exception"}}
        proxy.rule = spoiling("_mget", "docs", change)
        with pytest.raises(LibraryError, match="no_shard_available"):
            store.documents(["n01", "n02"])
        assert store.cache.get([b"k" * 16]) == {}


def test_a_silent_server_is_a_time_out(cli, proxy, monkeypatch):
    monkeypatch.setenv("TELLINGS_OPENSEARCH_TIMEOUT", "0.2")
    over = threading.Event()
    proxy.rule = lambda _: over.wait(30) and None
    result = cli("search", f"{proxy.url}/news", "crane")
    over.set()
    assert (result.exit_code, result.stdout) == (1, "") and "within 0.2 s" in result.stderr


def test_a_reader_who_may_not_write_stops_trying(built, proxy):
    proxy.rule = lambda r: (403, {"error": "no"}) if r.calls("_bulk") else r.forward()
    with closing(open_store(proxy.to(built))) as store:
        store.cache.put({b"a" * 16: b"1"})
        store.cache.put({b"b" * 16: b"2"})
        assert store.cache.get([b"a" * 16]) == {}
    assert len([request for request in proxy.requests if request.calls("_bulk")]) == 1


def test_a_query_past_the_clusters_limit_says_so(built):
    with (
        closing(open_store(built)) as store,
        pytest.raises(LibraryError, match="Shorten the query"),
    ):
        store.search([Terms({f"w{n}": 1 for n in range(1_100)})], 5)
