import socket
from urllib.parse import urlsplit

import pytest
from web.rooms import TOKEN, ask, serving

from tellings.web.app import REQUEST_BYTES
from tellings.web.server import listen

NO_TOKEN = {"Authorization": ""}


def test_every_route_needs_the_token(client):
    paths = client.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path in paths for method in paths[path]]
    routes += [("get", path) for path in ("/", "/reports/1", "/static/main.js", "/openapi.json")]
    assert len(routes) > 12
    for method, path in routes:
        for query in ("", "?token=", "?token=wrong", "?token=é"):
            response = client.request(method, path + query, headers=NO_TOKEN)
            assert response.status_code == 403, path
            assert "tellings serve" in response.text and "set-cookie" not in response.headers


def test_the_printed_address_leaves_a_cookie_that_only_the_page_can_use(client):
    response = client.get(f"/?token={TOKEN}", headers=NO_TOKEN)
    assert response.status_code == 200
    assert "HttpOnly; SameSite=Strict" in response.headers["set-cookie"]
    for site, status in (("same-origin", 200), ("none", 200), ("same-site", 403)):
        headers = NO_TOKEN | {"Sec-Fetch-Site": site}
        assert client.get("/api/library", headers=headers).status_code == status


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "news.example"}, 403),
        ({"Host": "127.0.0.1.example:8355"}, 403),
        ({"Origin": "http://news.example"}, 403),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked_even_with_the_token(client, headers, status):
    assert client.get("/api/library", headers=headers).status_code == status


def test_every_response_has_the_policy(client):
    refused = client.get("/", headers=NO_TOKEN)
    for response in (refused, *map(client.get, ("/", "/api/library", "/nowhere"))):
        policy = response.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        assert response.headers["cache-control"] == "no-store"
        assert response.headers["x-content-type-options"] == "nosniff"


def test_only_indexed_documents_and_the_page_are_served(client, folder):
    beside = folder.parent / "diary.txt"
    beside.write_text("Private.")
    assert client.get("/api/original?document=lamp.txt").text == (folder / "lamp.txt").read_text()
    for name in ("../diary.txt", str(beside), str(folder / "lamp.txt"), ""):
        assert client.get("/api/original", params={"document": name}).status_code == 404
    for path in ("/static/..%2Fapp.py", "/static/app.py", "/api/reports/..%2Fx", "/docs"):
        assert client.get(path).status_code == 404


def test_a_saved_web_page_is_downloaded_and_never_run(client, folder):
    words = "The weir was opened at dawn, and the water fell by a metre before noon. " * 5
    (folder / "weir.html").write_text(f"<html><body><p>{words}</p><script>1</script></body></html>")
    assert ask(client, "weir")["result"]["passages"]
    headers = client.get("/api/original?document=weir.html").headers
    assert headers["content-type"] == "application/octet-stream"
    assert headers["content-disposition"].startswith("attachment")


def test_a_request_over_the_limit_is_refused_with_or_without_a_stated_length(folder):
    with serving(folder) as room:
        assert urlsplit(room.url).hostname == "127.0.0.1" and len(room.token) >= 40
        body = b" " * REQUEST_BYTES + b'{"kind": "search", "text": "mill"}'
        headers = {"Content-Type": "application/json"}
        for content in (body, iter([body])):
            response = room.api.post("/api/answers", content=content, headers=headers)
            assert response.status_code == 413
        fitting = room.api.post("/api/answers", content=body[100:], headers=headers)
        assert fitting.status_code == 200


def test_it_listens_on_loopback_and_moves_aside_unless_a_port_was_named(cli, folder, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr("tellings.web.server.USUAL_PORT", port)
        with listen(None) as listener:
            assert listener.getsockname()[0] == "127.0.0.1" and listener.getsockname()[1] != port
        result = cli("serve", folder, "--port", port)
    assert result.exit_code == 1 and "another program has it" in result.stderr
