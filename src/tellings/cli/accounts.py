"""tellings accounts"""

from typing import Any

import click

from tellings.cli.options import source_argument
from tellings.cli.questions import answer, question_options
from tellings.library.api import Library


@click.command()
@source_argument
@click.argument("topic", required=False)
@click.option("--brief", is_flag=True, help="Two pages to hand to an editor, not every quote.")
@question_options(Library.accounts)
def accounts(**given: Any) -> None:
    """Find an event's rival accounts, and where they clash.

    TOPIC is best a question that names the event. Without one, a small folder's main event is
    taken.

    \b
    Examples:
      tellings accounts articles/ "Why did the Tanners' Footbridge collapse?"
      tellings accounts articles/ --claim "The cables rusted" --claim "A barge hit the pier"
    """
    answer(Library.accounts, **given)
