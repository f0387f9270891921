"""tellings serve"""

from contextlib import suppress

import click

from tellings.chat.endpoint import endpoint_of
from tellings.cli.options import Source, source_argument
from tellings.cli.questions import flag_of
from tellings.cli.terminal import TerminalProgress, say
from tellings.library.api import Library


@click.command()
@source_argument
@click.option(
    "--port",
    metavar="N",
    type=click.IntRange(0, 65535),
    help="Default: 8355, or a free port if that is taken. 0 takes any free port.",
)
@flag_of(Library.accounts, "judge")
@flag_of(Library.accounts, "judge_model")
@flag_of(Library.accounts, "judge_context")
def serve(
    source: Source, port: int | None, judge: str | None, judge_model: str | None, judge_context: int
) -> None:
    """Ask, read, edit and export in the browser.

    Prints an address that works only on this computer, and only with its token.

    \b
    Example:
      tellings serve articles/
    """
    from tellings.web.activity import Activity
    from tellings.web.server import listen, run

    endpoint = endpoint_of(judge, judge_model, judge_context)
    activity = Activity(TerminalProgress())
    with listen(port) as listener, source.open(activity) as library, suppress(KeyboardInterrupt):
        library.judge = endpoint
        if endpoint:
            say(f"Questions for accounts will send their sentences to {endpoint}.")
        run(library, activity, listener, _announce)


def _announce(address: str) -> None:
    say("Open this address in a browser. Press Ctrl+C here to stop.")
    click.echo(address)
