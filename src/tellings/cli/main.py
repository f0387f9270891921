"""The `tellings` command. It loads a command's module only to run or describe it."""

import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from tellings.cli.terminal import say
from tellings.core.errors import TellingsError, UsageError
from tellings.core.version import VERSION

# In the order of --help. Each module has a click command of the same name.
MODULES = {
    "events": "events",
    "accounts": "accounts",
    "said": "said",
    "check": "check",
    "scenario": "scenario",
    "outline": "outline",
    "search": "search",
    "serve": "serve",
    "mcp": "mcp",
    "index": "index",
    "status": "index",
    "verify": "index",
    "forget": "index",
    "models": "models",
    "mixtures": "mixtures",
    "train": "train",
    "trec": "trec",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        command: click.Command = getattr(
            import_module(f"tellings.cli.{MODULES[cmd_name]}"), cmd_name
        )
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # The models use every core themselves, and the rest is small matrices.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        gc.set_threshold(50_000)  # A run's hits and rows are many, and hold no cycles.
        try:
            return super().invoke(ctx)
        except TellingsError as error:
            say(f"Error: {error}")
            sys.exit(2 if isinstance(error, UsageError) else 1)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            say(
                f"Error: {place}{error.strerror or error}. Check the path, its rights and the disk."
            )
            sys.exit(1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="tellings")
def main() -> None:
    """Hand back a pile of documents' own words, sorted and cited.

    SOURCE is a folder, a file, a library made by `index`, or an OpenSearch URL.

    \b
    Example:
      tellings accounts articles/ "Why did the bridge collapse?"
    """
