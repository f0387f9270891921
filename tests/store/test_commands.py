"""index, status, verify and forget, as a user meets them."""

import json
import os
from pathlib import Path

import pytest
from library_support import run_tellings

from tellings.store.copies import copy_folder


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "my documents"
    folder.mkdir()
    (folder / "good.txt").write_text("The storm came.")
    (folder / "other.txt").write_text("The fog came.")
    (folder / "lines.jsonl").write_text('{"text": "The tide turned."}\n{broken\n')
    (folder / "cut.jsonl.gz").write_bytes(b"\x1f\x8b\x08\x00")
    (folder / "empty.txt").touch()
    return folder


def test_status_accounts_for_every_file(cli, folder):
    status = json.loads(cli("status", folder, "--format", "json").stdout)
    assert (status["documents"], status["passages"]) == (3, 3)
    assert {Path(file["source"]).name: file["state"] for file in status["files"]} == {
        "cut.jsonl.gz": "failed",
        "empty.txt": "skipped",
        "good.txt": "read",
        "lines.jsonl": "read",
        "other.txt": "read",
    }
    reasons = {Path(problem["source"]).name: problem["reason"] for problem in status["problems"]}
    assert list(reasons) == ["cut.jsonl.gz", "empty.txt", "lines.jsonl"]
    assert "Line 2" in reasons["lines.jsonl"]
    text = cli("status", folder, "--all").stdout
    assert text.startswith("3 documents, 3 passages; 3 files read, 1 skipped, 1 failed.")
    assert all(path.name in text for path in folder.iterdir())


@pytest.mark.parametrize("format", ["json", "trec"])
def test_an_answer_says_how_many_files_are_unread(cli, folder, format):
    assert "2 files were not read" in cli("search", folder, "storm", "--format", format).stderr


@pytest.mark.parametrize("named", [True, False])
def test_verify_tells_which_files_changed_or_vanished(cli, tmp_path, folder, named):
    source = tmp_path / "library" if named else folder
    assert cli(*(["index", source] if named else ["status"]), folder).exit_code == 0
    assert cli("verify", source).exit_code == 0
    (folder / "good.txt").write_text("The storm left.")
    (folder / "other.txt").unlink()
    result = cli("verify", source, "--format", "json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["ok"], found["damage"]) == (1, False, [])
    assert found["changed"] == [str(folder / "good.txt")]
    assert found["vanished"] == [str(folder / "other.txt")]


def test_forget_removes_only_a_cached_copy(cli, tmp_path, folder):
    cli("status", folder)
    assert copy_folder(folder).stat().st_mode & 0o077 == 0
    assert "Removed" in cli("forget", folder).stdout
    assert not copy_folder(folder).exists()
    assert len(list(folder.iterdir())) == 5
    assert "no cached copy" in cli("forget", folder).stdout
    cli("index", tmp_path / "library", folder)
    assert cli("forget", tmp_path / "library").exit_code == 2
    assert cli("search", tmp_path / "library", "storm").exit_code == 0


def test_a_deleted_folder_can_still_be_forgotten(cli, folder):
    cli("status", folder)
    folder.rename(folder.with_name("elsewhere"))
    assert "Removed" in cli("forget", folder).stdout


def test_swapped_arguments_harm_nothing(cli, tmp_path, folder):
    cli("index", tmp_path / "library", folder)
    before = sorted(tmp_path.rglob("*"))
    for wrong in (folder, folder / "good.txt"):
        for path in (tmp_path / "library", tmp_path / "new"):
            result = cli("index", wrong, path)
            assert result.exit_code == 1
            assert "holds something else" in result.stderr
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent", "no such file or folder"), ("bare", "folder is empty"), ("loop", "cannot be read")],
)
def test_a_path_that_holds_nothing_is_named(cli, tmp_path, name, message):
    (tmp_path / "bare").mkdir()
    (tmp_path / "loop").symlink_to("loop")
    path = tmp_path / name
    for command in (["status", path], ["search", path, "x"], ["index", tmp_path / "new", path]):
        result = cli(*command)
        assert result.exit_code == 1
        assert str(path) in result.stderr
        assert message in result.stderr
    assert not (tmp_path / "new").exists()


def test_a_question_to_a_file_that_cannot_be_read_fails_with_the_reason(cli, tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("body,content\nThe storm came.,The fog came.\n")
    for command in (["search", table, "storm"], ["index", tmp_path / "library", table]):
        result = cli(*command)
        assert result.exit_code == 1
        assert "--text-column" in result.stderr
    assert cli("status", table).exit_code == 0
    assert "The storm came." in cli("search", table, "storm", "--text-column", "body").stdout


@pytest.mark.parametrize("options", [["--language", "xx"], ["--shards", "2"]])
def test_a_wrong_option_makes_no_library(cli, tmp_path, folder, options):
    assert cli("index", tmp_path / "library", folder, *options).exit_code == 2
    assert not (tmp_path / "library").exists()


def test_a_file_name_cannot_steer_the_terminal(cli, folder):
    (folder / "bad\x1b[2J\n.txt").touch()
    assert "\x1b" not in cli("status", folder).stdout


def test_an_accented_file_name_is_indexed_under_an_ascii_locale(tmp_path):
    (tmp_path / "café.txt").write_text("The storm came.")
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = run_tellings("search", tmp_path, "storm", env=environment)
    assert (result.returncode, result.stderr) == (0, "")
    assert "The storm came." in result.stdout


def test_broken_records_past_the_listed_ones_are_counted(cli, tmp_path):
    (tmp_path / "lines.jsonl").write_text('{"text": "The tide turned."}\n' + "{broken\n" * 1_500)
    assert "500 more" in cli("status", tmp_path).stdout.splitlines()[-1]
