"""Routes that describe the library and open its documents."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePath

from fastapi import APIRouter
from fastapi.responses import FileResponse, Response

from tellings.core.documents import Problem
from tellings.core.errors import Missing
from tellings.core.results import Quote
from tellings.library.api import Library
from tellings.web.answers import Answers
from tellings.web.asking import catch_up
from tellings.web.originals import original
from tellings.web.page_wording import for_the_page
from tellings.web.quote_context import QuoteContext, read
from tellings.web.responses import reply

MOST_LISTED = 500
_NOT_FOR_FILTERS = {"date_origin"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Overview:
    """`unread` counts the files and records left out, and `problems` lists the first of them.

    `wholly_unread` counts the files that gave nothing. `partly_read` names the files in
    `problems` that reports do draw on. `notices` tell why the list may be out of date.
    """

    name: str
    documents: int
    passages: int
    undated: int
    unread: int
    problems: tuple[Problem, ...]
    fields: tuple[str, ...]
    wholly_unread: int
    partly_read: tuple[str, ...]
    notices: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Lookup:
    """`document` is the id of the quote's own document, or of one of its copies.

    With the id of the `answer` that it stands in, any change since that answer is told.
    """

    quote: Quote
    document: str
    answer: str | None = None


def library_routes(library: Library, answers: Answers) -> APIRouter:
    router = APIRouter(tags=["Documents"])
    store = library.store

    @router.get("/library", response_model=Overview)
    def overview(follow: bool = True) -> Response:
        """What was read, what was not, and the fields to filter by. `follow` catches up first."""
        notices = catch_up(library) if follow else ()
        status = library.status()
        used = {file.source for file in status.files if file.documents or file.state == "read"}
        unused = {file.source for file in status.files} - used
        listed = status.problems[:MOST_LISTED]
        return reply(
            Overview(
                name=PurePath(store.key).name or store.key,
                documents=status.documents,
                passages=status.passages,
                undated=store.counts().undated,
                unread=len(status.problems),
                problems=tuple(replace(p, reason=for_the_page(p.reason)) for p in listed),
                fields=tuple(sorted(set(store.fields()) - _NOT_FOR_FILTERS)),
                wholly_unread=len(unused),
                partly_read=tuple(sorted({problem.source for problem in listed} - unused)),
                notices=notices,
            )
        )

    @router.get("/values", response_model=list[str])
    def values(field: str) -> Response:
        """A metadata field's commonest values."""
        return reply([value for value, _ in store.values(field, MOST_LISTED)])

    @router.post("/readings", response_model=QuoteContext)
    def reading(lookup: Lookup) -> Response:
        """A quote in the text of its document, as that now is."""
        notices, held = catch_up(library), None
        with suppress(Missing):
            held = answers.get(lookup.answer or "")
        view = read(library, lookup.document, lookup.quote, held)
        return reply(replace(view, cautions=(*notices, *view.cautions)))

    @router.get("/original", response_class=FileResponse)
    def original_file(document: str) -> Response:
        """The file that an indexed document was read from."""
        return original(library.document(document))

    return router
