"""tellings train scenario, and the group that `train outline` joins."""

from pathlib import Path

import click

from tellings.cli.mixtures import recipe_option, seed_option
from tellings.cli.options import PATH, reading_options, weights_option
from tellings.cli.output import check_destination, write
from tellings.cli.terminal import TerminalProgress, say
from tellings.cli.train_outline import outline
from tellings.scenario.option_names import TRAINABLE
from tellings.training.extra import require_torch


@click.group(commands=[outline])
def train() -> None:
    """Train a model on your own material. Needs the `train` extra.

    \b
    Example:
      tellings train scenario articles/ -o mine.safetensors
    """


@train.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)
@weights_option
@click.option("--model", type=click.Choice(TRAINABLE), default="default", show_default=True)
@recipe_option
@click.option(
    "--rivals",
    metavar="FILE",
    multiple=True,
    type=PATH,
    help="Short mixtures of rival accounts, on which the default model learns to use inference.",
)
@click.option("--epochs", type=click.IntRange(1, 1000), default=5, show_default=True)
@seed_option
@reading_options
def scenario(
    paths: tuple[Path, ...],
    output: Path,
    model: str,
    recipe: str,
    rivals: tuple[Path, ...],
    epochs: int,
    seed: int,
    language: str | None,
    encoding: str | None,
    text_column: str | None,
    id_column: str | None,
) -> None:
    """Train a scenario model, to pass to --model.

    A PATH is documents, a folder from `mixtures make`, or a file of mixtures. Several are trained
    on jointly. If it is stopped, the same command goes on from the last finished epoch.

    \b
    Example:
      tellings train scenario news/ stories.jsonl --model comp-ins-rn -o mine.safetensors
    """
    check_destination(output)
    require_torch()
    from tellings.evaluation.mixtures.solving import cached_models
    from tellings.readers.options import ReadOptions
    from tellings.scenario.weights import to_bytes
    from tellings.training.scenario import fitting
    from tellings.training.scenario.examples import Bank
    from tellings.training.scenario.material import gather_material, rival_family

    progress = TerminalProgress()
    options = ReadOptions(text_column, id_column, language or "en", encoding)
    families, validation = gather_material(paths, recipe, seed, options, progress)
    families = [*map(rival_family, rivals), *families]
    plan = fitting.TrainingPlan(kind=model, epochs=epochs, seed=seed)
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    with cached_models(progress) as models:
        trained = fitting.train(
            plan, families, validation, Bank(models), checkpoint=checkpoint, progress=progress
        )
    write(to_bytes(trained), output)
    checkpoint.unlink()
    say(f"Wrote {output}. Use it with --model {output}")
