"""URLs, credentials and TLS. Nothing here needs a real server."""

import base64
import socket
import ssl
import subprocess
import sys
import time

import pytest
import trustme
from clusters import Proxy
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

from tellings.core.errors import UsageError
from tellings.store.opensearch.address import parse_address
from tellings.store.opensearch.environment import read_credentials

SECRET = "s3cret-pässword"
NO_INDEX = 404, {"error": {"type": "index_not_found_exception", "reason": "no such index"}}


@pytest.fixture
def user(monkeypatch):
    monkeypatch.setenv("TELLINGS_OPENSEARCH_USER", "reporter")
    monkeypatch.setenv("TELLINGS_OPENSEARCH_PASSWORD", SECRET)
    return base64.b64encode(f"reporter:{SECRET}".encode()).decode()


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("HTTPS://Search.Example:443/news/", "https://search.example/news"),
        ("http://[::1]:9200/a.b_c-1", "http://[::1]:9200/a.b_c-1"),
        ("https://search.example/behind/proxy/news", "https://search.example/behind/proxy/news"),
    ],
)
def test_one_library_has_one_name(typed, key):
    assert str(parse_address(typed)) == key


@pytest.mark.parametrize(
    "path", ["", "/", "/*", "/a,b", "/_all", "/News", "/.hidden", "/a/_search", "/../a", "/a?x=1"]
)
def test_a_url_must_name_one_index(cli, proxy, notes, path):
    result = cli("index", proxy.url + path, notes)
    assert result.exit_code == 2 and "https://HOST:9200/my-library" in result.stderr
    assert not proxy.requests


@pytest.mark.parametrize("url", ["http:///a", "http://h:x/a", "http://h:0/a", "http://[::1/a"])
def test_a_malformed_url_is_refused(url):
    with pytest.raises(UsageError, match="cannot be read"):
        parse_address(url)


@pytest.mark.parametrize(
    "command", [["status"], ["verify"], ["forget"], ["index"], ["search", "a"]]
)
def test_a_password_in_the_url_is_refused_and_not_repeated(cli, proxy, command):
    url = proxy.url.replace("//", f"//me:{SECRET}@") + "/news"
    result = cli(command[0], url, *command[1:])
    assert result.exit_code == 2 and SECRET not in result.output
    assert not proxy.requests


@pytest.mark.parametrize("status", [400, 401, 403])
def test_credentials_are_sent_and_never_printed(cli, proxy, user, status):
    reason = f"\x1b[2J{SECRET} in Basic {user} is wrong"
    proxy.rule = lambda _: (status, {"error": {"type": "security_exception", "reason": reason}})
    result = cli("status", f"{proxy.url}/news")
    assert [request.headers["authorization"] for request in proxy.requests] == [f"Basic {user}"]
    assert result.exit_code == 1 and f"{status} (security_exception" in result.stderr
    assert not any(hidden in result.output for hidden in (SECRET, user, "\x1b"))


def test_a_token_is_sent_as_a_bearer(cli, proxy, monkeypatch):
    monkeypatch.setenv("TELLINGS_OPENSEARCH_TOKEN", "abc.def\n")
    proxy.rule = lambda _: (401, b"Unauthorized")
    assert "TELLINGS_OPENSEARCH_TOKEN" in cli("status", f"{proxy.url}/news").stderr
    assert proxy.requests[0].headers["authorization"] == "Bearer abc.def"


def test_credentials_never_cross_a_network_unencrypted(user):
    with pytest.raises(UsageError, match="Use https://"):
        read_credentials(parse_address("http://search.example/news"))
    assert SECRET not in repr(read_credentials(parse_address("https://search.example/news")))


@pytest.mark.parametrize(
    ("name", "value"),
    [("PASSWORD", SECRET), ("TOKEN", f"a\n{SECRET}"), ("TIMEOUT", "soon"), ("TIMEOUT", "-1")],
)
def test_a_bad_variable_is_named(cli, proxy, monkeypatch, name, value):
    monkeypatch.setenv(f"TELLINGS_OPENSEARCH_{name}", value)
    result = cli("status", f"{proxy.url}/news")
    assert result.exit_code == 2 and f"TELLINGS_OPENSEARCH_{name}" in result.stderr
    assert SECRET not in result.output and not proxy.requests


@pytest.mark.parametrize(
    ("host", "trusted", "message"),
    [
        ("127.0.0.1", True, "no such index"),
        ("127.0.0.1", False, "TLS connection failed"),
        ("other.example", True, "mismatch"),
    ],
)
def test_the_certificate_and_its_name_are_checked(
    cli, monkeypatch, tmp_path, user, host, trusted, message
):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(host).configure_cert(tls)
    if trusted:
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        monkeypatch.setenv("TELLINGS_OPENSEARCH_CA", str(tmp_path / "ca.pem"))
    with Proxy(tls) as proxy:
        proxy.rule = lambda _: NO_INDEX
        result = cli("status", f"{proxy.url}/news")
    assert result.exit_code == 1 and message in result.stderr
    assert bool(proxy.requests) == (message == "no such index")


def test_an_authority_that_strict_checking_refuses_is_named(cli, monkeypatch, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    good = x509.load_pem_x509_certificate(authority.cert_pem.bytes())
    key = serialization.load_pem_private_key(authority.private_key_pem.bytes(), None)
    dates = good.not_valid_before_utc, good.not_valid_after_utc
    extensions = [e for e in good.extensions if not isinstance(e.value, x509.KeyUsage)]
    lacking = x509.CertificateBuilder(
        good.issuer, good.subject, good.public_key(), 1, *dates, extensions
    ).sign(key, hashes.SHA256())
    (tmp_path / "ca.pem").write_bytes(lacking.public_bytes(serialization.Encoding.PEM))
    strict = ssl.create_default_context(cafile=tmp_path / "ca.pem")
    strict.verify_flags |= ssl.VERIFY_X509_STRICT  # as from Python 3.13
    monkeypatch.setattr("tellings.store.opensearch.connection.read_trust", lambda: strict)
    with Proxy(tls) as proxy:
        result = cli("status", f"{proxy.url}/news")
    assert result.exit_code == 1 and "keyUsage=keyCertSign" in result.stderr
    assert "set TELLINGS_OPENSEARCH_CA" not in result.stderr


def test_an_unreadable_authority_is_named(cli, proxy, monkeypatch, notes):
    monkeypatch.setenv("TELLINGS_OPENSEARCH_CA", str(notes))
    result = cli("status", proxy.url.replace("http", "https") + "/news")
    assert result.exit_code == 2 and "notes.jsonl: no certificate" in result.stderr


def test_a_server_that_is_down_is_reported_at_once(cli, notes, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: pytest.fail("it waited"))
    with socket.socket() as ours:  # bound, so nothing else has the port, but not listening
        ours.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{ours.getsockname()[1]}/news"
        result = cli("index", url, notes)
    assert result.exit_code == 1
    assert f"{url}: the server cannot be reached (Connection refused)" in result.stderr


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((200, b"<html>Welcome</html>"), "does not answer as OpenSearch"),
        ((200, {"ok": True}), "does not answer as OpenSearch"),
        ((200, []), "does not answer as OpenSearch"),
        ((404, b"Not found"), "does not answer as OpenSearch"),
        ((302, b""), "Redirects are not followed"),
    ],
)
def test_another_kind_of_server_is_not_written_to(cli, proxy, notes, answer, message):
    proxy.rule = lambda _: answer
    result = cli("index", f"{proxy.url}/news", notes)
    assert result.exit_code == 1 and message in result.stderr
    assert [request.method for request in proxy.requests] == ["GET"]


@pytest.mark.parametrize(
    "version", [{"distribution": "opensearch", "number": "2.19.0"}, {"number": "8.1.0"}]
)
def test_another_engine_or_version_is_not_written_to(cli, proxy, notes, version):
    proxy.rule = lambda request: (200, {"version": version}) if request.path == "/" else NO_INDEX
    assert "not OpenSearch 3" in cli("index", f"{proxy.url}/news", notes).stderr
    assert {request.method for request in proxy.requests} == {"GET"}


def test_the_missing_extra_is_named(proxy):
    code = (
        "import sys; sys.modules['opensearchpy'] = None; from tellings.cli.main import main; main()"
    )
    command = [sys.executable, "-c", code, "status", f"{proxy.url}/news"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1 and 'pip install ".[opensearch]"' in result.stderr
    assert "Traceback" not in result.stderr
