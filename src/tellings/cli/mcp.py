"""tellings mcp"""

from contextlib import suppress
from importlib.util import find_spec

import click

from tellings.cli.options import Source, source_argument
from tellings.cli.terminal import TerminalProgress
from tellings.core.errors import TellingsError


@click.command()
@source_argument
@click.option(
    "--reply-tokens",
    metavar="N",
    type=click.IntRange(1_000),
    default=4_000,
    show_default=True,
    help="A longer reply comes a page at a time.",
)
def mcp(source: Source, reply_tokens: int) -> None:
    """Let an assistant search, read and verify quotes, over MCP.

    The assistant starts this command, and talks to it on standard input and output. It then sees
    the documents' text.

    \b
    Example:
      tellings mcp /home/me/articles
    """
    if find_spec("mcp") is None:
        raise TellingsError(
            'The MCP server needs its SDK. In a clone of Tellings, run: pip install ".[mcp]"'
        )
    from tellings.mcp.server import Relay, make_server

    with source.open(Relay(TerminalProgress())) as library, suppress(KeyboardInterrupt):
        make_server(library, reply_tokens).run("stdio")
