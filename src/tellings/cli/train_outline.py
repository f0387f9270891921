"""tellings train outline"""

from pathlib import Path

import click

from tellings.cli.options import PATH, Source, source_argument, weights_option
from tellings.cli.output import check_destination, write
from tellings.cli.terminal import say
from tellings.core.errors import InputError
from tellings.training.extra import require_torch

FEW_OUTLINES = 50


@click.command()
@source_argument
@click.argument("outlines", type=PATH)
@click.argument("qrels", type=PATH)
@weights_option
def outline(source: Source, outlines: Path, qrels: Path, output: Path) -> None:
    """Train the outline ranker on outlines whose passages in SOURCE have been judged.

    OUTLINES is an outlines file or a folder of them. QRELS judges passages by heading id.

    \b
    Example:
      tellings train outline corpus/ outlines.cbor pages.qrels -o mine.safetensors
    """
    from tellings.evaluation.trec.qrels import read_qrels
    from tellings.models.runtime import Models
    from tellings.readers.outlines.outline_files import read_outlines
    from tellings.training.outline.examples import judged_lessons, set_exercise

    check_destination(output)
    require_torch()
    files = sorted(outlines.glob("[!.]*")) if outlines.is_dir() else [outlines]
    roots = [root for file in files for root in read_outlines(file)]
    with source.open() as library:
        lessons = judged_lessons(library.store, roots, read_qrels(qrels, library.progress))
        if not lessons:
            raise InputError(
                f"{qrels} has no relevant passage for any heading of {outlines}. Its topics must "
                "be the headings' ids, as `tellings outline --format trec` writes them."
            )
        from tellings.training.outline.ranker import train

        exercises = []
        for done, lesson in enumerate(lessons):
            library.progress.update("Gathering candidates", done, len(lessons))
            exercises.append(set_exercise(lesson))
        weights = train(exercises, Models(library.store.cache, library.progress), library.progress)
    write(weights.to_bytes(), output)
    found = sum(int(exercise.labels.any(axis=1).sum()) for exercise in exercises)
    say(f"Wrote {output}. Outlines learned from: {len(lessons):,}. Relevant passages: {found:,}.")
    if len(lessons) < FEW_OUTLINES:
        say("That is few, and the shipped model may do better. Compare them with `trec eval`.")
