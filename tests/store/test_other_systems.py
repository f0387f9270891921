"""What Windows and macOS need, as far as it shows on Linux."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest
from library_support import hit_ids
from support import require

from tellings.store.copies import copy_folder
from tellings.store.local.database import uri
from tellings.store.sources import forget


@pytest.fixture
def articles(tmp_path):
    (tmp_path / "articles").mkdir()
    (tmp_path / "articles" / "a.txt").write_text("The storm came.")
    assert hit_ids(tmp_path / "articles", "storm")
    return tmp_path / "articles"


def test_a_network_path_makes_a_uri_without_a_host(tmp_path):
    assert uri("file://server/share/a%20b", "mode=rw") == "file:////server/share/a%20b?mode=rw"
    assert uri("file:///C:/a", "mode=rw") == "file:///C:/a?mode=rw"
    odd = tmp_path / "100% #1?.sqlite"
    with closing(sqlite3.connect(uri(odd.as_uri(), "mode=rwc"), uri=True)):
        assert odd.exists()


def test_a_folder_has_one_copy_in_whatever_case_it_is_typed(articles, monkeypatch):
    typed = articles.with_name("Articles")
    monkeypatch.setattr(Path, "samefile", lambda a, b: str(a).lower() == str(b).lower())
    assert copy_folder(typed) == copy_folder(articles)
    assert forget(typed)
    assert not copy_folder(articles).exists()


def test_another_folder_of_like_name_is_forgotten_only_once_it_is_gone(articles):
    typed = articles.with_name("Articles")
    if not typed.exists():
        typed.mkdir()
        assert not forget(typed)
    copy = copy_folder(articles)
    articles.rename(articles.with_name("moved"))
    assert forget(typed)
    assert not copy.exists()


@pytest.mark.parametrize("damage", ["UPDATE settings SET value = 1", "UPDATE documents SET id = 1"])
def test_no_open_file_is_deleted(articles, monkeypatch, damage):
    require(Path("/proc/self/fd").exists(), "only Linux lists a process's open files")
    copy, unlink, deleted = copy_folder(articles), os.unlink, []

    def as_on_windows(path, *, dir_fd=None):
        held = Path("/proc/self/maps").read_text().split()
        for link in Path("/proc/self/fd").iterdir():
            with suppress(OSError):
                held.append(str(link.readlink()))
        folder = Path(f"/proc/self/fd/{dir_fd}").readlink() if dir_fd else Path()
        assert str(folder / path) not in held
        deleted.append(Path(path).name)
        unlink(path, dir_fd=dir_fd)

    with closing(sqlite3.connect(copy / "tellings.sqlite")) as db, db:
        db.execute(damage)
    monkeypatch.setattr(os, "unlink", as_on_windows)
    assert hit_ids(articles, "storm") == ["a.txt"]
    assert forget(articles)
    assert deleted.count("tellings.sqlite") == 2
