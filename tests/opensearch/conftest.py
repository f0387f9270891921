import pytest
from clusters import Proxy, unused_url, write_records

from tellings.store.sources import index


@pytest.fixture(autouse=True)
def no_credentials(monkeypatch):
    for name in ("USER", "PASSWORD", "TOKEN", "CA", "TIMEOUT"):
        monkeypatch.delenv(f"TELLINGS_OPENSEARCH_{name}", raising=False)


@pytest.fixture
def url():
    with unused_url() as url:
        yield url


@pytest.fixture
def proxy():
    with Proxy() as proxy:
        yield proxy


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    records = [(f"n{n:02}", f"The harbour crane lifted {n} crates of pears.") for n in range(20)]
    return write_records(tmp_path_factory.mktemp("notes") / "notes.jsonl", records)


@pytest.fixture(scope="module")
def built(notes):
    """The URL of a library that no test changes."""
    with unused_url() as url:
        index(url, [notes], shards=2)
        yield url
