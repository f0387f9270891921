import json
import math
from contextlib import closing

import pytest
from library_support import hit_ids, made_records, write_records

from tellings.core.edits import Edits, Pin
from tellings.retrieval.search import search
from tellings.store.protocol import Terms
from tellings.store.sources import open_store
from tellings.store.writing import Choices

RECORDS = [
    {"id": "a", "text": "The lock gate failed at dawn.", "desk": "North", "date": "2031-03-14"},
    {"id": "b", "text": "The gate of the lock was locked.", "desk": "South", "date": "1790-01-08"},
    {"id": "c", "text": "O'Neill's café: gates and locks.", "desk": "north", "date": "2031"},
    {"id": "d", "text": "To be or not to be, that is the gate.", "kind": "x" * 70_000},
    {"id": "e", "text": "Two lock gates failed.", "date": "03/04/2031"},
]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return write_records(tmp_path_factory.mktemp("search") / "records.jsonl", RECORDS)


@pytest.fixture
def found(cli, source):
    def ids(*arguments):
        result = cli("search", source, "--format", "json", *arguments)
        assert result.exit_code == 0, result.stderr
        return "".join(sorted(q["passage"] for q in json.loads(result.stdout)["passages"]))

    return ids


@pytest.mark.parametrize(
    "query",
    ["text:dawn", "(dawn", "[dawn TO", '"dawn', "dawn AND zebra", "-dawn", "dawn's", "dawn*^2\\"],
)
def test_a_query_is_words_and_never_syntax(found, query):
    assert found("--", query) == "a"


@pytest.mark.parametrize("query", ["café", "cafe\u0301", "CAFE", "O’Neill", "cafe \udcff"])
def test_case_accents_and_apostrophes_do_not_matter(found, query):
    assert found(query) == "c"


@pytest.mark.parametrize(
    ("query", "message"),
    [("", "empty"), (" ", "empty"), ("?!", "no words"), ("the of", "only stop words")],
)
@pytest.mark.parametrize("format", ["text", "trec"])
def test_a_query_that_can_find_nothing_gets_a_message(cli, source, query, message, format):
    result = cli("search", source, query, "--format", format)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("phrase", "ids"),
    [
        ("lock gate", "a"),
        ("Lock gates", "e"),
        ("gate of the lock", "b"),
        ("gate in a lock", ""),
        ("to be or not to be", "d"),
        ("locked", "b"),
        ("ock gat", ""),
    ],
)
def test_a_phrase_is_exact_down_to_endings_and_stop_words(found, phrase, ids):
    assert found(phrase, "--phrase") == ids


def test_a_phrase_is_found_behind_many_near_misses(tmp_path):
    records = [{"id": n, "text": "Lock gates."} for n in range(500)]
    records.append({"id": "last", "text": "At long last they shut one lock gate for good."})
    with closing(open_store(write_records(tmp_path / "r.jsonl", records))) as store:
        assert [quote.passage for quote in search(store, "lock gate", phrase=True)] == ["last"]


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ("--where desk=NORTH", "ac"),
        ("--where desk=north --where desk=south", "abc"),
        ("--where desk=north --where date=2031", "c"),
        ("--where desk=nor", ""),
        ("--where source=records.jsonl", "abcde"),
        ("--since 2031-03-14", "ac"),
        ("--since 2031-03-15", "c"),
        ("--until 1790-01-08", "b"),
        ("--since 1700 --until 2030", "b"),
        ("--since 2032", ""),
    ],
)
def test_filters(found, options, ids):
    assert found("gate", *options.split()) == ids


@pytest.mark.parametrize("format", ["text", "trec"])
def test_a_date_filter_counts_the_undated_that_it_left_out(cli, source, format):
    result = cli("search", source, "gate", "--since", "2031", "--format", format)
    assert "left out 2 undated documents" in result.stderr


def test_scores_are_bm25_and_ties_go_by_id(tmp_path):
    records = [{"id": f"{n:03}", "text": "storm tide"} for n in reversed(range(200))]
    records.append({"id": "long", "text": "storm storm fog rope vote"})
    with closing(open_store(write_records(tmp_path / "r.jsonl", records))) as store:
        rare, tied = store.search([Terms({"fog": 2.0}), Terms({"tide": 1})], 3)
        assert store.counts().terms == 405
    idf = math.log(1 + (201 - 1 + 0.5) / (1 + 0.5))
    expected = 2 * idf * 2.2 / (1 + 1.2 * (0.25 + 0.75 * 5 / (405 / 201)))
    assert rare[0].score == pytest.approx(expected, abs=1e-4)
    assert [hit.passage for hit in tied] == ["000", "001", "002"]


@pytest.mark.parametrize(
    ("language", "text", "query"),
    [
        ("nl", "De verkiezingen waren eerlijk.", "verkiezing"),
        ("de", "Die Häuser brannten.", "Haus"),
        ("fr", "Les chevaux sont arrivés.", "cheval"),
        ("es", "Las elecciones terminaron.", "elección"),
    ],
)
def test_the_language_picks_the_stemmer(tmp_path, language, text, query):
    source = write_records(tmp_path / "r.jsonl", [{"id": "x", "text": text}])
    assert hit_ids(source, query, options=Choices(language=language)) == ["x"]


def test_a_headline_finds_the_first_passage(tmp_path):
    record = {"id": "x", "title": "Zebra escapes", "text": "It ran off.\n\nIt came back."}
    assert hit_ids(write_records(tmp_path / "r.jsonl", [record]), "zebra") == ["x#1"]


@pytest.mark.parametrize("papers", [10, 300])
def test_wire_copies_are_one_quote_and_each_is_still_findable(tmp_path, cli, papers):
    story = "The zebra crossed the bridge at noon, police said."
    records = [{"id": f"w{n:03}", "text": story, "outlet": f"Paper {n}"} for n in range(papers)]
    records += [{"id": "other", "text": "One zebra stayed by the old bridge for nine long days."}]
    source = write_records(tmp_path / "r.jsonl", records + made_records(30))

    def quotes(*options):
        result = cli("search", source, "zebra", "--format", "json", *options)
        return json.loads(result.stdout)["passages"]

    first, second = quotes("-n", 2)
    assert [first["document"], second["document"]] == ["w000", "other"]
    assert [copy["document"] for copy in first["copies"]] == [r["id"] for r in records[1:-1]]
    assert quotes("-n", 1) == [first]
    assert [quote["document"] for quote in quotes("--where", "outlet=Paper 7")] == ["w007"]
    run = cli("search", source, "zebra", "--format", "trec", "-n", 1000).stdout
    assert len(run.splitlines()) == papers + 1


def test_pins_come_first_and_drops_make_room(source):
    with closing(open_store(source)) as store:
        a, b, c, d, _ = search(store, "gate")
        edits = Edits(pins=(Pin(d),), drops=(a,))
        assert search(store, "gate", limit=3, edits=edits) == (d, b, c)


def test_topics_make_a_run_and_a_useless_topic_costs_only_itself(tmp_path, cli):
    source = write_records(tmp_path / "r.jsonl", [{"id": "two words", "text": "A zebra."}])
    topics = tmp_path / "topics.tsv"
    topics.write_text("q1\tzebras\nq2\tthe\nq3\tlion\n")
    result = cli("search", source, "--topics", topics, "--run-id", "mine")
    topic, _, passage, rank, _, run_id = result.stdout.split()
    assert (topic, passage, rank, run_id) == ("q1", "two%20words", "1", "mine")
    assert "Topic q2 is left out" in result.stderr
    lines = cli("search", source, "--topics", topics, "--format", "json").stdout.splitlines()
    assert [json.loads(line)["query"] for line in lines] == ["zebras", "lion"]
    assert cli("search", source).exit_code == 2
    assert cli("search", source, "zebra", "--topics", topics).exit_code == 2
