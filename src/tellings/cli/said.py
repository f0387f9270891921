"""tellings said"""

from typing import Any

import click

from tellings.cli.options import source_argument
from tellings.cli.questions import answer, question_options
from tellings.library.api import Library


@click.command()
@source_argument
@click.argument("name", required=False)
@question_options(Library.said)
def said(**given: Any) -> None:
    """List everything that a person or body said, in date order.

    NAME is a surname or a full name. Without one, all speakers are listed, by how much they say.

    \b
    Examples:
      tellings said articles/
      tellings said articles/ "Voss" --about "the inspection"
    """
    answer(Library.said, **given)
