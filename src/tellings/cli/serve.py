"""tellings serve"""

from contextlib import suppress

import click

from tellings.cli.options import Source, source_argument
from tellings.cli.terminal import TerminalProgress, say


@click.command()
@source_argument
@click.option(
    "--port",
    metavar="N",
    type=click.IntRange(0, 65535),
    help="Default: 8355, or a free port if that is taken. 0 takes any free port.",
)
def serve(source: Source, port: int | None) -> None:
    """Ask, read, edit and export in the browser.

    Prints an address that works only on this computer, and only with its token.

    \b
    Example:
      tellings serve articles/
    """
    from tellings.web.activity import Activity
    from tellings.web.server import listen, run

    activity = Activity(TerminalProgress())
    with listen(port) as listener, source.open(activity) as library, suppress(KeyboardInterrupt):
        run(library, activity, listener, _announce)


def _announce(address: str) -> None:
    say("Open this address in a browser. Press Ctrl+C here to stop.")
    click.echo(address)
