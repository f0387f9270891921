"""The outline question: filling, and then each section's disputes."""

import os
from dataclasses import asdict, replace
from pathlib import Path

from tellings.core.documents import Heading
from tellings.core.errors import UsageError
from tellings.core.results import Outline
from tellings.library.inquiry import Inquiry
from tellings.outline.filling import fill_outline
from tellings.outline.settings import OutlineSettings
from tellings.readers.outlines.outline_files import read_outlines
from tellings.store.protocol import Store


def only_outline(given: str | os.PathLike[str] | Heading) -> Heading:
    if isinstance(given, Heading):
        return given
    if "\n" in str(given):
        raise UsageError("outline takes a file's path. For text, use tellings.parse_outline(text).")
    roots = read_outlines(Path(given))
    if len(roots) != 1:
        raise UsageError(
            f"{given} holds {len(roots)} outlines. Fill each of tellings.read_outlines(path)."
        )
    return roots[0]


def answer_outline(
    store: Store, inquiry: Inquiry, root: Heading, settings: OutlineSettings, *, disputes: bool
) -> Outline:
    models = inquiry.models
    sections = fill_outline(
        store, models, root, settings, filters=inquiry.filters, edits=inquiry.edits
    )
    if disputes:
        from tellings.disputes.sections import disputes_among

        sections = tuple(
            replace(section, disputes=disputes_among(store, models, section.passages))
            for section in sections
        )
    defaults = asdict(OutlineSettings())
    chosen = {
        name: value
        for name, value in asdict(settings).items()
        if name in {"per_heading", "ranker", "assign"} or value != defaults[name]
    }
    found = Outline(title=root.path[0], sections=sections)
    if settings.selective:  # A full ranking is for a TREC run, which has no place for them.
        found = inquiry.with_speakers(found)
    quotes = [quote for section in sections for quote in section.passages]
    return inquiry.record(found, chosen | {"disputes": disputes}, quotes)
