"""tellings scenario"""

from typing import Any

import click

from tellings.cli.options import source_argument
from tellings.cli.questions import answer, flag_of, question_options
from tellings.library.api import Library

model_option = flag_of(Library.scenario, "model")


@click.command()
@source_argument
@click.argument("claim")
@question_options(Library.scenario)
def scenario(**given: Any) -> None:
    """Tell one claim's story, and list what opposes it.

    \b
    Example:
      tellings scenario articles/ "Rusted cables brought the bridge down"
    """
    answer(Library.scenario, **given)
