"""Routes that ask a question, follow its progress and edit its answer."""

from contextlib import suppress
from dataclasses import dataclass, replace

from fastapi import APIRouter, Request
from fastapi.responses import Response

from tellings.core.edits import NO_EDITS, Edits
from tellings.core.errors import Missing
from tellings.core.results import Quote
from tellings.library.api import Library
from tellings.library.edits import check_edits
from tellings.library.questions import Question
from tellings.library.saved_reports import ConflictError
from tellings.reports.own_words import NO_WORDS, OwnWords, identity
from tellings.reports.rewriting import every
from tellings.web.activity import Activity, ActivityStep
from tellings.web.answers import Answer, Answers
from tellings.web.asking import answer
from tellings.web.responses import reply
from tellings.web.start_screen import StartScreen


@dataclass(frozen=True, slots=True)
class Editing:
    """All the edits that the report is to have, the earlier ones included."""

    edits: Edits = NO_EDITS
    own_words: OwnWords = NO_WORDS


def answer_routes(library: Library, answers: Answers, activity: Activity) -> APIRouter:
    router = APIRouter(tags=["Questions"])
    start_screen = StartScreen(library)

    @router.post("/answers", response_model=Answer)
    async def ask(
        question: Question, request: Request, after: str = "", ticket: str = ""
    ) -> Response:
        """Catch up with the documents, then answer a question around its edits.

        `after` is the answer that the edits were made on, so that they can follow a heading or a
        file that has been renamed since. `ticket` is any name, for /progress. Hang up to cancel.
        """

        def work(notices: list[str]) -> Response:
            earlier = None
            with suppress(Missing):
                earlier = answers.get(after)
            asked, result = answer(library, question, earlier, notices)
            return reply(answers.add(asked, result, notices))

        return await activity.while_wanted(request, ticket, work)

    @router.get("/events", response_model=Answer)
    async def events(request: Request, ticket: str = "") -> Response:
        """The events in all the documents. They are found again only when those have changed."""

        def work(notices: list[str]) -> Response:
            return reply(answers.add(Question(kind="events"), start_screen.events(), notices))

        return await activity.while_wanted(request, ticket, work)

    @router.get("/progress", response_model=ActivityStep | None)
    async def progress(ticket: str = "") -> Response:
        """The latest step of the question with this ticket, or else of any question."""
        return reply(activity.step_of(ticket) if ticket else activity.step)

    @router.post("/answers/{id}/edits", response_model=Answer)
    def edit(id: str, editing: Editing) -> Response:
        """Another answer: this one with other edits, made where it stands without asking again.

        The status is 409 if a quote is to come back that the answer was worked out without.
        """
        held = answers.get(id)
        check_edits(library.store, editing.edits)  # for its limit
        at_hand = set(map(identity, (*every(held.found, Quote), *editing.edits.drops)))
        if not at_hand.issuperset(map(identity, held.question.edits.drops)):
            raise ConflictError(
                "The report was worked out without this quote, so it has no place to go back to."
            )
        question = replace(held.question, edits=editing.edits, own_words=editing.own_words)
        return reply(
            answers.add(
                question, held.found, held.notices, anchors=held.anchors, elsewhere=held.elsewhere
            )
        )

    return router
