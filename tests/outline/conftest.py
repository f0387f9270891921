import json
from contextlib import closing

import pytest
from support import EXAMPLES

from tellings.store.sources import open_store

SPEECHES = [
    ("Blue", "School meals should be free for every pupil, and teachers paid more."),
    ("Blue", "Our schools need smaller classes and more teachers in each of them."),
    ("Blue", "Schools, schools, schools: no pupil should learn under a leaking roof."),
    ("Blue", "We will run trains every ten minutes and reopen the valley railway."),
    ("blue", "Railway fares must be frozen, for the trains are already too dear."),
    (
        "Green",
        "After so many long evenings spent on other matters, I ask for a garden at each school.",
    ),
    ("Green", "The town should plant a thousand oaks along the river."),
    ("Grey", "The town budget must balance before anything else is promised."),
    ("", "The railway bridge is too low for electric trains."),
]


@pytest.fixture(scope="package")
def debate_file(tmp_path_factory):
    """A fictional council debate, in which one speech was also printed by a second paper."""
    path = tmp_path_factory.mktemp("debate") / "debate.jsonl"
    rows = [{"id": f"s{i}", "party": p, "text": text} for i, (p, text) in enumerate(SPEECHES)]
    rows.append(rows[3] | {"id": "copy", "text": rows[3]["text"].replace(".", "!")})
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture(scope="package")
def debate(debate_file):
    with closing(open_store(debate_file)) as store:
        yield store


@pytest.fixture(scope="package")
def bridge():
    with closing(open_store(EXAMPLES / "bridge/articles")) as store:
        yield store
