"""A chat endpoint on the loopback interface, which plays a script and keeps what it was sent."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


def says(content, finish="stop"):
    content = content if isinstance(content, str | None) else json.dumps(content)
    return 200, {"choices": [{"message": {"content": content}, "finish_reason": finish}]}, {}


def refuses(status, message, **headers):
    return status, {"error": {"message": message}}, headers


def numbered(body):
    """The lines of a request, by number."""
    text = body["messages"][-1]["content"]
    return {int(n): line for n, line in re.findall(r"^\[(\d+)\] (.*)", text, re.M)}


@contextmanager
def chat_server(*script):
    """Each step is a reply, or a function from the request to one. The last step repeats.

    A reply of None hangs until the server is stopped.
    """
    seen, stopping = SimpleNamespace(bodies=[], headers=[], paths=[]), threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            step = script[min(len(seen.bodies), len(script) - 1)]
            seen.bodies.append(body)
            seen.headers.append(self.headers)
            seen.paths.append(self.path)
            if (reply := step(body) if callable(step) else step) is None:
                stopping.wait()
                return
            status, data, headers = reply
            data = data if isinstance(data, bytes) else json.dumps(data).encode()
            self.send_response(status)
            for name, value in {"Content-Length": len(data), **headers}.items():
                self.send_header(name.replace("_", "-"), str(value))
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        seen.host = f"127.0.0.1:{server.server_port}"
        seen.url = f"http://{seen.host}/v1"
        try:
            yield seen
        finally:
            stopping.set()
            server.shutdown()
