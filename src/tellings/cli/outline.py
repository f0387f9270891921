"""tellings outline"""

from pathlib import Path
from typing import Any

import click

from tellings.cli.options import (
    Decorator,
    Source,
    filter_options,
    report_options,
    run_id_option,
    source_argument,
)
from tellings.cli.output import emit, say_notes, write
from tellings.cli.terminal import say
from tellings.core.errors import UsageError
from tellings.core.filters import Filters
from tellings.outline.settings import ASSIGNMENTS, RANKERS, TREC_BUDGET, OutlineSettings

DEFAULTS = OutlineSettings()
RUN_FORMATS = ("trec", "car-y3")

assign_option = click.option(
    "--assign",
    type=click.Choice(ASSIGNMENTS),
    default=DEFAULTS.assign,
    show_default=True,
    help="How headings share the passages out. Only none lets a passage repeat.",
)


def _setting(name: str, metavar: str, text: str) -> Decorator:
    default = getattr(DEFAULTS, name.replace("-", "_"))
    return click.option(f"--{name}", metavar=metavar, default=default, show_default=True, help=text)


@click.command()
@source_argument
@click.argument("outline_file", metavar="OUTLINE", type=click.Path(path_type=Path))
@click.option(
    "--per-heading",
    metavar="N",
    type=int,
    help=f"The most passages for a heading, or for each group under it. Default: "
    f"{DEFAULTS.per_heading}, or {TREC_BUDGET} for trec and car-y3.",
)
@click.option(
    "--ranker",
    type=click.Choice(RANKERS),
    default=DEFAULTS.ranker,
    show_default=True,
    help="How passages are scored for a heading.",
)
@assign_option
@click.option("--by", metavar="FIELD", help="Split each section by speaker, party, outlet...")
@click.option("--disputes", is_flag=True, help="List where a section's passages disagree.")
@filter_options
@report_options(*RUN_FORMATS)
@run_id_option
@_setting("feedback-passages", "N", "For rm3: the passages that expand a query.")
@_setting("feedback-terms", "N", "For rm3: the terms that they add.")
@_setting("query-weight", "W", "For rm3: the first query's share, 0 to 1.")
@_setting("dirichlet-mu", "MU", "For rm3: the smoothing of each passage.")
@_setting("rerank-depth", "N", "For rerank: how many of BM25's passages are scored again.")
@click.option(
    "--weights",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="For learned: a model from `tellings train outline`.",
)
def outline(
    source: Source,
    outline_file: Path,
    per_heading: int | None,
    disputes: bool,
    filters: Filters,
    format: str,
    output: Path | None,
    run_id: str,
    **chosen: Any,
) -> None:
    """Put the right passages under each heading of an outline.

    OUTLINE is Markdown, bullets or indented text, or a TREC CAR outlines file.

    \b
    Example:
      tellings outline speeches/ issues.md --by party
    """
    from tellings.evaluation.trec.runs import check_run_id, format_run
    from tellings.evaluation.trec.y3 import format_y3
    from tellings.readers.outlines.outline_files import read_outlines

    check_run_id(run_id)
    for_people = format not in RUN_FORMATS
    if disputes and not for_people:
        raise UsageError(f"The {format} format has no place for --disputes. Choose another.")
    if per_heading is None:
        per_heading = DEFAULTS.per_heading if for_people else TREC_BUDGET
    settings = OutlineSettings(
        per_heading=per_heading, selective=for_people, fill_title=format != "car-y3", **chosen
    )
    roots = read_outlines(outline_file)
    with source.open() as answerer:
        found = []
        for root in roots:
            found.append(answerer.outline(root, settings, disputes=disputes, filters=filters))
            if len(roots) > 1:
                answerer.progress.update("Filling outlines", len(found), len(roots))
        if for_people:
            emit(found, format, output, answerer)
            return

    say_notes(found)
    sections = [section for filled in found for section in filled.sections]
    if not any(section.passages for section in sections):
        say("Nothing found for any heading.")
    if format == "car-y3":
        if bare := sum(not root.children for root in roots):
            say(f"A Y3 page needs headings. Outlines left out for having none: {bare}.")
        write(format_y3(found, run_id), output)
    else:
        rankings = ((s.id, [(q.passage, q.score or 0.0) for q in s.passages]) for s in sections)
        write(format_run(rankings, run_id), output)
