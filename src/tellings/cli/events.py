"""tellings events"""

from typing import Any

import click

from tellings.cli.options import source_argument
from tellings.cli.questions import answer, question_options
from tellings.library.api import Library


@click.command()
@source_argument
@question_options(Library.events)
def events(**given: Any) -> None:
    """See what a pile covers: its documents, grouped by event.

    Each event comes with a question to give to `accounts`.

    \b
    Example:
      tellings events articles/ --since 2031-03
    """
    answer(Library.events, **given)
