"""The wheel, installed with its default dependencies only, away from the checkout."""

import json
import shutil
import subprocess
import sys
import venv

from support import EXAMPLES, ROOT

MAX_MEGABYTES = 600


def test_the_wheel_does_both_jobs_without_torch(tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
    venv.create(tmp_path / "env", with_pip=True)
    programs = tmp_path / "env/bin"
    run(programs / "pip", "install", "--only-binary=:all:", *tmp_path.glob("*.whl"))
    files = [path for path in (tmp_path / "env").rglob("*") if not path.is_symlink()]
    assert not any(path.name == "torch" and path.parent.name == "site-packages" for path in files)
    assert sum(path.stat().st_size for path in files) < MAX_MEGABYTES * 10**6

    shutil.copytree(EXAMPLES, tmp_path / "examples")
    claim = json.loads((EXAMPLES / "bridge/gold.json").read_text("utf-8"))["accounts"][0]["claim"]

    def ask(question, *arguments):
        source = "examples/bridge/articles"
        return json.loads(run(programs / "tellings", question, source, *arguments, "--format=json"))

    assert ask("scenario", claim)["sentences"]
    assert any(s["passages"] for s in ask("outline", "examples/bridge-outline.md")["sections"])
    assert ask("accounts")["accounts"]
    assert ask("said")["speakers"] and ask("events")["events"]
    run(programs / "tellings", "search", "examples/bridge/articles", "barge", "-o", "barge.html")

    training = [programs / "tellings", "train", "scenario", "examples", "-o", "weights"]
    refusal = subprocess.run(training, cwd=tmp_path, capture_output=True, text=True)
    assert (refusal.returncode, 'pip install ".[train]"' in refusal.stderr) == (1, True)
    serving = [programs / "tellings", "mcp", "examples"]
    refusal = subprocess.run(serving, cwd=tmp_path, capture_output=True, text=True, input="")
    assert (refusal.returncode, 'pip install ".[mcp]"' in refusal.stderr) == (1, True)
