"""tellings trec: the commands that make runs. Those that judge them are in trec_judging."""

from pathlib import Path

import click

from tellings.cli.options import PATH, Source, output_option, run_id_option, source_argument
from tellings.cli.outline import RUN_FORMATS, assign_option
from tellings.cli.output import check_destination, write
from tellings.cli.terminal import TerminalProgress
from tellings.cli.trec_judging import evaluate, stats, validate
from tellings.core.errors import UsageError
from tellings.outline.settings import MAX_PER_HEADING, TREC_BUDGET, OutlineSettings

COUNT = click.IntRange(1, MAX_PER_HEADING)


@click.group(commands=[evaluate, stats, validate])
def trec() -> None:
    """Score, check and rework TREC runs and CAR submissions.

    \b
    Example:
      tellings trec eval pages.qrels bm25.run learned.run
    """


@trec.command("assign")
@click.argument("run", type=PATH)
@click.argument("outlines", type=PATH)
@assign_option
@click.option(
    "--per-heading",
    metavar="N",
    type=COUNT,
    default=TREC_BUDGET,
    show_default=True,
    help="Each heading's budget.",
)
@click.option("--format", type=click.Choice(RUN_FORMATS), default="trec", show_default=True)
@run_id_option
@output_option
def assign_passages(
    run: Path,
    outlines: Path,
    assign: str,
    per_heading: int,
    format: str,
    run_id: str,
    output: Path | None,
) -> None:
    """Put each passage of any run under at most one heading. No library is needed.

    \b
    Example:
      tellings trec assign bm25.run outlines.cbor --assign bottom-up-score
    """
    from tellings.evaluation.trec.external_runs import assign_run
    from tellings.evaluation.trec.runs import check_run_id, format_run, read_run
    from tellings.evaluation.trec.y3 import format_y3_rankings
    from tellings.readers.outlines.outline_files import read_outlines

    check_run_id(run_id)
    check_destination(output)
    roots, as_run = read_outlines(outlines), format == "trec"
    shares = assign_run(
        read_run(run), roots, assign, per_heading, fill_title=as_run, progress=TerminalProgress()
    )
    pages = (
        format_run(share.items(), run_id) if as_run else format_y3_rankings(root, share, run_id)
        for root, share in zip(roots, shares, strict=True)
    )
    write("".join(pages), output)


@trec.command()
@source_argument
@click.argument("run", type=PATH)
@click.option("--outlines", type=PATH, help="The run's outlines. A query is a section's path.")
@click.option("--topics", type=PATH, help="Or the run's topics file.")
@click.option(
    "--depth",
    metavar="N",
    type=COUNT,
    default=OutlineSettings().rerank_depth,
    show_default=True,
    help="How many of each topic's passages are scored again. The rest follow them.",
)
@run_id_option
@output_option
def rerank(
    source: Source,
    run: Path,
    outlines: Path | None,
    topics: Path | None,
    depth: int,
    run_id: str,
    output: Path | None,
) -> None:
    """Rank the top of any run again with the cross-encoder. SOURCE holds the passages.

    \b
    Example:
      tellings trec rerank corpus/ bm25.run --outlines outlines.cbor
    """
    from tellings.evaluation.trec.external_runs import rerank_run
    from tellings.evaluation.trec.runs import check_run_id, format_run, read_run
    from tellings.evaluation.trec.topics import read_topics
    from tellings.models.runtime import Models
    from tellings.outline.rankers import section_path
    from tellings.readers.outlines.outline_files import read_outlines

    check_run_id(run_id)
    check_destination(output)
    if outlines and not topics:
        queries = {h.id: section_path(h) for root in read_outlines(outlines) for h in root.walk()}
    elif topics and not outlines:
        queries = read_topics(topics)
    else:
        raise UsageError("A run holds no queries. Give either --outlines FILE or --topics FILE.")
    given = read_run(run)
    with source.open() as library:
        models = Models(library.store.cache, library.progress)
        rankings = rerank_run(given, queries, library.store, models, depth, library.progress)
    write(format_run(rankings.items(), run_id), output)
