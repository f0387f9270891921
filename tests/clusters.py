"""Libraries on the test server, and a proxy on loopback that puts faults in their way."""

import json
import os
import secrets
import threading
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from support import require

from tellings.store.protocol import Terms
from tellings.store.sources import open_store


def server():
    url = os.environ.get("TELLINGS_TEST_OPENSEARCH")
    require(url, "set TELLINGS_TEST_OPENSEARCH to what `.ci/opensearch start` prints")
    return url


def ask(method, url, body=None):
    """The status and the decoded answer."""
    parts = urlsplit(url)
    body = json.dumps(body) if isinstance(body, dict) else body
    with closing(HTTPConnection(parts.netloc, timeout=120)) as connection:
        headers = {"content-type": "application/json"}
        connection.request(method, f"{parts.path}?{parts.query}", body or None, headers)
        response = connection.getresponse()
        return response.status, json.loads(response.read())


@contextmanager
def unused_url():
    """Afterwards, every index whose name starts with this one's is deleted."""
    url = f"{server()}/test-{secrets.token_hex(6)}"
    try:
        yield url
    finally:
        for name in ask("GET", f"{url}*")[1]:
            ask("DELETE", f"{server()}/{name}")


def write_records(path, records):
    """`records` are (id, text) or (id, text, metadata)."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = [{"id": id_, "text": text, **dict(*more)} for id_, text, *more in records]
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def contents(source, words=()):
    """All that a library holds, to compare with another, with the passages found by each word."""
    with closing(open_store(source)) as store:
        queries = [Terms(dict.fromkeys(store.analyse(word), 1)) for word in words]
        found = [sorted(hit.passage for hit in hits) for hits in store.search(queries, 10_000)]
        return list(store.scan()), store.status(), store.verify(), found


@dataclass
class Request:
    method: str
    path: str
    body: bytes
    headers: dict

    def calls(self, api):
        return urlsplit(self.path).path.endswith(f"/{api}")

    def forward(self, body=None):
        return ask(self.method, server() + self.path, self.body if body is None else body)

    def writes(self):
        """The items of a bulk request, each as its lines."""
        lines = iter(self.body.splitlines(keepends=True))
        return [line if line.startswith(b'{"delete"') else line + next(lines) for line in lines]


class Proxy(ThreadingHTTPServer):
    """`rule(request)` gives a status and an answer, or None to drop the connection."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.rule, self.requests = Request.forward, []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def to(self, url):
        return self.url + urlsplit(url).path

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.command, self.path, body, headers)
        self.server.requests.append(request)
        if outcome := self.server.rule(request):
            status, answer = outcome
            data = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.send_header("content-length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

    do_POST = do_PUT = do_DELETE = do_GET

    def log_message(self, *_):
        pass
