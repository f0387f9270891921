"""The benchmarks need other people's data, so only their imports are tested."""

import subprocess
import sys

from support import ROOT


def test_every_benchmark_imports():
    files = [file.relative_to(ROOT) for file in ROOT.glob("benchmarks/**/*.py")]
    modules = [".".join(file.with_suffix("").parts) for file in files if "peers" not in file.parts]
    assert "benchmarks.claims" in modules
    command = [sys.executable, "-c", f"import {', '.join(modules)}"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
