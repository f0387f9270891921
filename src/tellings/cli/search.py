"""The `search` command: quotes for people, or a TREC run."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tellings.cli.options import (
    Source,
    run_id_option,
    source_argument,
)
from tellings.cli.output import emit, write
from tellings.cli.questions import question_options, was_given
from tellings.cli.terminal import say
from tellings.core.errors import UsageError
from tellings.core.filters import Filters, make_filters
from tellings.library.api import Library
from tellings.library.arguments import RUN_DEPTH

if TYPE_CHECKING:
    from tellings.store.protocol import Query


@click.command()
@source_argument
@click.argument("query", required=False)
@click.option(
    "--topics",
    type=click.Path(path_type=Path),
    help="Answer each topic in this file, and write a TREC run.",
)
@question_options(Library.search, "trec")
@run_id_option
def search(
    source: Source,
    query: str | None,
    phrase: bool,
    topics: Path | None,
    limit: int,
    run_id: str,
    format: str,
    output: Path | None,
    **conditions: Any,
) -> None:
    """Find the passages that best match some words.

    QUERY is only words: quotes, brackets, AND and the minus sign mean nothing. Copies of a passage
    are folded into one quote, except in a run.

    \b
    Examples:
      tellings search articles/ "gravel barge" --phrase --since 2031-03
      tellings search my-library --topics topics.tsv --run-id bm25 -o bm25.run
    """
    if (query is None) == (topics is None):
        raise UsageError("Give either a QUERY or --topics FILE.")
    queries = {"1": query or ""}
    if topics is not None:
        from tellings.evaluation.trec.topics import read_topics

        queries = read_topics(topics)
        format = "trec" if format == "text" and not was_given("format") else format
    if format == "trec":
        from tellings.evaluation.trec.runs import check_run_id

        check_run_id(run_id)
    with source.open() as library:
        if format == "trec":
            depth, filters = limit if was_given("limit") else RUN_DEPTH, make_filters(**conditions)
            write(_run(library, queries, phrase, depth, filters, run_id), output)
            return
        results = [
            library.search(queries[id_], limit=limit, phrase=phrase, **conditions)
            for id_ in _usable(library, queries, phrase)
        ]
        emit(results, format, output, library)


def _usable(library: Library, queries: Mapping[str, str], phrase: bool) -> dict[str, "Query"]:
    """Among several topics, one that can find nothing costs only itself."""
    from tellings.retrieval.queries import typed_query

    usable = {}
    for id_, text in queries.items():
        try:
            usable[id_] = typed_query(library.store, text, phrase=phrase)
        except UsageError as error:
            if len(queries) == 1:
                raise
            say(f"Topic {id_} is left out. {error}")
    return usable


def _run(
    library: Library,
    queries: Mapping[str, str],
    phrase: bool,
    limit: int,
    filters: Filters,
    run_id: str,
) -> bytes:
    from tellings.evaluation.trec.runs import format_run
    from tellings.library.notes import library_notes

    usable = _usable(library, queries, phrase)
    rankings = library.store.search(list(usable.values()), limit, filters)
    for note in library_notes(library.store, filters):
        say(note)
    if not any(rankings):
        say("Nothing found.")
    return format_run(zip(usable, rankings, strict=True), run_id).encode()
