"""Errors as JSON: {"detail": a sentence that the page can show}."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response

from tellings.core.errors import InputError, Missing, TellingsError, UsageError
from tellings.library.saved_reports import ConflictError
from tellings.web.page_wording import for_the_page
from tellings.web.responses import reply

_STATUSES = ((Missing, 404), (ConflictError, 409), (UsageError, 400), (InputError, 400))


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(TellingsError)
    def known(_request: Request, error: TellingsError) -> Response:
        status = next((status for kind, status in _STATUSES if isinstance(error, kind)), 503)
        return reply({"detail": for_the_page(str(error))}, status)

    @app.exception_handler(RequestValidationError)
    def invalid(_request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        return reply({"detail": f"The request cannot be used. {where}: {first['msg']}."}, 422)
