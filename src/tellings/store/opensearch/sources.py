"""Opening and building the library at an OpenSearch URL."""

import random
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from tellings.core.progress import Progress
from tellings.store.opensearch import schema
from tellings.store.opensearch.address import parse_address
from tellings.store.opensearch.connection import Connection
from tellings.store.opensearch.index import Index
from tellings.store.opensearch.store import ClusterStore
from tellings.store.opensearch.writer import ClusterWriter, NameTaken
from tellings.store.pipeline import update
from tellings.store.roots import choose_roots, revise
from tellings.store.status import Status
from tellings.store.writing import Choices, Setup

_NAMING_TRIES = 10


def open_cluster(url: str, *, progress: Progress) -> ClusterStore:
    connection = Connection(parse_address(url), progress)
    try:
        return ClusterStore(connection, progress)
    except BaseException:
        connection.close()
        raise


def index_cluster(
    url: str,
    paths: Sequence[Path],
    *,
    options: Choices,
    shards: int | None,
    replicas: int | None,
    progress: Progress,
) -> Status:
    """Build or update the library from absolute paths, beside any other process that does so."""
    with closing(Connection(parse_address(url), progress, patient=True)) as connection:
        mark = schema.read_mark(connection)
        if mark is None:
            # A bad path or language is refused before anything is made.
            setup = revise(Setup(), choose_roots(Setup(), paths, progress), options)
            mark = schema.create_index(connection, setup.language, shards or 1, replicas)
        schema.require_fit(connection, mark, options.language, shards)
        if replicas is not None:
            schema.set_replicas(connection, mark, replicas)
        _update(Index(connection, mark), paths, options, progress)
        return ClusterStore(connection, progress).status()


def _update(index: Index, paths: Sequence[Path], options: Choices, progress: Progress) -> None:
    writer = ClusterWriter(index, yielding=True)
    roots = choose_roots(writer.setup(), paths, progress)
    for tries_left in reversed(range(_NAMING_TRIES)):
        try:
            update(writer, roots, options, progress)
            return
        except NameTaken:
            time.sleep(random.random())  # Both processes may have given way.
            writer = ClusterWriter(index, yielding=tries_left > 1)
