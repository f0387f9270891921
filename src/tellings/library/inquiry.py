"""One question while it is being answered: what it may draw on, and the record of how."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from tellings.core.edits import NO_EDITS, Edits
from tellings.core.filters import Filters
from tellings.core.progress import Progress
from tellings.core.results import Quote, Report
from tellings.library.edits import check_edits
from tellings.library.notes import language_notes, library_notes
from tellings.reports.citations import place
from tellings.store.protocol import Store

if TYPE_CHECKING:
    from tellings.models.runtime import Models

Result = TypeVar("Result", bound=Report)


class Inquiry:
    def __init__(self, store: Store, progress: Progress, filters: Filters, edits: Edits) -> None:
        self._store, self._progress = store, progress
        self._models: Models | None = None
        self.filters = filters
        self.edits, self._lost = check_edits(store, edits)

    @property
    def models(self) -> "Models":
        from tellings.models.runtime import Models

        self._models = self._models or Models(self._store.cache, self._progress)
        return self._models

    def with_speakers(self, result: Result) -> Result:
        from tellings.library.speakers import with_speakers

        return with_speakers(self._store, result)

    def record(
        self, result: Result, settings: Mapping[str, object], quotes: Sequence[Quote] = ()
    ) -> Result:
        """The result with its settings, models and notes. `quotes` tell what language it is in."""
        filters, edits = self.filters, self.edits
        where = "; ".join(f"{field}={value}" for field, value in filters.where) or None
        settings = {**settings, "where": where, "since": filters.since, "until": filters.until}
        if edits != NO_EDITS:
            settings["edits"] = f"{len(edits.pins)} pinned or moved, {len(edits.drops)} dropped"
        versions = self._models.versions() if self._models else {}
        notes = [*result.notes, *library_notes(self._store, filters)]
        if versions:
            notes += language_notes(self._store, quotes)
        notes += [
            f"A pinned quote is left out, because {place(quote)} no longer has it: “{quote.text}”"
            for quote in (pin.quote for pin in self._lost.pins)
        ]
        return replace(
            result,
            settings={k: str(v) for k, v in settings.items() if v is not None and v is not False},
            models={**versions, **result.models},
            notes=tuple(notes),
        )
