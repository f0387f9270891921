import json

import pytest
from support import EXAMPLES

from tellings.store.sources import open_store


@pytest.fixture(scope="session")
def bridge():
    store = open_store(EXAMPLES / "bridge/articles")
    yield store
    store.close()


@pytest.fixture
def library(tmp_path):
    """Makes a store from (date, text) pairs or whole records. Their ids are d0, d1 and so on."""
    opened = []

    def make(*documents):
        records = [d if isinstance(d, dict) else {"date": d[0], "text": d[1]} for d in documents]
        file = tmp_path / f"{len(opened)}.jsonl"
        file.write_text("\n".join(json.dumps({"id": f"d{n}"} | r) for n, r in enumerate(records)))
        opened.append(open_store(file))
        return opened[-1]

    yield make
    for store in opened:
        store.close()
