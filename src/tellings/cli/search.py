"""The `search` command: quotes for people, or a TREC run."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tellings.cli.options import (
    Source,
    filter_options,
    report_options,
    run_id_option,
    source_argument,
)
from tellings.cli.output import emit, write
from tellings.cli.terminal import say
from tellings.core.errors import UsageError
from tellings.core.filters import Filters

if TYPE_CHECKING:
    from tellings.library.answerer import Answerer
    from tellings.store.protocol import Query

_QUOTES = 10
_RUN_DEPTH = 100


@click.command()
@source_argument
@click.argument("query", required=False)
@click.option("--phrase", is_flag=True, help="Only passages with these words in this order.")
@click.option(
    "--topics",
    type=click.Path(path_type=Path),
    help="Answer each topic in this file, and write a TREC run.",
)
@click.option(
    "-n",
    "--limit",
    type=click.IntRange(1),
    help=f"Passages for each query. Default: {_QUOTES}, or {_RUN_DEPTH} in a run.",
)
@run_id_option
@filter_options
@report_options("trec")
def search(
    source: Source,
    query: str | None,
    phrase: bool,
    topics: Path | None,
    limit: int | None,
    run_id: str,
    filters: Filters,
    format: str,
    output: Path | None,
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
        asked = click.get_current_context().params["format"]
        format = "trec" if format == "text" and not asked else format
    if format == "trec":
        from tellings.evaluation.trec.runs import check_run_id

        check_run_id(run_id)
    with source.open() as answerer:
        if format == "trec":
            write(_run(answerer, queries, phrase, limit or _RUN_DEPTH, filters, run_id), output)
            return
        results = [
            answerer.search(queries[id_], limit=limit or _QUOTES, phrase=phrase, filters=filters)
            for id_ in _usable(answerer, queries, phrase)
        ]
        emit(results, format, output, answerer)


def _usable(answerer: "Answerer", queries: Mapping[str, str], phrase: bool) -> dict[str, "Query"]:
    """Among several topics, one that can find nothing costs only itself."""
    from tellings.retrieval.queries import typed_query

    usable = {}
    for id_, text in queries.items():
        try:
            usable[id_] = typed_query(answerer.store, text, phrase=phrase)
        except UsageError as error:
            if len(queries) == 1:
                raise
            say(f"Topic {id_} is left out. {error}")
    return usable


def _run(
    answerer: "Answerer",
    queries: Mapping[str, str],
    phrase: bool,
    limit: int,
    filters: Filters,
    run_id: str,
) -> bytes:
    from tellings.evaluation.trec.runs import format_run
    from tellings.library.notes import library_notes

    usable = _usable(answerer, queries, phrase)
    rankings = answerer.store.search(list(usable.values()), limit, filters)
    for note in library_notes(answerer.store, filters):
        say(note)
    if not any(rankings):
        say("Nothing found.")
    return format_run(zip(usable, rankings, strict=True), run_id).encode()
