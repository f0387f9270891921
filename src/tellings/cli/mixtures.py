"""tellings mixtures make, solve and score"""

import json
from pathlib import Path

import click

from tellings.cli.options import PATH, output_option, reading_options
from tellings.cli.output import check_destination, write
from tellings.cli.scenario import model_option
from tellings.cli.terminal import TerminalProgress
from tellings.core.errors import InputError
from tellings.scenario.option_names import RECIPE_NAMES

SIMILARITY_SAMPLE = 500

recipe_option = click.option(
    "--recipe",
    type=click.Choice(RECIPE_NAMES),
    default="4",
    show_default=True,
    help="w18: two scenarios. rand: one among lone sentences. 2, 3, 4: so many, and lone ones.",
)
seed_option = click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)


@click.group()
def mixtures() -> None:
    """Make, solve and score the mixtures of Wang, Durrett and Erk.

    \b
    Example:
      tellings mixtures make articles/ -o mixed/
    """


@mixtures.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", metavar="FOLDER", required=True, type=PATH, help="Where to write.")
@recipe_option
@click.option(
    "--count",
    type=click.IntRange(1, 200_000),
    help="Training mixtures. Default: as many as there are documents.",
)
@seed_option
@reading_options
def make(
    paths: tuple[Path, ...],
    output: Path,
    recipe: str,
    count: int | None,
    seed: int,
    language: str | None,
    encoding: str | None,
    text_column: str | None,
    id_column: str | None,
) -> None:
    """Mix documents into train.jsonl, dev.jsonl and test.jsonl, and print statistics.

    \b
    Example:
      tellings mixtures make articles.jsonl --recipe 4 --seed 1 -o mixed/
    """
    from tellings.core.cache import MemoryCache
    from tellings.evaluation.mixtures.corpus import read_scenarios
    from tellings.evaluation.mixtures.files import format_mixtures
    from tellings.evaluation.mixtures.recipes import make_splits
    from tellings.evaluation.mixtures.statistics import corpus_statistics, topic_similarity
    from tellings.models.runtime import Models
    from tellings.readers.options import ReadOptions

    progress = TerminalProgress()
    options = ReadOptions(text_column, id_column, language or "en", encoding)
    scenarios = read_scenarios(paths, seed=seed, options=options, progress=progress)
    splits = make_splits(scenarios, recipe, count or len(scenarios), seed=seed)
    sample, models = splits["train"][:SIMILARITY_SAMPLE], Models(MemoryCache(), progress)
    report = {
        **corpus_statistics(scenarios),
        "topic_similarity": topic_similarity(sample, models),
        "mixtures": {name: len(made) for name, made in splits.items()},
    }
    output.mkdir(parents=True, exist_ok=True)
    for name, made in splits.items():
        write(format_mixtures(made), output / f"{name}.jsonl")
    write(json.dumps(report) + "\n", None)


@mixtures.command()
@click.argument("file", type=PATH)
@model_option
@click.option(
    "--stop",
    type=click.Choice(["fixed", "dynamic"]),
    default="fixed",
    show_default=True,
    help="Take each line's `count` of sentences, or let the model decide.",
)
@output_option
def solve(file: Path, model: str, stop: str, output: Path | None) -> None:
    """Select and order each query's scenario.

    \b
    Example:
      tellings mixtures solve mixed/test.jsonl --model comp-ins-rn -o selected.jsonl
    """
    from tellings.evaluation.mixtures.files import read_puzzles
    from tellings.evaluation.mixtures.solving import cached_models, solve_all
    from tellings.scenario.scorers import check_stopping
    from tellings.scenario.weights import load_model

    check_destination(output)
    loaded, progress = load_model(model), TerminalProgress()
    check_stopping(loaded, dynamic=stop == "dynamic", fix="Use --stop fixed.")
    puzzles = read_puzzles(file, counted=stop == "fixed")
    with cached_models(progress) as models:
        selections = solve_all(loaded, models, puzzles, progress)
    lines = (json.dumps({"id": id, "selected": found}) + "\n" for id, found in selections.items())
    write("".join(lines), output)


@mixtures.command()
@click.argument("gold", type=PATH)
@click.argument("selected", type=PATH)
@output_option
def score(gold: Path, selected: Path, output: Path | None) -> None:
    """Macro F1, Kendall's tau, and Spearman's rho between the two.

    \b
    Example:
      tellings mixtures score mixed/test.jsonl selected.jsonl
    """
    from tellings.evaluation.mixtures import scoring
    from tellings.evaluation.mixtures.files import read_mixtures, read_selections

    answers, selections = read_mixtures(gold), read_selections(selected)
    if not any(mixture.id in selections for mixture in answers):
        raise InputError(f"{selected} has no id in common with {gold}. Solve that same file.")
    figures = scoring.score(answers, selections)
    rounded = {name: value and round(value, 4) for name, value in figures.items()}
    write(json.dumps(rounded) + "\n", output)
