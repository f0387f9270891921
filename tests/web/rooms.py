"""Reading rooms for tests: in this process, or started as a user starts one."""

import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import uvicorn
from starlette.testclient import TestClient

import tellings
from tellings.core.progress import SILENT
from tellings.web.activity import Activity
from tellings.web.app import make_app
from tellings.web.server import listen

TOKEN = "a-token-for-tests"
TELLINGS = [sys.executable, "-c", "from tellings.cli.main import main; main()"]
FILES = {
    "lamp.txt": "The mill burned on Monday.\n\nA lantern fell into the flour store.\n",
    "comet.txt": "Lightning struck the mill roof.\n\nThe owner was away at the coast.\n",
    "bakery.txt": "The bakery opens at six.\n\nIts flour comes from the mill.\n",
}


def write_files(folder, files=FILES):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return folder


@contextmanager
def client_for(source):
    activity = Activity(SILENT)
    with tellings.open(source, progress=activity) as library:
        app = make_app(library, activity, TOKEN)
        yield TestClient(app, "http://127.0.0.1:8355", headers={"Authorization": f"Bearer {TOKEN}"})


@contextmanager
def in_a_thread(source):
    """A room for a browser that starts at once, and that a test can script."""
    activity = Activity(SILENT)
    with tellings.open(source, progress=activity) as library, listen(0) as listener:
        app = make_app(library, activity, TOKEN)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off", ws="none"))
        thread = threading.Thread(target=server.run, args=([listener],))
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield SimpleNamespace(url=f"{origin}/?token={TOKEN}", origin=origin, library=library)
        finally:
            activity.stop()
            server.should_exit = True
            thread.join()


@contextmanager
def serving(source, port=0):
    """Runs `tellings serve`, and checks that Ctrl+C ends it quietly."""
    command = [*TELLINGS, "serve", str(source), "--port", str(port)]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        try:
            url = process.stdout.readline().strip()
            origin, _, token = url.partition("/?token=")
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(
                base_url=origin, headers=headers, timeout=120, trust_env=False
            ) as api:
                yield SimpleNamespace(url=url, origin=origin, token=token, api=api)
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(30)
            finally:
                process.kill()
            log.seek(0)
            said = log.read()
            print(said)
        assert process.returncode == 0
        assert "Traceback" not in said and token not in said


def ask(client, text, kind="search", **rest):
    response = client.post("/api/answers", json={"kind": kind, "text": text, **rest})
    assert response.status_code == 200, response.text
    return response.json()


def texts(answer):
    return [quote["text"] for quote in answer["result"]["passages"]]


def pdf(*pages):
    """A PDF with one line of text on each page."""
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for index, line in enumerate(pages):
        stream = f"BT /F1 12 Tf 72 500 Td ({line}) Tj ET"
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {5 + 2 * index} 0 R "
            "/Resources << /Font << /F1 3 0 R >> >> >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = (
        f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF\n"
    )
    return (text + table + trailer).encode()
