"""Several readers, writers and users of one library."""

import os
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest
from library_support import (
    TELLINGS,
    Notices,
    everything,
    hit_ids,
    run_tellings,
    write_records,
)
from support import require

from tellings.core.errors import LibraryError
from tellings.core.progress import SILENT
from tellings.store import pipeline
from tellings.store.local import index_maintenance, lock
from tellings.store.local.index import Feeder
from tellings.store.local.writer import LocalWriter, open_writer
from tellings.store.protocol import Terms
from tellings.store.sources import index, open_store


def test_whoever_may_read_the_rows_may_read_the_index(library):
    files = [library / "tellings.sqlite", *library.glob("index-*/*.json")]
    assert len(files) == 3
    assert len({path.stat().st_mode for path in files}) == 1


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
    assert everything(tmp_path / "new")["counts"].documents == 6_000


def test_an_open_library_sees_another_writers_work(library, tmp_path):
    with closing(open_store(library)) as store:
        assert store.frequencies(["zebra"]) == [0]
        index(library, [write_records(tmp_path / "more.jsonl", [{"text": "A zebra crossed."}])])
        assert store.frequencies(["zebra"]) == [1]


@pytest.mark.parametrize("small", [0, index_maintenance.SMALL])
def test_a_reader_sees_the_old_or_the_new_text_at_every_step(tmp_path, monkeypatch, small):
    monkeypatch.setattr(index_maintenance, "SMALL", small)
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


@pytest.mark.parametrize("log_bytes", [None, 0, 32, 5_000, 100_000])
def test_a_library_that_may_not_be_written_answers(library, whole, log_bytes):
    if log_bytes is not None:  # what a full disk leaves of a write
        with closing(sqlite3.connect(library / "tellings.sqlite")) as db:
            db.execute("PRAGMA application_id = 0")
            log = (library / "tellings.sqlite-wal").read_bytes()
        (library / "tellings.sqlite-wal").write_bytes(log[:log_bytes])
        (library / "tellings.sqlite-shm").write_bytes(bytes(3))
    for path in (library, *library.rglob("*")):
        path.chmod(0o555 if path.is_dir() else 0o444)
    before = sorted(library.rglob("*"))
    # Root ignores permissions unless it gives up that power.
    humble = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []
    require(not humble or shutil.which("setpriv"), "setpriv is absent")
    command = [*humble, *TELLINGS, "search", library, "storm", "--format", "trec"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert (result.returncode, result.stderr) == (0, "")
    assert [line.split()[2] for line in result.stdout.splitlines()] == hit_ids(whole[0], "storm")
    assert sorted(library.rglob("*")) == before
