"""`make weights`, with a scripted trainer in place of Python."""

import shutil
import subprocess

import pytest
from support import ROOT, require

from tellings.models.learned import SHIPPED

TRAINER = """#!/bin/sh
test -e "fail-$3" && exit 1
echo "$3" >> trained
"""


@pytest.fixture
def make(tmp_path):
    require(shutil.which("make"), "make is not installed")
    (python := tmp_path / "python").write_text(TRAINER)
    python.chmod(0o755)
    shutil.copy(ROOT / "Makefile", tmp_path)

    def run():
        (log := tmp_path / "trained").write_text("")
        command = ["make", "weights", "BIN=.", "--assume-old=.venv/train.installed"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True)
        return done.returncode, log.read_text().split()

    return run


def test_each_file_is_trained_once_and_after_what_it_builds_on(make):
    status, steps = make()
    files = [file.stem.removeprefix("scenario-") for file in SHIPPED.glob("*.safetensors")]
    # `accounts` writes the judge too, and the outline ranker has a command of its own.
    assert (status, sorted(steps)) == (0, sorted({*files, "words"} - {"judge", "outline"}))
    news = ["words", "attribution", "events", "coverage", "accounts", "check"]
    assert [step for step in steps if step in news] == news
    assert steps.index("camps") > max(steps.index("accounts"), steps.index("default"))


def test_a_stopped_run_goes_on_and_a_finished_one_starts_again(make, tmp_path):
    (tmp_path / "fail-accounts").touch()
    status, before = make()
    assert status and "coverage" in before and not {"check", "camps"} & set(before)
    (tmp_path / "fail-accounts").unlink()
    status, after = make()
    assert status == 0 and "accounts" in after
    assert sorted(before + after) == sorted(make()[1])
