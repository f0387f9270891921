"""tellings accounts"""

from pathlib import Path

import click

from tellings.cli.options import Source, filter_options, report_options, source_argument
from tellings.cli.output import emit
from tellings.core.filters import Filters


@click.command()
@source_argument
@click.argument("topic", required=False)
@click.option(
    "--claim",
    "claims",
    metavar="TEXT",
    multiple=True,
    help="Sort the evidence among your own claims. Give it twice or more.",
)
@click.option(
    "--depth",
    metavar="N",
    type=click.IntRange(min=1),
    default=1,
    show_default=True,
    help="Look N times as deep, up to 5. Each step allows 1,500 encodings and 600 inference calls.",
)
@filter_options
@report_options()
def accounts(
    source: Source,
    topic: str | None,
    claims: tuple[str, ...],
    depth: int,
    filters: Filters,
    format: str,
    output: Path | None,
) -> None:
    """Find an event's rival accounts, and where they clash.

    TOPIC is best a question that names the event. Without one, a small folder's main event is
    taken.

    \b
    Examples:
      tellings accounts articles/ "Why did the Tanners' Footbridge collapse?"
      tellings accounts articles/ --claim "The cables rusted" --claim "A barge hit the pier"
    """
    with source.open() as answerer:
        found = answerer.accounts(topic, claims=claims, depth=depth, filters=filters)
        emit([found], format, output, answerer)
