"""One small corpus and its library, which the tests copy and then mistreat."""

import shutil

import pytest
from library_support import (
    everything,
    made_records,
    write_records,
)

from tellings.store.sources import index


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for part in range(3):
        write_records(folder / f"{part}.jsonl", made_records(2_000, f"p{part}-", part))
    return folder


@pytest.fixture(scope="session")
def whole(tmp_path_factory, corpus):
    folder = tmp_path_factory.mktemp("whole")
    index(folder, [corpus])
    return folder, everything(folder)


@pytest.fixture
def library(tmp_path, whole):
    return shutil.copytree(whole[0], tmp_path / "library")
