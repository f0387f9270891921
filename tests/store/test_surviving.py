"""Kills and full disks."""

import resource
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from library_support import (
    TELLINGS,
    everything,
    hit_ids,
    made_records,
    run_tellings,
    write_records,
)

from tellings.core.progress import Progress
from tellings.store import pipeline
from tellings.store.local import index_maintenance
from tellings.store.local.writer import LocalWriter
from tellings.store.sources import index, open_store

RECORDS = 6_000
# Commits after every batch, so that a short run has many.
EAGER = [
    *TELLINGS[:2],
    "from tellings.store import pipeline as p; p.FIRST_COMMIT_SECONDS = 0; p.BATCH_DOCUMENTS = 200;"
    + TELLINGS[2],
]
# It waits where it would finish, so that the kill cannot come too late.
ENDLESS = [
    *TELLINGS[:2],
    "import signal; from tellings.store.local.writer import LocalWriter as w;"
    "w.finish = lambda *_: signal.pause();" + EAGER[2],
]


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
    with subprocess.Popen([*ENDLESS, "index", library, corpus]) as process:
        while process.poll() is None and committed(library) < documents:
            time.sleep(0.005)
        process.kill()
    assert process.returncode == -signal.SIGKILL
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


def test_entries_indexed_for_rows_that_were_lost_never_name_other_text(tmp_path, monkeypatch):
    monkeypatch.setattr(index_maintenance, "SMALL", 0)
    monkeypatch.setattr(index_maintenance, "LARGE", 0)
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


def test_a_library_answers_from_a_disk_with_no_room_at_all(library):
    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    result = run_tellings("search", library, "fog", preexec_fn=cap)
    assert (result.returncode, result.stderr) == (0, "")
    assert "10 passages" in result.stdout
