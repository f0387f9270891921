"""With the models installed, no command makes a request or writes outside Tellings' own folders."""

import json
import os
import socket
import subprocess
import sys

import click
import pytest

from tellings.cli.main import main
from tellings.core.paths import models_folder
from tellings.core.progress import SILENT
from tellings.models.catalogue import PRETRAINED
from tellings.models.install import install

SENTENCES = ("A barge struck the bridge, Mayor Ann Lee said.", "No barge struck the bridge.")
FILES = {"outline": "# The bridge\n\n## The barge\n", "draft": SENTENCES[1]}
WORDS = {"query", "claim", "topic"}
WITHOUT_END = {"serve", "mcp"}
# ONNX Runtime's telemetry, for one, first calls out about nine seconds after a model loads.
LINGER_SECONDS = 15

# The proxy hears native code, and the hook hears Python that ignores proxies.
SCRIPT = """
import json, os, sys, time

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        print(event, arguments, file=sys.stderr, flush=True)
        os._exit(1)

sys.addaudithook(refuse)
from tellings.cli.main import main
from tellings.core.cache import MemoryCache
from tellings.models.runtime import Models

models = Models(MemoryCache())
models.encode(["a"]), models.rerank([("a", "b")]), models.read([("a", "b")])
end = time.monotonic() + int(sys.argv[2])
for command in json.loads(sys.argv[1]):
    main(command, standalone_mode=False)
time.sleep(max(end - time.monotonic(), 0))
"""


def questions():
    """Each command whose first argument is a SOURCE, with something for its other arguments."""
    for name in main.list_commands(None):
        command = main.get_command(None, name)
        names = [p.name for p in command.params if isinstance(p, click.Argument)]
        if names[:1] == ["source"] and name not in WITHOUT_END:
            files = [f"{kind}.md" for n in names for kind in FILES if kind in n]
            words = ["barge struck the bridge" for n in names if WORDS & set(n.split("_"))]
            yield [name, "articles", *files, *words]


def test_no_question_makes_a_request_or_leaves_a_foreign_file(tmp_path):
    for model in PRETRAINED:
        install(model, SILENT)
    home, temporary, work = folders = [tmp_path / name for name in ("home", "tmp", "work")]
    for folder in (*folders, work / "articles"):
        folder.mkdir()
    for number, sentence in enumerate(SENTENCES):
        (work / "articles" / f"{number}.txt").write_text(sentence)
    for kind, text in FILES.items():
        (work / f"{kind}.md").write_text(text)
    commands, given = list(questions()), set(work.rglob("*"))
    assert {"accounts", "scenario", "outline", "search"} <= {command[0] for command in commands}

    with socket.create_server(("127.0.0.1", 0)) as proxy:
        url = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        environment = {k: os.environ[k] for k in ("PATH", "PYTHONPATH") if k in os.environ}
        environment |= {"HOME": str(home), "TMPDIR": str(temporary)}
        environment["TELLINGS_MODELS"] = str(models_folder())
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            environment |= {name: url, name.upper(): url}
        command = [sys.executable, "-c", SCRIPT, json.dumps(commands), str(LINGER_SECONDS)]
        done = subprocess.run(command, cwd=work, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        proxy.setblocking(False)
        with pytest.raises(BlockingIOError):  # No connection waits to be accepted.
            proxy.accept()

    assert any(home.rglob("tellings"))
    files = [path.relative_to(home) for path in home.rglob("*") if path.is_file()]
    assert [path for path in files if "tellings" not in path.parts] == []
    assert (list(temporary.iterdir()), set(work.rglob("*"))) == ([], given)
