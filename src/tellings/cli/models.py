"""tellings models"""

import json
from pathlib import Path

import click

from tellings.cli.options import PATH, text_or_json_option
from tellings.cli.output import write
from tellings.cli.terminal import TerminalProgress
from tellings.core.paths import models_folder
from tellings.models.catalogue import PRETRAINED


@click.command()
@click.argument("action", type=click.Choice(["list", "download"]), default="list")
@click.option(
    "--from",
    "source",
    metavar="FOLDER",
    type=PATH,
    help="Install from copies in this folder, one subfolder a model, and not from the hub.",
)
@text_or_json_option
def models(action: str, source: Path | None, format: str) -> None:
    """List the pretrained models, or download them ahead of time.

    \b
    Example:
      tellings models download
    """
    from tellings.models.checksums import condition

    if action == "download" or source:
        from tellings.models.install import install

        for model in PRETRAINED:
            install(model, TerminalProgress(), source=source)
    if format == "json":
        rows = [
            {
                "role": model.role,
                "repository": model.repository,
                "revision": model.revision,
                "installed": condition(model) == "installed",
            }
            for model in PRETRAINED
        ]
        write(json.dumps({"folder": str(models_folder()), "models": rows}) + "\n", None)
        return
    from tellings.cli.tables import table

    lines = []
    for model in PRETRAINED:
        state = condition(model)
        advice = {
            "damaged": "; run `tellings models download`",
            "not installed": f" ({model.megabytes} MB)",
        }
        lines.append([model.role, model.version, state + advice.get(state, "")])
    write(f"{table(lines, labels=3)}Folder: {models_folder()}\n", None)
