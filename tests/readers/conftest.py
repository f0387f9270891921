import pytest
from read_back import Reading

from tellings.readers.reader import Reader


@pytest.fixture(scope="session")
def reader():
    with Reader() as shared_reader:
        yield shared_reader


@pytest.fixture
def read(reader, tmp_path):
    return Reading(reader, tmp_path)
