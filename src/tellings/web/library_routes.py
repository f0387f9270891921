"""Routes that describe the library and open its documents."""

from dataclasses import dataclass
from pathlib import PurePath

from fastapi import APIRouter
from fastapi.responses import FileResponse, Response

from tellings.core.documents import Problem
from tellings.core.results import Quote
from tellings.library.api import Library
from tellings.web.originals import original
from tellings.web.quote_context import Reading, read
from tellings.web.responses import reply

MOST_LISTED = 500
_NOT_FOR_FILTERS = {"date_origin"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Overview:
    """`unread` counts the files and records left out, and `problems` lists the first of them."""

    name: str
    documents: int
    passages: int
    undated: int
    unread: int
    problems: tuple[Problem, ...]
    fields: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Lookup:
    """`document` is the id of the quote's own document, or of one of its copies."""

    quote: Quote
    document: str


def library_routes(library: Library) -> APIRouter:
    router = APIRouter(tags=["Documents"])
    store = library.store

    @router.get("/library", response_model=Overview)
    def overview() -> Response:
        """What was read, what was not, and the fields to filter by."""
        status = library.status()
        return reply(
            Overview(
                name=PurePath(store.key).name or store.key,
                documents=status.documents,
                passages=status.passages,
                undated=store.counts().undated,
                unread=len(status.problems),
                problems=status.problems[:MOST_LISTED],
                fields=tuple(sorted(set(store.fields()) - _NOT_FOR_FILTERS)),
            )
        )

    @router.get("/values", response_model=list[str])
    def values(field: str) -> Response:
        """A metadata field's commonest values."""
        return reply([value for value, _ in store.values(field, MOST_LISTED)])

    @router.post("/readings", response_model=Reading)
    def reading(lookup: Lookup) -> Response:
        """A quote in the text of its document."""
        return reply(read(store, library.document(lookup.document), lookup.quote))

    @router.get("/original", response_class=FileResponse)
    def original_file(document: str) -> Response:
        """The file that an indexed document was read from."""
        return original(library.document(document))

    return router
