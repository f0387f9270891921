import subprocess
import sys

import pytest
from support import EXAMPLES

import tellings

ARTICLES = EXAMPLES / "bridge/articles"
HEAVY = {"numpy", "scipy", "onnx", "onnxruntime", "tokenizers", "torch", "tantivy", "fastapi"}


def test_help_loads_no_model_or_numeric_library():
    command = [sys.executable, "-X", "importtime", "-m", "tellings", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {
        line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()
    }
    assert "click" in loaded
    assert not loaded & HEAVY


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["scenario", "no/such/folder", "A claim"], 1, "no/such/folder"),
        (["scenario", ARTICLES, ""], 2, "empty"),
        (["scenario", ARTICLES, "A claim", "--model", "avg"], 2, "no dynamic stop"),
        (["search", ARTICLES, "barge", "--where", "party"], 2, "FIELD=VALUE"),
        (["search", ARTICLES, "barge", "--until", "May"], 2, "2031-03-14"),
        (["search", ARTICLES, "barge", "-o", "no/such/report.txt"], 1, "is not a folder"),
        (["outline", ARTICLES, "no-such-outline.md"], 1, "no-such-outline.md"),
        (["mixtures", "solve", "no-such.jsonl"], 1, "no-such.jsonl"),
    ],
)
def test_bad_input_gets_a_message_and_its_exit_code(cli, arguments, code, message):
    result = cli(*arguments)
    assert (result.exit_code, result.stdout) == (code, "")
    assert message in result.stderr


def test_the_output_files_ending_names_the_format(cli, tmp_path):
    for name, start in [("a.json", b"{"), ("a.docx", b"PK"), ("a.md", b"# ")]:
        assert cli("search", ARTICLES, "barge", "-o", tmp_path / name).stdout == ""
        assert (tmp_path / name).read_bytes().startswith(start)
    assert len(list(tmp_path.iterdir())) == 3


def test_a_failed_question_leaves_the_earlier_report(cli, tmp_path):
    (tmp_path / "report.txt").write_text("earlier")
    assert cli("search", tmp_path / "absent", "barge", "-o", tmp_path / "report.txt").exit_code == 1
    assert (tmp_path / "report.txt").read_text() == "earlier"


def test_an_encoding_reaches_the_text_and_its_catalogue_and_shows_in_status(cli, tmp_path):
    text, outlet = "Žofie Dvořáková řekla, že most spadl v noci.", "Večerní Přehled"
    (folder := tmp_path / "czech").mkdir()
    (folder / "a.txt").write_text(text, "cp1250")
    (folder / "metadata.csv").write_text(f"file,outlet\na.txt,{outlet}\n", "cp1250")
    found = cli("search", folder, "spadl", "--encoding", "windows-1250").stdout
    assert text in found and outlet in found
    assert "read 1 file as cp1250" in cli("status", folder).stdout
    assert cli("status", folder, "--encoding", "klingon").exit_code == 2
    tellings.index(tmp_path / "library", folder, encoding="cp1250")
    with (
        tellings.open(tmp_path / "library") as built,
        tellings.open(folder / "a.txt", encoding="cp1250") as plain,
    ):
        assert built.document("a.txt").text == plain.document("a.txt").text == text
