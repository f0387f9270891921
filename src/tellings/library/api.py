"""The one facade: plain arguments in, frozen results out. The commands and the page call it too.

Each question imports its own machinery, so that a search never waits for numpy.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from tellings.chat.endpoint import CONTEXT, Endpoint, endpoint_of
from tellings.core.documents import Document, Heading
from tellings.core.errors import Missing, UsageError
from tellings.core.filters import Where, make_filters
from tellings.core.limits import check_count, check_query
from tellings.core.progress import SILENT, Progress
from tellings.core.results import Accounts, Check, Events, Outline, Said, Scenario, Search
from tellings.library import arguments as a
from tellings.library.edits import make_edits, without_statements
from tellings.library.inquiry import Inquiry
from tellings.outline.settings import OutlineSettings
from tellings.store.protocol import Store
from tellings.store.status import Status, Verification

_DEFAULT = OutlineSettings()


class Library:
    """What `tellings.open` returns. Close it, or use it in a `with` block.

    Every question takes the same filters. `where` maps a metadata field to a value or a list of
    values. `since` and `until` are dates, or text such as "2031", "2031-03" or "2031-03-14".

    Most also take quotes from an earlier result: `drops` are left out, and `pins` are kept. A `Pin`
    puts one under an account's claim or a section's id.
    """

    def __init__(
        self, store: Store, progress: Progress = SILENT, held: ExitStack | None = None
    ) -> None:
        # Internal, for the page's reader, TREC runs and training.
        self.store, self.progress = store, progress
        self.judge: Endpoint | None = None  # Internal: `serve`'s, for questions that name none.
        self._held = held or ExitStack()
        self._held.callback(store.close)

    def search(
        self,
        query: str,
        *,
        limit: a.Limit = 10,
        phrase: a.Phrase = False,
        where: Where = (),
        since: a.Day = None,
        until: a.Day = None,
        pins: a.Pins = (),
        drops: a.Drops = (),
    ) -> Search:
        """The best passages for some words, or with `phrase` those that hold them exactly."""
        from tellings.retrieval.search import search

        check_query(query)
        check_count("limit", limit)
        with self._inquiry(where, since, until, pins, drops) as asked:
            found = search(
                self.store,
                query,
                limit=limit,
                phrase=phrase,
                filters=asked.filters,
                edits=asked.edits,
            )
            settings = {"limit": limit, "phrase": phrase}
            return asked.record(asked.with_speakers(Search(query=query, passages=found)), settings)

    def scenario(
        self,
        claim: str,
        *,
        sentences: a.Sentences = None,
        model: a.Model = "default",
        where: Where = (),
        since: a.Day = None,
        until: a.Day = None,
        pins: a.Pins = (),
        drops: a.Drops = (),
    ) -> Scenario:
        """The story that goes with a claim. Without `sentences`, the model decides how long."""
        from tellings.scenario.finding import find_scenario

        check_query(claim)
        if sentences is not None:
            check_count("sentences", sentences)
        with self._inquiry(where, since, until, pins, drops) as asked:
            found = find_scenario(
                self.store,
                asked.models,
                claim,
                count=sentences,
                model=model,
                filters=asked.filters,
                edits=asked.edits,
            )
            found = asked.with_speakers(found)
            return asked.record(found, {"sentences": sentences, "model": model}, found.sentences)

    def accounts(
        self,
        topic: str | None = None,
        *,
        claims: a.Claims = (),
        depth: a.Depth = 1,
        judge: a.Judge = None,
        judge_model: a.JudgeModel = None,
        judge_context: a.JudgeContext = CONTEXT,
        where: Where = (),
        since: a.Day = None,
        until: a.Day = None,
        pins: a.Pins = (),
        drops: a.Drops = (),
    ) -> Accounts:
        """An event's rival accounts and disputes. Two or more `claims` name the accounts.

        With a `judge`, the sentences are sent to that URL, for its `judge_model` to sort.
        """
        from tellings.library.judges import accounts_finder

        endpoint = endpoint_of(judge, judge_model, judge_context) or self.judge
        if isinstance(claims, str):
            raise UsageError("claims is one string. Give a list of two or more claims.")
        for text in claims if topic is None else (topic, *claims):
            check_query(text)
        check_count("depth", depth)
        with self._inquiry(where, since, until, pins, drops) as asked:
            found = accounts_finder(endpoint, self.store.cache, self.progress)(
                self.store,
                asked.models,
                topic,
                claims=claims,
                depth=depth,
                filters=asked.filters,
                edits=asked.edits,
            )
            quotes = [*found.undisputed, *(q for told in found.accounts for q in told.sentences)]
            settings = {"depth": depth, "claims": " | ".join(claims) or None}
            return asked.record(found, settings, quotes)

    def said(
        self,
        name: str | None = None,
        *,
        about: a.About = None,
        where: Where = (),
        since: a.Day = None,
        until: a.Day = None,
        drops: a.Drops = (),
    ) -> Said:
        """Each statement of those who fit a name, in date order. With no name, of all speakers."""
        from tellings.said.finding import find_said

        if about is not None:
            check_query(about)
        with self._inquiry(where, since, until, drops=drops) as asked:
            models = asked.models if name else None
            found = find_said(
                self.store,
                name,
                about=about,
                filters=asked.filters,
                models=models,
                progress=self.progress,
            )
            return asked.record(without_statements(found, asked.edits.drops), {"about": about})

    def check(
        self,
        draft: str | os.PathLike[str] | Document,
        *,
        judge: a.Judge = None,
        judge_model: a.JudgeModel = None,
        judge_context: a.JudgeContext = CONTEXT,
        where: Where = (),
        since: a.Day = None,
        until: a.Day = None,
    ) -> Check:
        """A verdict on each sentence of the draft in a file, or of one from `parse_draft`.

        With a `judge`, its claims and their sentences are sent to that URL.
        """
        from tellings.check.drafts import as_draft
        from tellings.library.judges import draft_checker

        endpoint = endpoint_of(judge, judge_model, judge_context) or self.judge
        document = as_draft(draft)
        with self._inquiry(where, since, until) as asked:
            checker = draft_checker(endpoint, self.store.cache, self.progress)
            found = checker(self.store, asked.models, document, filters=asked.filters)
            quotes = [q for line in found.lines for q in (*line.supports, *line.contradicts)]
            return asked.record(found, {}, quotes)

    def events(self, *, where: Where = (), since: a.Day = None, until: a.Day = None) -> Events:
        """The documents grouped by what they cover, each group with a question for `accounts`."""
        from tellings.events.finding import find_events

        with self._inquiry(where, since, until) as asked:
            found = find_events(self.store, filters=asked.filters, progress=self.progress)
            return asked.record(found, {})

    def outline(
        self,
        outline: str | os.PathLike[str] | Heading,
        *,
        per_heading: a.PerHeading = _DEFAULT.per_heading,
        ranker: a.Ranker = _DEFAULT.ranker,
        assign: a.Assign = _DEFAULT.assign,
        by: a.By = None,
        disputes: a.Disputes = False,
        weights: a.Weights = None,
        feedback_passages: a.FeedbackPassages = _DEFAULT.feedback_passages,
        feedback_terms: a.FeedbackTerms = _DEFAULT.feedback_terms,
        query_weight: a.QueryWeight = _DEFAULT.query_weight,
        dirichlet_mu: a.DirichletMu = _DEFAULT.dirichlet_mu,
        rerank_depth: a.RerankDepth = _DEFAULT.rerank_depth,
        selective: bool = True,
        fill_title: bool = True,
        where: Where = (),
        since: a.Day = None,
        until: a.Day = None,
        pins: a.Pins = (),
        drops: a.Drops = (),
    ) -> Outline:
        """Fill the outline in a file, or one from `parse_outline` or `read_outlines`.

        Unless `selective`, each section is a full ranking, as in a TREC run.
        """
        from tellings.library.outlines import answer_outline, only_outline

        root = only_outline(outline)
        settings = OutlineSettings(
            per_heading=per_heading,
            ranker=ranker,
            assign=assign,
            by=by,
            weights=None if weights is None else Path(weights),
            feedback_passages=feedback_passages,
            feedback_terms=feedback_terms,
            query_weight=query_weight,
            dirichlet_mu=dirichlet_mu,
            rerank_depth=rerank_depth,
            selective=selective,
            fill_title=fill_title,
        )
        with self._inquiry(where, since, until, pins, drops) as asked:
            return answer_outline(self.store, asked, root, settings, disputes=disputes)

    def document(self, id: str) -> Document:
        """The stored text that a quote's `start` and `end` count in, by its `document`."""
        if found := self.store.documents([id]).get(id):
            return found
        raise Missing(f"{id} is not in the library. Its file may have been moved or deleted.")

    def status(self) -> Status:
        """What was read, skipped or failed, and why."""
        return self.store.status()

    def verify(self) -> Verification:
        """Check the store and its index, and which source files changed or vanished."""
        return self.store.verify()

    def refresh(self) -> None:
        """Catch up with changes to the folder, or with what has been indexed meanwhile."""
        self.store.refresh()

    def close(self) -> None:
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    @contextmanager
    def _inquiry(
        self, where: Where, since: a.Day, until: a.Day, pins: a.Pins = (), drops: a.Drops = ()
    ) -> Iterator[Inquiry]:
        """Answer from one state of the library, whatever is being indexed meanwhile."""
        filters, edits = make_filters(where, since, until), make_edits(pins, drops)
        with self.store.snapshot():
            yield Inquiry(self.store, self.progress, filters, edits)
