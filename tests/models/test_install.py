import json
import shutil
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from huggingface_hub import constants
from library_support import Notices
from tiny_models import tiny_encoder

from tellings.core.cache import MemoryCache
from tellings.core.errors import ModelError
from tellings.core.progress import SILENT
from tellings.models import network, runtime
from tellings.models.checksums import condition
from tellings.models.install import CHECKPOINT_FILES, install


@pytest.fixture
def model(tmp_path, monkeypatch):
    """The encoder is a tiny one, whose checkpoint is in tmp_path / "source"."""
    monkeypatch.setenv("TELLINGS_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr(runtime, "ENCODER", tiny_encoder(tmp_path / "source", ["dam", "held"]))
    return runtime.ENCODER


def only_loopback(host, *rest, look_up=socket.getaddrinfo, **options):
    if host != "127.0.0.1":
        pytest.fail(f"a request was meant for {host}")
    return look_up(host, *rest, **options)


@pytest.fixture
def hub(model, tmp_path, monkeypatch):
    """Its next downloads of the weights meet `faults`: a status, or "cut" for half an answer."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append((self.path, self.headers))
            name, fault = self.path.rpartition("/")[2], None
            if self.command == "GET" and name == "model.safetensors" and server.faults:
                fault = server.faults.pop(0)
            whole = (tmp_path / "source" / model.name / name).read_bytes()
            whole = b"" if isinstance(fault, int) else whole
            start = int(self.headers.get("Range", "bytes=0-")[6:-1])
            self.send_response(fault if isinstance(fault, int) else 206 if start else 200)
            self.send_header("Content-Length", str(len(whole) - start))
            self.send_header("X-Repo-Commit", model.revision)
            self.send_header("ETag", f'"{len(whole)}"')
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(whole[start : len(whole) // 2 if fault == "cut" else None])

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.faults = [], []
    url = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setenv("HF_ENDPOINT", url)
    monkeypatch.delenv("HF_TOKEN", raising=False)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub cache"))
    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 100_000)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def encode(progress=SILENT):
    """As a new process would."""
    network._loaded.pop(runtime.ENCODER.folder, None)
    models = runtime.Models(MemoryCache(), progress)
    return np.vstack([models.encode(["dam held"]), models.word_vectors("dam held")])


def left_in(folder):
    return [path.name for path in folder.iterdir() if path.suffix != ".lock"]


def zero_the_end(path):
    data = path.read_bytes()
    path.write_bytes(data[:-20] + bytes(20))


def test_first_use_downloads_the_pinned_revision_and_nothing_else(model, hub, tmp_path):
    heard, tasks = Notices(), set()
    heard.update = lambda task, *_: tasks.add(task)
    encode(heard)
    assert model.repository in heard.messages[0]
    assert "Downloading encoder (MB)" in tasks
    files = {f"/{model.repository}/resolve/{model.revision}/{name}" for name in CHECKPOINT_FILES}
    assert {path for path, _ in hub.asked} == files
    for _, headers in hub.asked:
        assert "torch" not in headers["User-Agent"] and "Authorization" not in headers
    assert left_in(tmp_path / "models") == [model.folder.name]
    assert not (tmp_path / "hub cache").exists()
    hub.asked.clear()
    install(model, SILENT)
    encode()
    assert hub.asked == []


def test_a_download_waits_for_a_busy_hub_resumes_and_sends_a_token(model, hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made-up")
    hub.faults = [429, "cut"]
    install(model, SILENT)
    assert condition(model) == "installed"
    _, last = hub.asked[-1]
    assert last["Range"] and last["Authorization"] == "Bearer made-up"


def test_a_failed_download_leaves_nothing_and_the_next_one_works(model, hub, tmp_path):
    (tmp_path / "models" / f".{model.name}.partial-of-a-killed-run").mkdir(parents=True)
    hub.faults = [404]
    with pytest.raises(ModelError, match=r"Cannot download .*404"):
        install(model, SILENT)
    assert left_in(tmp_path / "models") == []
    install(model, SILENT)
    assert left_in(tmp_path / "models") == [model.folder.name]


def test_an_unreachable_hub_gets_a_message(hub, cli):
    hub.shutdown()
    hub.server_close()
    result = cli("models", "download")
    assert result.exit_code == 1
    assert "Cannot download" in result.stderr
    assert "--from FOLDER" in result.stderr
    listed = json.loads(cli("models", "--format", "json").stdout)["models"]
    assert {model["installed"] for model in listed} == {False}


def test_models_come_from_a_named_folder(model, hub, tmp_path):
    with pytest.raises(ModelError, match="has no copy of"):
        install(model, SILENT, source=tmp_path)
    shutil.copytree(tmp_path / "source" / model.name, tmp_path / model.name)
    zero_the_end(tmp_path / model.name / "model.safetensors")
    with pytest.raises(ModelError, match="not a whole copy"):
        install(model, SILENT, source=tmp_path)
    install(model, SILENT, source=tmp_path / "source")
    assert np.isfinite(encode()).all()
    assert hub.asked == []


@pytest.mark.parametrize("name", ["model.onnx", "word.npy", "tokenizer.json", "checksums.json"])
def test_a_damaged_model_is_never_run_and_is_replaced(model, hub, name):
    expected = encode()
    zero_the_end(model.folder / name)
    assert condition(model) == "damaged"
    hub.faults = [404]
    with pytest.raises(ModelError, match=r"is damaged\. Cannot download"):
        encode()
    assert np.array_equal(encode(notices := Notices()), expected)
    assert "is damaged" in notices.messages[0]
    assert condition(model) == "installed"


def test_a_model_without_checksums_is_kept_and_watched_from_then_on(model, hub, tmp_path):
    install(model, SILENT, source=tmp_path / "source")
    (model.folder / "checksums.json").unlink()
    encode()
    assert hub.asked == []
    zero_the_end(model.folder / "word.npy")
    assert condition(model) == "damaged"
