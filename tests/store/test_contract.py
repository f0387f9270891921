"""What every back end promises. Each test runs against a folder and against OpenSearch."""

import json
import math
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from datetime import date

import pytest
from clusters import unused_url, write_records

from tellings.core.filters import Filters
from tellings.store.protocol import Phrase, Terms
from tellings.store.sources import index, open_store
from tellings.store.writing import Choices

RECORDS = [
    ("crane", "The crane lifted pears.", {"outlet": "Harbour Post", "date": "2031-03-14"}),
    ("cranes", "Cranes, more cranes and a barge.", {"outlet": "Harbour Post", "date": "2030"}),
    ("long", "A barge sank.\n\nIts pears floated.\n\nThe crane stood idle.", {"outlet": "Echo"}),
    ("café", "The cafe\u0301 of the mayor opened.", {"outlet": "Echo", "date": "2031-04-01"}),
    ("odd #1/ü*", "To be or not to be: AND (pears) -crane?"),
    ("a", "Twin words."),
    ("b", "Twin words."),
    ("B", "Twin words."),
]


@pytest.fixture(scope="module", params=["local", "opensearch"])
def new_library(request, tmp_path_factory):
    if request.param == "opensearch":
        return unused_url
    return lambda: nullcontext(str(tmp_path_factory.mktemp("library")))


@pytest.fixture
def library(new_library):
    with new_library() as library:
        yield library


@pytest.fixture(scope="module")
def store(new_library, tmp_path_factory):
    folder = tmp_path_factory.mktemp("documents")
    write_records(folder / "records.jsonl", RECORDS)
    (folder / "empty.txt").write_text("")
    with new_library() as library:
        shards = {"shards": 3} if new_library is unused_url else {}
        with indexed(library, folder, **shards) as store:
            yield store


@contextmanager
def indexed(library, *paths, **options):
    index(library, paths, **options)
    with closing(open_store(library)) as store:
        yield store


def found(store, query, limit=100, **filters):
    if isinstance(query, str):
        query = Terms(dict.fromkeys(store.analyse(query), 1.0))
    return [hit.passage for hit in store.search([query], limit, Filters(**filters))[0]]


def test_scores_are_bm25_over_the_whole_library(store):
    passages = [d.passage(n) for d in store.scan() for n in range(len(d.spans))]
    bags = {passage.id: store.analyse(passage.text) for passage in passages}
    mean = sum(map(len, bags.values())) / len(bags)

    def bm25(term, bag):
        holders = sum(term in other for other in bags.values())
        rarity = math.log(1 + (len(bags) - holders + 0.5) / (holders + 0.5))
        count = bag.count(term)
        return rarity * count * 2.2 / (count + 1.2 * (0.25 + 0.75 * len(bag) / mean))

    (hits,) = store.search([Terms({"crane": 1.0, "pear": 0.25, "twin": 0})], 100)
    scores = {id_: bm25("crane", bag) + 0.25 * bm25("pear", bag) for id_, bag in bags.items()}
    assert dict(hits) == pytest.approx({k: v for k, v in scores.items() if v}, abs=2e-4)
    assert hits == sorted(hits, key=lambda hit: (-hit.score, hit.passage))


def test_ties_go_in_order_of_id_and_the_limit_cuts_them(store):
    assert found(store, "twin") == ["B", "a", "b"]
    assert found(store, "twin", limit=2) == ["B", "a"]
    assert found(store, "twin", limit=0) == []


def test_each_query_gets_its_own_answer(store):
    queries = [Terms({"mayor": 1}), Terms({}), Terms({"zebra": 1}), Phrase("barge sank")]
    answers = [[hit.passage for hit in hits] for hits in store.search(queries, 5)]
    assert answers == [["café"], [], [], ["long#1"]]
    assert store.search([], 5) == []


@pytest.mark.parametrize(
    ("phrase", "passages"),
    [
        ("CRANE, lifted", ["crane"]),
        ("cranes lifted", []),
        ("lifted crane", []),
        ("café of the mayor", ["café"]),
        ("café mayor", []),
        ("to be or not", ["odd #1/ü*"]),
        ('AND (pears) -"crane', ["odd #1/ü*"]),
        ("cranes", ["cranes"]),
        ("sank its pears", []),
        ("?!", []),
    ],
)
def test_a_phrase_is_its_exact_words(store, phrase, passages):
    assert found(store, Phrase(phrase)) == passages


@pytest.mark.parametrize(
    ("filters", "passages"),
    [
        ({"where": (("Outlet", "harbour POST"),)}, {"crane", "cranes"}),
        ({"where": (("outlet", "Harbour"),)}, set()),
        (
            {"where": (("outlet", "Echo"), ("outlet", "Harbour Post"))},
            {"crane", "cranes", "long#3"},
        ),
        ({"where": (("outlet", "Echo"), ("date", "2030"))}, set()),
        ({"where": (("nowhere", ".*"),)}, set()),
        ({"where": (("source", "records.jsonl"), ("outlet", "Echo"))}, {"long#3"}),
        ({"since": date(2030, 12, 31)}, {"crane", "cranes"}),
        ({"since": date(2031, 3, 14), "until": date(2031, 3, 14)}, {"crane"}),
        ({"until": date(2030, 1, 1)}, {"cranes"}),
    ],
)
def test_filters_choose_passages_and_leave_scores_alone(store, filters, passages):
    (unfiltered,) = store.search([Terms({"crane": 1})], 100)
    (hits,) = store.search([Terms({"crane": 1})], 100, Filters(**filters))
    assert hits == [hit for hit in unfiltered if hit.passage in passages]
    assert len(hits) == len(passages)


def test_documents_and_passages_come_back_by_id(store):
    documents = store.documents(["long", "missing", "odd #1/ü*", "long", "\udc80"])
    assert list(documents) == ["long", "odd #1/ü*"]
    assert documents["long"].text == RECORDS[2][1]
    assert documents["long"].source.endswith("records.jsonl")
    passages = store.passages(["long#2", "long", "long#0", "long#4", "a#1", "odd #1/ü*"])
    assert {id_: passage.text for id_, passage in passages.items()} == {
        "long#2": "Its pears floated.",
        "odd #1/ü*": RECORDS[4][1],
    }
    assert passages["long#2"].metadata["outlet"] == "Echo"
    assert store.documents([]) == store.passages([]) == {}


def test_scan_gives_each_document_once_in_order_of_id(store):
    assert [document.id for document in store.scan()] == sorted(record[0] for record in RECORDS)
    assert [d.id for d in store.scan(Filters(where=(("outlet", "echo"),)))] == ["café", "long"]


def test_statistics(store):
    terms = sum(len(store.analyse(record[1])) for record in RECORDS)
    assert store.counts() == (8, 10, terms, 5, 1)
    assert store.frequencies(["crane", "zebra", "twin", "crane"]) == [4, 0, 3, 4]
    assert store.frequencies([]) == []
    assert store.fields() == ["date", "date_origin", "outlet", "source"]
    assert store.values("Outlet", 5) == [("Echo", 4), ("Harbour Post", 2)]
    assert store.values("date", 2) == [("2030", 1), ("2031-03-14", 1)]
    assert store.values("out.*", 5) == store.values("outlet", 0) == []


def test_the_cache_outlives_the_store_and_is_no_document(store):
    before, values = store.counts(), {b"k" * 16: bytes(range(256)), b"\0" * 16: b"\xff"}
    store.cache.put(values)
    with closing(open_store(store.key)) as other:
        assert other.cache.get([*values, b"?" * 16]) == values
        assert other.counts() == before


def test_threads_may_share_a_store(store):
    words = ["crane", "pears", "twin", "barge"] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda w: found(store, w), words)) == [found(store, w) for w in words]


def test_a_library_follows_its_files_and_readers_catch_up(library, tmp_path):
    write_records(tmp_path / "kept.jsonl", [("kept", "Owls hoot.")])
    gone = write_records(tmp_path / "gone.jsonl", [("gone", "Owls nest.\n\nOwls fly.")])
    changed = write_records(tmp_path / "changed.jsonl", [("c", "Owls.\n\nOwls dive.\n\nOwls eat.")])
    with indexed(library, tmp_path) as store:
        assert (store.counts().passages, store.frequencies(["wren"])) == (6, [0])
        gone.unlink()
        write_records(changed, [("c", "Wrens sing.\n\nOwls sleep.")])
        checked = store.verify()
        assert (checked.changed, checked.vanished) == ((str(changed),), (str(gone),))
        index(library, [])
        with store.snapshot():
            assert sorted(found(store, "owls")) == ["c#2", "kept"]
            assert (store.counts().passages, store.frequencies(["wren"])) == (3, [1])
        write_records(gone, [("back", "Wrens nest.")])
        index(library, [])
        store.refresh()
        assert (store.counts().passages, store.frequencies(["wren"])) == (4, [2])
        assert store.verify().ok


def test_the_first_file_holds_an_id_whichever_is_read_first(library, tmp_path):
    first = write_records(tmp_path / "a" / "1.jsonl", [("x", "Owls hoot."), ("same", "Geese.")])
    later = write_records(
        tmp_path / "b" / "2.jsonl", [("x", "Wrens.\n\nWrens."), ("same", "Geese.")]
    )
    index(library, [later.parent])
    with indexed(library, first.parent) as store:
        assert (found(store, "owls wrens"), found(store, "geese")) == (["x"], ["same"])
        (problem,) = store.status().problems
        assert problem.source == str(later) and str(first) in problem.reason
        assert store.verify().ok
    first.unlink()
    with indexed(library, first.parent) as store:
        assert sorted(found(store, "owls wrens geese")) == ["same", "x#1", "x#2"]
        assert store.documents(["same"])["same"].source == str(later)
        assert not store.status().problems and store.verify().ok


def test_a_record_named_like_a_passage_hides_nothing(library, tmp_path):
    records = [("a#1", "Owls nest."), ("a#1#1", "Owls dive."), ("a#3", "Owls eat.")]
    write_records(tmp_path / "first.jsonl", records)
    long = write_records(tmp_path / "long.jsonl", [("a", "Owls hoot.\n\nOwls fly.")])
    with indexed(library, tmp_path) as store:
        assert {id_: p.text for id_, p in store.passages(found(store, "owls")).items()} == {
            "a#1": "Owls hoot.",
            "a#2": "Owls fly.",
            "a#1#1": "Owls nest.",
            "a#1#1#1": "Owls dive.",
            "a#3": "Owls eat.",
        }
        assert store.documents(["a#1"])["a#1"].passage(0).id == "a#1#1"
    long.unlink()
    with indexed(library) as store:
        assert found(store, "owls") == ["a#1", "a#1#1", "a#3"]


def test_the_encoding_is_remembered_and_reported(library, tmp_path):
    (tmp_path / "a.txt").write_bytes("Most w Łodzi.".encode("cp1250"))
    index(library, [tmp_path], options=Choices(encoding="cp1250"))
    (tmp_path / "b.txt").write_bytes("Most w Łomży.".encode("cp1250"))
    with indexed(library) as store:
        assert [document.text for document in store.scan()] == ["Most w Łodzi.", "Most w Łomży."]
        assert [file.encoding for file in store.status().files] == ["cp1250"] * 2


def test_status_accounts_for_every_file(library, tmp_path):
    (tmp_path / "lines.jsonl").write_text(json.dumps({"id": "1", "text": "Owls."}) + "\n{broken\n")
    (tmp_path / "binary.txt").write_bytes(bytes(range(32)) * 40)
    odd = tmp_path / os.fsdecode(b"caf\xe9 100%.txt")
    odd.write_text("Wrens sing in the hedge all day.")
    status = index(library, [tmp_path])
    assert status.documents == 1
    assert [file.state == "read" for file in status.files] == [False, False, True]
    assert status.files[1].source.endswith(" 100%.txt")
    assert len(status.problems) == 3
    assert index(library, []) == status


def test_the_language_and_columns_are_remembered(library, tmp_path):
    table = tmp_path / "t.csv"
    table.write_text("id,text,resume\n1,Owls hoot.,Les chevaux mangent.\n")
    index(library, [table], options=Choices(language="fr", text_column="resume"))
    table.write_text(table.read_text() + "2,Wrens sing.,Le cheval dort.\n")
    with indexed(library) as store:
        assert store.language == "fr"
        assert sorted(found(store, "cheval")) == ["1", "2"]


def test_a_ranking_and_a_scan_run_past_any_page(library, tmp_path, monkeypatch):
    monkeypatch.setattr("tellings.store.opensearch.searching.WINDOW", 400)
    ids = [f"{n:05}" for n in range(1_050)]
    with indexed(library, write_records(tmp_path / "n.jsonl", [(n, "Owl.") for n in ids])) as store:
        assert found(store, "owl", limit=1_020) == ids[:1_020]
        assert [document.id for document in store.scan()] == ids
