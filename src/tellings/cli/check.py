"""tellings check"""

import sys
from pathlib import Path
from typing import Any

import click

from tellings.chat.endpoint import endpoint_of
from tellings.check.drafts import read_draft
from tellings.cli.options import PATH, Source, source_argument
from tellings.cli.output import emit
from tellings.cli.questions import question_options
from tellings.cli.terminal import say
from tellings.library.api import Library
from tellings.library.exports import spare_draft
from tellings.readers.options import ReadOptions


@click.command()
@source_argument
@click.argument("draft", type=PATH)
@click.option("--strict", is_flag=True, help="Exit with 1 unless every sentence is supported.")
@question_options(Library.check)
def check(
    source: Source, draft: Path, strict: bool, format: str, output: Path | None, **given: Any
) -> None:
    """Check each sentence and quotation of a draft against the documents.

    DRAFT is any readable document. "Supported" means that a source says so, not that it is true.
    A Word draft that is saved as .docx comes back as it was, with comments.

    \b
    Examples:
      tellings check articles/ story.txt --strict
      tellings check articles/ story.docx -o story-checked.docx
    """
    # All that can be refused is, before a folder is indexed.
    endpoint_of(given["judge"], given["judge_model"], given["judge_context"])
    spare_draft(draft, output)
    language, encoding = source.reading["language"] or "en", source.reading["encoding"]
    document = read_draft(draft, ReadOptions(language=language, encoding=encoding))
    with source.open() as library:
        checked = library.check(document, **given)
        emit([checked], format, output, library, draft=draft)
    if strict and (failed := sum(line.verdict != "supported" for line in checked.lines)):
        say(f"Not supported: {failed:,} of {len(checked.lines):,} sentences.")
        sys.exit(1)
