"""Damaged files, and libraries of other versions."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from library_support import (
    Notices,
    everything,
    hit_ids,
    made_records,
    write_records,
)

from tellings.core.errors import LibraryError
from tellings.store.copies import copy_folder
from tellings.store.local import checksums
from tellings.store.sources import index, open_store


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
        db.execute("PRAGMA user_version = 3")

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
