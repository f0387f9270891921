"""Whatever is altered, an answer is right or refused, and what is derived is made again."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from library_support import Notices, everything, hit_ids, write_records
from support import ROOT

from tellings.core.errors import LibraryError
from tellings.retrieval.search import search
from tellings.store.copies import copy_folder
from tellings.store.local.cache import DiskCache
from tellings.store.sources import index, open_store
from tellings.store.writing import Choices

RECORDS = [
    {"id": "a", "text": "The storm came.\n\ndid not hit the bridge", "date": "2031-03-14"},
    {"id": "b", "text": "The storm went."},
]
CHANGES = {
    "offset": "UPDATE documents SET layout = replace(layout, '[17,', '[18,')",
    "year": "UPDATE documents SET layout = replace(layout, '2031', '2030')",
    "id": "UPDATE documents SET id = 'c' WHERE id = 'b'",
    "number": "UPDATE documents SET number = 0 WHERE id = 'a'",
    "type": "UPDATE documents SET text = CAST(text AS BLOB)",
    "lost row": "DELETE FROM documents WHERE id = 'b'",
    "path": "UPDATE files SET path = CAST('/other.jsonl' AS BLOB)",
    "file's record": "UPDATE files SET record = replace(record, 'read', 'failed')",
    "value": "UPDATE tags SET value = '2030-03-14' WHERE field = 'date'",
    "language": "UPDATE settings SET value = replace(value, '\"en\"', '\"nl\"')",
    "settings": "UPDATE settings SET value = '[]'",
    "no settings": "DELETE FROM settings",
    "column": "ALTER TABLE settings RENAME value TO valud",
}


def alter(folder, statement, name="tellings.sqlite"):
    with closing(sqlite3.connect(folder / name)) as db, db:
        assert db.execute(statement).rowcount


@pytest.fixture
def source(tmp_path):
    return write_records(tmp_path / "records.jsonl", RECORDS)


@pytest.mark.parametrize("change", CHANGES)
def test_a_library_is_refused_and_a_copy_is_read_again(tmp_path, source, cli, change):
    index(tmp_path / "library", [source])
    expected = everything(source)
    for folder in (tmp_path / "library", copy_folder(source)):
        alter(folder, CHANGES[change])
    with pytest.raises(LibraryError, match=r"is damaged .* index the documents into a new folder"):
        everything(tmp_path / "library")
    assert cli("verify", tmp_path / "library").exit_code == 1
    assert everything(source) == expected


def test_a_copy_is_read_again_in_the_middle_of_a_question_with_its_options(tmp_path):
    source = write_records(tmp_path / "r.jsonl", [{"text": "Fog.", "story": "De bruggen."}])
    open_store(source, options=Choices(language="nl", text_column="story")).close()
    alter(copy_folder(source), "UPDATE documents SET text = 'De bruggen?'")
    with closing(open_store(source, progress=(notices := Notices()))) as store:
        assert [quote.text for quote in search(store, "brug")] == ["De bruggen."]
    assert "is damaged. Reading it again" in notices.messages[0]


@pytest.mark.parametrize("ruin", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_an_emptied_library_is_not_a_new_one(tmp_path, source, cli, ruin):
    index(library := tmp_path / "library", [source])
    ruin(library / "tellings.sqlite")
    for command in (["verify", library], ["search", library, "storm"], ["index", library, source]):
        result = cli(*command)
        assert (result.exit_code, "is damaged" in result.stderr) == (1, True)


def test_old_text_that_an_update_cannot_find_is_not_left_to_be_quoted(tmp_path, source):
    index(library := tmp_path / "library", [source])
    alter(library, "UPDATE documents SET file = 9 WHERE id = 'b'")
    with pytest.raises(LibraryError, match="cannot be found"):
        index(library, [write_records(source, RECORDS[:1])])


@pytest.mark.parametrize("text", ["text", "text || '!'"])
def test_format_1_is_read_unchanged_and_upgraded_by_a_writer(tmp_path, source, text):
    library = shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "library")
    stored = (library / "tellings.sqlite").read_bytes()
    before = everything(library)
    assert (library / "tellings.sqlite").read_bytes() == stored
    alter(library, f"UPDATE documents SET text = {text}")
    if text != "text":
        with pytest.raises(LibraryError, match="is altered"):
            index(library, [source])
        return
    index(library, [source])
    source.unlink()
    index(library, [source])
    assert everything(library) == before
    with closing(open_store(library)) as store:
        assert store.verify().damage == ()
    alter(library, "UPDATE documents SET layout = replace(layout, 'coast', 'boast')")
    with pytest.raises(LibraryError, match="is altered"):
        everything(library)


def test_a_damaged_lock_is_harmless(tmp_path, source):
    index(tmp_path / "library", [source])
    (tmp_path / "library" / "lock").write_bytes(b"junk" * 1000)
    index(tmp_path / "library", [write_records(source, RECORDS[1:])])
    assert hit_ids(tmp_path / "library", "storm") == ["b"]


@pytest.mark.parametrize("change", ["value = x'00'", "key = x'02'"])
def test_an_altered_model_output_is_forgotten(tmp_path, change):
    with closing(DiskCache(tmp_path)) as cache:
        cache.put({b"\1": b"vector"})
        alter(tmp_path, f"UPDATE checked_outputs SET {change}", "cache.sqlite")
        assert cache.get([b"\1", b"\2"]) == {}
        cache.put({b"\1": b"vector"})
        assert cache.get([b"\1"]) == {b"\1": b"vector"}


def test_the_oldest_model_outputs_make_room(tmp_path):
    keys = [b"%16d" % number for number in range(3_000)]
    with closing(DiskCache(tmp_path, limit=1_000_000)) as cache:
        for start in range(0, len(keys), 100):
            cache.put(dict.fromkeys(keys[start : start + 100], bytes(1_000)))
        kept = cache.get(keys)
    assert len(kept) > 500
    assert sorted(kept) == keys[-len(kept) :]
    assert (tmp_path / "cache.sqlite").stat().st_size < 1_200_000


def test_random_damage_is_never_silent():
    command = [sys.executable, "-m", "benchmarks.corruption", "--damages", "30", "--seed", "2"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "| All | 30 |" in done.stdout
