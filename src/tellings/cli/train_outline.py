"""tellings train outline"""

from pathlib import Path

import click

from tellings.cli.options import Source, source_argument
from tellings.cli.output import check_destination, write
from tellings.cli.terminal import say
from tellings.errors import InputError, TellingsError

FEW_OUTLINES = 50


@click.command()
@source_argument
@click.argument("outlines", type=click.Path(path_type=Path))
@click.argument("qrels", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The weights file to write, for `tellings outline --weights`.",
)
def outline(source: Source, outlines: Path, qrels: Path, output: Path) -> None:
    """Train the outline ranker on outlines whose passages in SOURCE have been judged.

    OUTLINES is an outlines file or a folder of them. QRELS judges passages by heading id.

    \b
    Example:
      tellings train outline corpus/ outlines.cbor pages.qrels -o mine.safetensors
    """
    from tellings.models.runtime import Models
    from tellings.readers.outlines import read_outlines
    from tellings.training.outline_lessons import judged_lessons, set_exercise
    from tellings.trec.qrels import read_qrels

    check_destination(output)
    files = sorted(outlines.glob("[!.]*")) if outlines.is_dir() else [outlines]
    roots = [root for file in files for root in read_outlines(file)]
    with source.open() as desk:
        lessons = judged_lessons(desk.store, roots, read_qrels(qrels, desk.progress))
        if not lessons:
            raise InputError(
                f"{qrels} has no relevant passage for any heading of {outlines}. Its topics must "
                "be the headings' ids, as `tellings outline --format trec` writes them."
            )
        try:
            from tellings.training.outline import train
        except ModuleNotFoundError as error:
            raise TellingsError(
                f'Training needs {error.name}. In a clone of Tellings, run: pip install ".[train]"'
            ) from None
        exercises = []
        for done, lesson in enumerate(lessons):
            desk.progress.update("Gathering candidates", done, len(lessons))
            exercises.append(set_exercise(lesson))
        weights = train(exercises, Models(desk.store.cache, desk.progress), desk.progress)
    write(weights.to_bytes(), output)
    found = sum(int(exercise.labels.any(axis=1).sum()) for exercise in exercises)
    say(f"Wrote {output}. Outlines learned from: {len(lessons):,}. Relevant passages: {found:,}.")
    if len(lessons) < FEW_OUTLINES:
        say("That is few, and the shipped model may do better. Compare them with `trec eval`.")
