"""tellings scenario"""

from pathlib import Path

import click

from tellings.cli.options import Source, filter_options, report_options, source_argument
from tellings.cli.output import emit
from tellings.core.filters import Filters
from tellings.scenario.option_names import MODELS

model_option = click.option(
    "--model",
    metavar="M",
    default="default",
    show_default=True,
    help=f"{', '.join(MODELS)}, or a weights file from `tellings train scenario`.",
)


@click.command()
@source_argument
@click.argument("claim")
@click.option(
    "--sentences",
    metavar="N",
    type=click.IntRange(min=1),
    help="How many sentences to take. Without it, the model decides when to stop.",
)
@model_option
@filter_options
@report_options()
def scenario(
    source: Source,
    claim: str,
    sentences: int | None,
    model: str,
    filters: Filters,
    format: str,
    output: Path | None,
) -> None:
    """Tell one claim's story, and list what opposes it.

    \b
    Example:
      tellings scenario articles/ "Rusted cables brought the bridge down"
    """
    with source.open() as answerer:
        found = answerer.scenario(claim, sentences=sentences, model=model, filters=filters)
        emit([found], format, output, answerer)
