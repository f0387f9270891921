"""tellings outline"""

from pathlib import Path
from typing import Any

import click

from tellings.cli.options import (
    Source,
    run_id_option,
    source_argument,
)
from tellings.cli.output import emit, say_notes, write
from tellings.cli.questions import flag_of, question_options, was_given
from tellings.cli.terminal import say
from tellings.core.errors import UsageError
from tellings.library.api import Library
from tellings.outline.settings import TREC_BUDGET

RUN_FORMATS = ("trec", "car-y3")

assign_option = flag_of(Library.outline, "assign")


@click.command()
@source_argument
@click.argument("outline_file", metavar="OUTLINE", type=click.Path(path_type=Path))
@question_options(Library.outline, *RUN_FORMATS)
@run_id_option
def outline(
    source: Source, outline_file: Path, format: str, output: Path | None, run_id: str, **chosen: Any
) -> None:
    """Put the right passages under each heading of an outline.

    OUTLINE is Markdown, bullets or indented text, or a TREC CAR outlines file.

    \b
    Example:
      tellings outline speeches/ issues.md --by party
    """
    from tellings.evaluation.trec.runs import check_run_id, format_run
    from tellings.evaluation.trec.y3 import format_y3
    from tellings.readers.outlines.outline_files import read_outlines

    check_run_id(run_id)
    for_people = format not in RUN_FORMATS
    if chosen["disputes"] and not for_people:
        raise UsageError(f"The {format} format has no place for --disputes. Choose another.")
    if not for_people and not was_given("per_heading"):
        chosen["per_heading"] = TREC_BUDGET
    chosen |= {"selective": for_people, "fill_title": format != "car-y3"}
    roots = read_outlines(outline_file)
    with source.open() as library:
        found = []
        for root in roots:
            found.append(library.outline(root, **chosen))
            if len(roots) > 1:
                library.progress.update("Filling outlines", len(found), len(roots))
        if for_people:
            emit(found, format, output, library)
            return

    say_notes(found)
    sections = [section for filled in found for section in filled.sections]
    if not any(section.passages for section in sections):
        say("Nothing found for any heading.")
    if format == "car-y3":
        if bare := sum(not root.children for root in roots):
            say(f"A Y3 page needs headings. Outlines left out for having none: {bare}.")
        write(format_y3(found, run_id), output)
    else:
        rankings = ((s.id, [(q.passage, q.score or 0.0) for q in s.passages]) for s in sections)
        write(format_run(rankings, run_id), output)
