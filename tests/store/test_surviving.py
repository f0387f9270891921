"""Kills, full disks, damage, other versions and other writers."""

import json
import resource
import shutil
import sqlite3
import subprocess
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest
from library_support import (
    TELLINGS,
    Notices,
    everything,
    hit_ids,
    made_records,
    run_tellings,
    write_records,
)

from tellings.errors import LibraryError
from tellings.progress import SILENT, Progress
from tellings.store import pipeline
from tellings.store.folders import copy_folder
from tellings.store.local import checksums, lock, upkeep
from tellings.store.local.index import Feeder
from tellings.store.local.writer import LocalWriter, open_writer
from tellings.store.protocol import Terms
from tellings.store.sources import index, open_store

RECORDS = 6_000
# Commits after every batch, so that a short run has many.
EAGER = [
    *TELLINGS[:2],
    "from tellings.store import pipeline as p; p.FIRST_COMMIT_SECONDS = 0; p.BATCH_DOCUMENTS = 200;"
    + TELLINGS[2],
]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for part in range(3):
        write_records(folder / f"{part}.jsonl", made_records(RECORDS // 3, f"p{part}-", part))
    return folder


@pytest.fixture(scope="module")
def whole(tmp_path_factory, corpus):
    folder = tmp_path_factory.mktemp("whole")
    index(folder, [corpus])
    return folder, everything(folder)


@pytest.fixture
def library(tmp_path, whole):
    return shutil.copytree(whole[0], tmp_path / "library")


def committed(library):
    try:
        with closing(sqlite3.connect(f"file:{library}/tellings.sqlite?mode=ro", uri=True)) as db:
            return db.execute("SELECT count(*) FROM documents").fetchone()[0]
    except sqlite3.OperationalError:
        return 0


def check_recovery(library, corpus, expected, at_least):
    with closing(open_store(library)) as store:
        assert store.counts().documents >= at_least
        assert store.verify().ok
        assert store.counts().unread or store.counts().documents in (0, RECORDS)
    index(library, [corpus])
    assert everything(library) == expected


@pytest.mark.parametrize("documents", [1, 2_500, RECORDS])
def test_a_killed_run_keeps_its_commits_and_is_finished(tmp_path, corpus, whole, documents):
    library = tmp_path / "library"
    with subprocess.Popen([*EAGER, "index", library, corpus], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and committed(library) < documents:
            time.sleep(0.005)
        process.kill()
    check_recovery(library, corpus, whole[1], documents)


@pytest.mark.parametrize("size", [10_000, 250_000, 900_000])
def test_a_full_disk_gets_a_message_and_the_next_run_finishes(tmp_path, corpus, whole, size):
    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    library = tmp_path / "library"
    command = [*EAGER, "index", library, corpus]
    result = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
    assert result.returncode == 1
    assert "Check that the disk has space" in result.stderr
    assert "Traceback" not in result.stderr
    check_recovery(library, corpus, whole[1], 200 if size == 900_000 else 0)


def test_an_interrupted_file_resumes_without_storing_anything_twice(tmp_path, corpus, monkeypatch):
    class Interrupt(Progress):
        def update(self, task, done, total=None):
            if (task, done) == ("Reading documents", 2_000):
                raise KeyboardInterrupt

    monkeypatch.setattr(pipeline, "FIRST_COMMIT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        index(tmp_path, [corpus / "0.jsonl"], progress=Interrupt())
    with closing(open_store(tmp_path)) as store:
        assert [(f.state, f.documents) for f in store.status().files] == [("partial", 1_000)]
    added, real = [], LocalWriter.add
    monkeypatch.setattr(LocalWriter, "add", lambda *a: added.extend(a[3]) or real(*a))
    assert index(tmp_path, []).documents == 2_000
    assert len(added) == 1_000


def flip(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 3] ^= 0xFF
    path.write_bytes(data)


DAMAGE = {
    "missing": shutil.rmtree,
    "no meta": lambda folder: (folder / "meta.json").unlink(),
    "garbled meta": lambda folder: (folder / "meta.json").write_text("[1]"),
    "garbled list of files": lambda folder: (folder / ".managed.json").write_text("?"),
    "lost file": lambda folder: next(folder.glob("*.term")).unlink(),
    "emptied file": lambda folder: next(folder.glob("*.pos")).write_bytes(b""),
    "flipped byte": lambda folder: flip(next(folder.glob("*.idx"))),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index_is_rebuilt(library, whole, damage):
    DAMAGE[damage](next(library.glob("index-*")))
    notices = Notices()
    assert hit_ids(library, "storm", progress=notices)
    assert "Rebuilding" in notices.messages[0]
    assert everything(library) == whole[1]
    assert len(list(library.glob("index-*"))) == 1


def test_verify_finds_index_damage_that_opening_does_not_look_for(library, whole, monkeypatch):
    monkeypatch.setattr(checksums, "QUICK_BYTES", 0)
    folder = next(library.glob("index-*"))
    flip(next(folder.glob("*.pos")))
    (folder / "meta.json").touch()
    with closing(open_store(library)) as store:
        assert store.verify().ok
    assert not folder.exists()
    assert everything(library) == whole[1]


def test_verify_finds_altered_and_lost_text(library, cli):
    with closing(sqlite3.connect(library / "tellings.sqlite")) as db, db:
        db.execute("UPDATE documents SET text = 'Not so.' WHERE id = 'p0-5'")
        db.execute("DELETE FROM documents WHERE id = 'p1-5'")
    result = cli("verify", library)
    assert result.exit_code == 1
    assert "'p0-5' is not what was read" in result.stdout
    assert "1.jsonl gave 2,000 documents, but 1,999 are there" in result.stdout
    with closing(open_store(library)) as store, pytest.raises(LibraryError, match="is altered"):
        store.passages(["p0-5"])


def test_whoever_may_read_the_rows_may_read_the_index(library):
    files = [library / "tellings.sqlite", *library.glob("index-*/*.json")]
    assert len(files) == 3
    assert len({path.stat().st_mode for path in files}) == 1


@pytest.mark.parametrize("keep", [0.5, 0])
def test_a_ruined_library_is_named_and_a_ruined_copy_is_made_again(library, corpus, keep):
    expected = hit_ids(corpus, "storm")
    for path in (library / "tellings.sqlite", copy_folder(corpus) / "tellings.sqlite"):
        data = path.read_bytes()
        path.write_bytes(data[: int(len(data) * keep)] or b"junk" * 1000)
    with pytest.raises(LibraryError, match="is damaged"):
        hit_ids(library, "storm")
    assert hit_ids(corpus, "storm") == expected


def test_a_ruined_model_cache_starts_again(library):
    (library / "cache.sqlite").write_bytes(b"junk" * 1000)
    key = bytes(16)
    with closing(open_store(library)) as store:
        assert store.cache.get([key]) == {}
        store.cache.put({key: b"vector"})
    with closing(open_store(library)) as store:
        assert store.cache.get([key]) == {key: b"vector"}


def test_a_newer_library_is_refused_untouched(library, corpus, cli):
    with closing(sqlite3.connect(library / "tellings.sqlite")) as db:
        db.execute("PRAGMA user_version = 2")

    def state():
        return {p: (p.stat().st_mtime_ns, p.stat().st_size) for p in [library, *library.rglob("*")]}

    before = state()
    for command in (["index", library, corpus], ["search", library, "fog"], ["verify", library]):
        result = cli(*command)
        assert result.exit_code == 1
        assert "from a newer Tellings" in result.stderr
    assert state() == before


def test_a_format_1_library_still_opens(tmp_path, cli):
    library = shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "library")
    result = cli("search", library, "lamps", "--where", "desk=coast", "--format", "json")
    (quote,) = json.loads(result.stdout)["passages"]
    assert (quote["passage"], quote["start"]) == ("log-1#2", 28)
    assert quote["text"] == "The lamp went out at midnight."
    with closing(open_store(library)) as store:
        assert [file.state for file in store.status().files] == ["skipped", "read"]
        assert len(store.status().problems) == 2
        assert store.verify().damage == ()
        assert store.cache.get([b"sixteen byte key"]) == {b"sixteen byte key": b"kept"}
    added = write_records(tmp_path / "more.jsonl", made_records(3))
    assert index(library, [added]).documents == 5


def test_readers_go_on_during_a_write_and_a_second_writer_is_told(library, corpus, monkeypatch):
    monkeypatch.setattr(lock, "WAIT_SECONDS", 0.2)
    with open_writer(library, SILENT) as writer:
        writer.remove(str(corpus / "0.jsonl"))
        result = run_tellings("search", library, "fog", "--where", "source=0.jsonl")
        assert (result.returncode, result.stderr) == (0, "")
        assert "0.jsonl" in result.stdout
        with pytest.raises(LibraryError, match="another process is writing"):
            index(library, [corpus])
        writer.commit()
        notices = Notices()
        found = hit_ids(library, "fog", progress=notices)
        assert len(found) == 100
        assert not any(id_.startswith("p0-") for id_ in found)
        assert "Another process is writing" in notices.messages[0]


def test_writers_that_start_together_take_turns(tmp_path, corpus):
    parts = sorted(corpus.iterdir())
    threads = [threading.Thread(target=index, args=(tmp_path / "new", [part])) for part in parts]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert everything(tmp_path / "new")["counts"].documents == RECORDS


def test_an_open_library_sees_another_writers_work(library, tmp_path):
    with closing(open_store(library)) as store:
        assert store.frequencies(["zebra"]) == [0]
        index(library, [write_records(tmp_path / "more.jsonl", [{"text": "A zebra crossed."}])])
        assert store.frequencies(["zebra"]) == [1]


@pytest.mark.parametrize("small", [0, upkeep.SMALL])
def test_a_reader_sees_the_old_or_the_new_text_at_every_step(tmp_path, monkeypatch, small):
    monkeypatch.setattr(upkeep, "SMALL", small)
    monkeypatch.setattr(pipeline, "FIRST_COMMIT_SECONDS", 0)
    monkeypatch.setattr(pipeline, "BATCH_DOCUMENTS", 2)
    library, seen = tmp_path / "library", []

    def write(word):
        records = [{"id": n, "text": f"A {word} storm."} for n in range(5)]
        index(library, [write_records(tmp_path / "records.jsonl", records)])

    def look():
        return [len(hits) for hits in store.search([Terms({"old": 1}), Terms({"new": 1})], 10)]

    def watch(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a: (real(*a), seen.append(look()))[0])

    write("old")
    with closing(open_store(library)) as store:
        watch(LocalWriter, "_commit")
        watch(Feeder, "commit")
        write("new")
    assert set(map(tuple, seen)) == {(5, 0), (0, 5)}


def test_entries_indexed_for_rows_that_were_lost_never_name_other_text(tmp_path, monkeypatch):
    monkeypatch.setattr(upkeep, "SMALL", 0)
    monkeypatch.setattr(upkeep, "LARGE", 0)
    library, extra = tmp_path / "library", tmp_path / "extra.jsonl"
    index(library, [write_records(tmp_path / "many.jsonl", made_records(300))])
    real = LocalWriter._commit

    def die_between_the_commits(writer):
        if writer.files()[str(extra)].documents:
            raise KeyboardInterrupt
        real(writer)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(LocalWriter, "_commit", die_between_the_commits)
        index(library, [write_records(extra, [{"id": "x", "text": "A zebra."}])])
    index(library, [write_records(extra, [{"id": "x", "text": "A lion."}])])
    assert (hit_ids(library, "zebra"), hit_ids(library, "lion")) == ([], ["x"])


def test_a_question_sees_one_state_from_search_to_quote(tmp_path):
    library, path = tmp_path / "library", tmp_path / "log.txt"
    path.write_text("The storm came in.\n\nThe zebra stayed out.")
    index(library, [path])
    path.write_text("The zebra stayed out.\n\nThe storm came in.")
    with closing(open_store(library)) as store:
        with store.snapshot():
            index(library, [])
            ((hit,),) = store.search([Terms({"zebra": 1})], 5)
            assert hit.passage == "log.txt#2"
            assert store.passages([hit.passage])[hit.passage].text == "The zebra stayed out."
        assert store.search([Terms({"zebra": 1})], 5)[0][0].passage == "log.txt#1"
