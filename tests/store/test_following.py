"""A library that follows its files ends up as a fresh one would."""

import os
import shutil
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from library_support import WORDS, Notices, everything, hit_ids, made_records, write_records

from tellings.core.errors import InputError
from tellings.readers.reader import Reader, UnreadableError
from tellings.retrieval.search import search
from tellings.store import fingerprints, planning
from tellings.store.copies import copy_folder
from tellings.store.local import index_maintenance
from tellings.store.sources import forget, index, open_store
from tellings.store.writing import Choices

texts = st.lists(st.sampled_from([*WORDS, "\n\n"]), min_size=1, max_size=12).map(" ".join)
records = st.fixed_dictionaries(
    {"id": st.sampled_from("abcde"), "text": st.sampled_from(["storm vote", "fog tide"]) | texts},
    optional={"desk": st.sampled_from(["north", "south"]), "date": st.just("2031-03-14")},
)
names = st.sampled_from(["a", "m", "z", "sub/a"])
edits = st.one_of(
    st.tuples(st.just("txt"), names, texts | st.just("\0\1\2")),
    st.tuples(st.just("jsonl"), names, st.lists(records, max_size=5)),
    st.tuples(st.sampled_from(["delete", "rename"]), names, st.sampled_from(["txt", "jsonl"])),
)


def apply(folder, kind, name, content):
    if kind == "txt":
        (folder / f"{name}.txt").write_text(content)
    elif kind == "jsonl":
        write_records(folder / f"{name}.jsonl", content)
    elif (path := folder / f"{name}.{content}").exists():
        path.unlink() if kind == "delete" else path.replace(folder / f"moved.{content}")


@settings(max_examples=20)
@given(rounds=st.lists(st.lists(edits, min_size=1, max_size=4), min_size=2, max_size=4))
def test_random_edits_give_the_results_of_a_fresh_index(tmp_path_factory, rounds):
    work = tmp_path_factory.mktemp("edits")
    folder = work / "documents"
    (folder / "sub").mkdir(parents=True)
    write_records(folder / "steady.jsonl", made_records(20))
    for changes in rounds:
        for change in changes:
            apply(folder, *change)
        index(work / "followed", [folder])
        open_store(folder).close()
    index(work / "fresh", [folder])
    assert everything(work / "followed") == everything(work / "fresh") == everything(folder)
    with closing(open_store(work / "followed")) as store:
        assert store.verify().ok


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "documents"
    folder.mkdir()
    for word in WORDS[:3]:
        (folder / f"{word}.txt").write_text(f"We talked about the {word} all night.")
    return folder


@pytest.fixture
def read(monkeypatch):
    """The names of the files that get parsed."""
    names, real = [], Reader.read
    monkeypatch.setattr(Reader, "read", lambda self, f: names.append(f.name) or real(self, f))
    return names


def test_a_second_run_reads_only_added_and_changed_files(tmp_path, folder, read):
    index(tmp_path / "library", [folder])
    read.clear()
    (folder / "bridge.txt").write_text("The rope broke.")
    (folder / "new.txt").write_text("The rope held.")
    (folder / "council.txt").unlink()
    os.utime(folder / "harbour.txt", (0, 0))
    assert index(tmp_path / "library", [folder]).documents == 3
    assert read == ["bridge.txt", "new.txt"]
    assert hit_ids(tmp_path / "library", "rope council") == ["bridge.txt", "new.txt"]


def test_a_change_that_keeps_size_and_modification_time_is_seen(folder, monkeypatch):
    monkeypatch.setattr(fingerprints, "_SETTLED_NS", 0)
    path = folder / "bridge.txt"
    assert hit_ids(folder, "engine") == []
    before = path.stat()
    path.write_text(path.read_text().replace("bridge", "engine"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert hit_ids(folder, "engine") == ["bridge.txt"]


def test_a_new_reader_reads_everything_again(folder, read, monkeypatch):
    open_store(folder).close()
    monkeypatch.setattr(planning, "READER_VERSION", 999)
    open_store(folder).close()
    assert len(read) == 6


def test_an_open_folder_follows_on_refresh_and_writes_nothing_there(folder):
    with closing(open_store(folder)) as store:
        (folder / "new.txt").write_text("The rope held.")
        store.refresh()
        assert store.counts().documents == 4
    assert len(list(folder.rglob("*"))) == 4


def test_a_changed_metadata_table_changes_its_documents(folder):
    for outlet in ("Courier", "Gazette"):
        (folder / "metadata.csv").write_text(f"file,outlet\nbridge.txt,{outlet}\n")
        with closing(open_store(folder)) as store:
            assert store.values("outlet", 5) == [(outlet, 1)]
            assert store.counts().unread == 0


def test_options_are_remembered_one_by_one(tmp_path):
    table = tmp_path / "tabel.csv"
    table.write_text("code,kop,stuk\nk1,Nieuws,De bruggen zijn gesloten\n")
    assert hit_ids(table, "gesloten", options=Choices(text_column="stuk", id_column="code")) == [
        "k1"
    ]
    assert hit_ids(table, "brug") == []
    assert hit_ids(table, "brug", options=Choices(language="nl")) == ["k1"]
    assert hit_ids(table, "brug") == ["k1"]
    assert hit_ids(table, "brug", options=Choices(id_column="")) == ["tabel.csv:1"]


def test_each_path_keeps_its_own_columns(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text(f"id,a,b\n{name},storm,fog\n")
        index(tmp_path / "library", [tmp_path / f"{name}.csv"], options=Choices(text_column=name))
    (tmp_path / "a.csv").write_text("id,a,b\na,rope,fog\n")
    index(tmp_path / "library", [])
    assert hit_ids(tmp_path / "library", "rope") == ["a"]
    assert hit_ids(tmp_path / "library", "fog") == ["b"]


def test_a_vanished_path_is_dropped_only_when_it_is_named(tmp_path, folder):
    other, notices = write_records(tmp_path / "other.jsonl", made_records(2)), Notices()
    index(tmp_path / "library", [folder])
    shutil.rmtree(folder)
    assert index(tmp_path / "library", [other], progress=notices).documents == 5
    assert "is gone, and its documents are kept" in notices.messages[0]
    assert index(tmp_path / "library", [folder]).documents == 2


def test_a_library_among_the_documents_is_not_read(folder):
    for _ in range(2):
        assert len(index(folder / "library", [folder]).files) == 3


def test_a_large_library_appends_and_hides_what_was_removed(tmp_path, monkeypatch):
    monkeypatch.setattr(index_maintenance, "SMALL", 10)
    monkeypatch.setattr(index_maintenance, "LARGE", 100)
    folder, library = tmp_path / "documents", tmp_path / "library"
    write_records(folder / "many.jsonl", made_records(500))
    write_records(folder / "few.jsonl", [{"id": "gone", "text": "storm storm storm"}])
    index(library, [folder])
    first = list(library.glob("index-*"))
    assert "gone" in hit_ids(library, "storm", 5)
    write_records(folder / "few.jsonl", [{"id": "new", "text": "storm storm storm"}])
    index(library, [folder])
    assert list(library.glob("index-*")) == first
    index(tmp_path / "fresh", [folder])
    assert hit_ids(library, "storm", 5) == hit_ids(tmp_path / "fresh", "storm", 5)

    write_records(folder / "many.jsonl", made_records(400))
    index(library, [folder])
    index(tmp_path / "fresh again", [folder])
    assert everything(library)["counts"] == everything(tmp_path / "fresh again")["counts"]
    assert list(library.glob("index-*")) != first


def test_an_open_folder_outlives_being_forgotten(folder):
    with closing(open_store(folder)) as store:
        assert forget(folder)
        store.refresh()
        assert [quote.document for quote in search(store, "bridge")] == ["bridge.txt"]


def test_unread_files_are_tried_again_once_tesseract_is_installed(folder, read, monkeypatch):
    (folder / "broken.jsonl").write_text("{")
    for program in (None, None, "tesseract", "tesseract", None):
        monkeypatch.setattr(shutil, "which", lambda _, program=program: program)
        open_store(folder).close()
    assert (read.count("broken.jsonl"), read.count("bridge.txt")) == (2, 1)


def test_a_large_file_is_hashed_only_if_it_gives_documents(folder, monkeypatch):
    hashed, real = [], fingerprints.digest
    monkeypatch.setattr(fingerprints, "digest", lambda path: hashed.append(path.name) or real(path))
    monkeypatch.setattr(fingerprints, "_CHEAP_BYTES", 10)
    (folder / "film.mp4").write_bytes(bytes(1000))
    with closing(open_store(folder)) as store:
        assert hashed == ["bridge.txt", "council.txt", "harbour.txt"]
        assert store.verify().ok


def test_touching_a_failed_file_has_it_tried_again(folder, read, monkeypatch):
    monkeypatch.setattr(fingerprints, "_SETTLED_NS", 0)
    (folder / "broken.jsonl").write_text("{")
    for _ in range(2):
        open_store(folder).close()
    os.utime(folder / "broken.jsonl", (0, 0))
    open_store(folder).close()
    assert read.count("broken.jsonl") == 2


def test_a_scan_is_tried_again_when_tesseract_gains_a_language(folder, tmp_path, monkeypatch):
    program, languages, tries = tmp_path / "tesseract", tmp_path / "languages", []
    program.write_text(f"#!/bin/sh\ncat '{languages}'\n")
    program.chmod(0o755)

    def read(_reader, file):
        tries.append(file.name)
        raise UnreadableError("Tesseract failed. Check that tesseract-ocr-nld is installed.")

    monkeypatch.setattr(shutil, "which", lambda _: str(program))
    monkeypatch.setattr(Reader, "read", read)
    for listed, expected in (("eng", 1), ("eng", 1), ("eng nld", 2), ("eng nld", 2)):
        languages.write_text(listed)
        open_store(folder / "bridge.txt", allow_unread=True).close()
        assert len(tries) == expected


def test_index_tries_a_failed_file_again(folder, tmp_path, monkeypatch):
    def read(_reader, _file):
        raise UnreadableError("There is not enough memory to read it.")

    with monkeypatch.context() as patch:
        patch.setattr(Reader, "read", read)
        assert index(tmp_path / "library", [folder]).documents == 0
    assert index(tmp_path / "library", []).documents == 3


def test_a_file_that_fails_late_leaves_nothing_behind(folder, monkeypatch):
    path, real = write_records(folder / "long.jsonl", made_records(4_000)), Reader.read

    def read(reader, file):
        yield from real(reader, file)
        if file.path == path:
            raise UnreadableError("It expands too far.")

    monkeypatch.setattr(Reader, "read", read)
    open_store(folder).close()
    assert sum(p.stat().st_size for p in copy_folder(folder).rglob("*")) < path.stat().st_size
    with pytest.raises(InputError, match="expands too far"):
        open_store(path)
    assert not copy_folder(path).exists()


def test_a_small_edit_keeps_the_index_and_gives_a_fresh_ones_statistics(tmp_path, monkeypatch):
    monkeypatch.setattr(index_maintenance, "SMALL", 10)
    folder = tmp_path / "documents"
    write_records(folder / "many.jsonl", made_records(1_000))
    (folder / "gone.txt").write_text("A zebra met the storm vote.")
    (folder / "edited.txt").write_text("A zebra met a lion.")
    open_store(folder).close()
    first = list(copy_folder(folder).glob("index-*"))
    (folder / "gone.txt").unlink()
    (folder / "edited.txt").write_text("A zebra met a tiger.")
    index(tmp_path / "fresh", [folder])
    with closing(open_store(folder)) as ours, closing(open_store(tmp_path / "fresh")) as fresh:
        assert ours.counts() == fresh.counts()
        assert ours.frequencies(["zebra", "lion", "tiger"]) == [1, 0, 1]
        for phrase in (False, True):
            (found,), (right,) = (search(s, "zebra met", phrase=phrase) for s in (ours, fresh))
            assert found.score == pytest.approx(right.score, rel=0.002)
    assert list(copy_folder(folder).glob("index-*")) == first
