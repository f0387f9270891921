import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from tellings.core.cache import MemoryCache
from tellings.core.errors import ModelError
from tellings.core.progress import SILENT, Progress
from tellings.models.catalogue import ENCODER
from tellings.models.install import CHECKPOINT_FILES, install
from tellings.models.runtime import Models


@pytest.fixture(scope="module")
def checkpoint():
    return {
        name: Path(hf_hub_download(ENCODER.repository, name, revision=ENCODER.revision))
        for name in CHECKPOINT_FILES
    }


@pytest.fixture
def vector(models):
    return models.encode(["The dam held."])


@pytest.fixture
def empty(vector, tmp_path, monkeypatch):
    monkeypatch.setenv("TELLINGS_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


@pytest.fixture
def hub(checkpoint, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            data = checkpoint[self.path.rpartition("/")[2]].read_bytes()
            self.send_response(200)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data[: server.cut])

        def log_message(self, *_):
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.cut = [], None
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def left_in(folder):
    return [path.name for path in folder.iterdir() if path.suffix != ".lock"]


def test_first_use_downloads_the_pinned_revision_with_a_notice(empty, hub, vector):
    class Heard(Progress):
        def __init__(self):
            self.notices, self.tasks = [], set()

        def notice(self, message):
            self.notices.append(message)

        def update(self, task, done, total=None):
            self.tasks.add(task)

    heard = Heard()
    assert np.array_equal(Models(MemoryCache(), heard).encode(["The dam held."]), vector)
    assert all(f"/resolve/{ENCODER.revision}/" in path for path in hub.asked)
    assert ENCODER.repository in heard.notices[0]
    assert any(task.startswith("Downloading") for task in heard.tasks)
    install(ENCODER, SILENT)
    assert len(hub.asked) == len(CHECKPOINT_FILES)


def test_an_interrupted_download_leaves_nothing_and_the_next_one_works(empty, hub):
    (empty / f".{ENCODER.name}.partial-of-a-killed-run").mkdir(parents=True)
    hub.cut = 2_000_000
    with pytest.raises(ModelError, match=r"closed in the middle of model\.safetensors"):
        install(ENCODER, SILENT)
    assert left_in(empty) == []
    hub.cut = None
    install(ENCODER, SILENT)
    assert left_in(empty) == [ENCODER.folder.name]


def test_an_unreachable_hub_gets_a_message(empty, hub, cli):
    hub.shutdown()
    hub.server_close()
    result = cli("models", "download")
    assert result.exit_code == 1
    assert "Cannot download" in result.stderr
    assert "--from FOLDER" in result.stderr
    listed = json.loads(cli("models", "--format", "json").stdout)["models"]
    assert [model["installed"] for model in listed] == [False] * 3


def test_models_come_from_a_named_folder(empty, hub, checkpoint, tmp_path, vector):
    with pytest.raises(ModelError, match="has no copy of"):
        install(ENCODER, SILENT, source=tmp_path)
    (tmp_path / ENCODER.name).mkdir()
    for name, path in checkpoint.items():
        (tmp_path / ENCODER.name / name).write_bytes(path.read_bytes()[:1000])
    with pytest.raises(ModelError, match="not a whole copy"):
        install(ENCODER, SILENT, source=tmp_path)
    for name, path in checkpoint.items():
        shutil.copyfile(path, tmp_path / ENCODER.name / name)
    install(ENCODER, SILENT, source=tmp_path)
    assert np.array_equal(Models(MemoryCache()).encode(["The dam held."]), vector)
    assert hub.asked == []


def test_a_damaged_model_says_what_to_delete(empty):
    ENCODER.folder.mkdir(parents=True)
    with pytest.raises(ModelError, match="Delete that folder"):
        Models(MemoryCache()).encode(["x"])
