"""Answers questions from a store, and records how. The API, command and page all sit on it.

Each question imports its own machinery, so that a search never waits for numpy.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from tellings.core.documents import Document, Heading
from tellings.core.edits import NO_EDITS, Edits
from tellings.core.filters import NO_FILTERS, Filters
from tellings.core.limits import check_count, check_query
from tellings.core.progress import SILENT, Progress
from tellings.core.results import Accounts, Outline, Quote, Report, Scenario, Search
from tellings.library.notes import language_notes, library_notes
from tellings.outline.settings import OutlineSettings
from tellings.store.protocol import Store

if TYPE_CHECKING:
    from tellings.models.runtime import Models

Result = TypeVar("Result", bound=Report)
Arguments = ParamSpec("Arguments")


def _question(
    ask: Callable[Concatenate["Answerer", Arguments], Result],
) -> Callable[Concatenate["Answerer", Arguments], Result]:
    """Answer from one state of the library, whatever is being indexed meanwhile."""

    @wraps(ask)
    def answer(
        answerer: "Answerer", /, *args: Arguments.args, **options: Arguments.kwargs
    ) -> Result:
        with answerer.store.snapshot():
            return ask(answerer, *args, **options)

    return answer


class Answerer:
    """Cheap to make: one a question gives each its own progress."""

    def __init__(self, store: Store, progress: Progress = SILENT) -> None:
        self.store = store
        self.progress = progress

    @_question
    def search(
        self,
        query: str,
        *,
        limit: int = 10,
        phrase: bool = False,
        filters: Filters = NO_FILTERS,
        edits: Edits = NO_EDITS,
    ) -> Search:
        from tellings.retrieval.search import search

        check_query(query)
        check_count("limit", limit)
        found = search(self.store, query, limit=limit, phrase=phrase, filters=filters, edits=edits)
        settings = {"limit": limit, "phrase": phrase}
        return self._record(Search(query=query, passages=found), settings, filters)

    @_question
    def scenario(
        self,
        claim: str,
        *,
        sentences: int | None = None,
        model: str | Path = "default",
        filters: Filters = NO_FILTERS,
        edits: Edits = NO_EDITS,
    ) -> Scenario:
        from tellings.scenario.finding import find_scenario

        check_query(claim)
        if sentences is not None:
            check_count("sentences", sentences)
        models = self._models()
        found = find_scenario(
            self.store, models, claim, count=sentences, model=model, filters=filters, edits=edits
        )
        settings = {"sentences": sentences, "model": model}
        return self._record(found, settings, filters, models, found.sentences)

    @_question
    def accounts(
        self,
        topic: str | None = None,
        *,
        claims: Sequence[str] = (),
        depth: int = 1,
        filters: Filters = NO_FILTERS,
        edits: Edits = NO_EDITS,
    ) -> Accounts:
        from tellings.accounts.finding import find_accounts

        for text in claims if topic is None else (topic, *claims):
            check_query(text)
        check_count("depth", depth)
        models = self._models()
        found = find_accounts(
            self.store, models, topic, claims=claims, depth=depth, filters=filters, edits=edits
        )
        settings = {"depth": depth, "claims": " | ".join(claims) or None}
        quotes = [*found.undisputed, *(q for a in found.accounts for q in a.sentences)]
        return self._record(found, settings, filters, models, quotes)

    @_question
    def outline(
        self,
        root: Heading,
        settings: OutlineSettings,
        *,
        disputes: bool = False,
        filters: Filters = NO_FILTERS,
        edits: Edits = NO_EDITS,
    ) -> Outline:
        from tellings.outline.filling import fill_outline

        models = self._models()
        sections = fill_outline(self.store, models, root, settings, filters=filters, edits=edits)
        if disputes:
            from tellings.accounts.disputes import disputes_among

            sections = tuple(
                replace(section, disputes=disputes_among(self.store, models, section.passages))
                for section in sections
            )
        defaults = asdict(OutlineSettings())
        chosen = {
            name: value
            for name, value in asdict(settings).items()
            if name in {"per_heading", "ranker", "assign"} or value != defaults[name]
        }
        found = Outline(title=root.path[0], sections=sections)
        quotes = [quote for section in sections for quote in section.passages]
        return self._record(found, chosen | {"disputes": disputes}, filters, models, quotes)

    def document_of(self, quote: Quote) -> Document | None:
        return self.store.documents([quote.document]).get(quote.document)

    def _models(self) -> "Models":
        from tellings.models.runtime import Models

        return Models(self.store.cache, self.progress)

    def _record(
        self,
        result: Result,
        settings: Mapping[str, object],
        filters: Filters,
        models: "Models | None" = None,
        quotes: Sequence[Quote] = (),
    ) -> Result:
        where = "; ".join(f"{field}={value}" for field, value in filters.where) or None
        settings = {**settings, "where": where, "since": filters.since, "until": filters.until}
        versions = models.versions() if models else {}
        notes = [*result.notes, *library_notes(self.store, filters)]
        if versions:
            notes += language_notes(self.store, quotes)
        return replace(
            result,
            settings={k: str(v) for k, v in settings.items() if v is not None and v is not False},
            models={**versions, **result.models},
            notes=tuple(notes),
        )
