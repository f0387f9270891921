"""Errors as JSON: {"detail": a sentence that the page can show}."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response

from tellings.core.errors import InputError, Missing, TellingsError, UsageError
from tellings.web.responses import reply


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(TellingsError)
    def known(_request: Request, error: TellingsError) -> Response:
        status = 400 if isinstance(error, UsageError | InputError) else 503
        return reply({"detail": str(error)}, 404 if isinstance(error, Missing) else status)

    @app.exception_handler(RequestValidationError)
    def invalid(_request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        return reply({"detail": f"The request cannot be used. {where}: {first['msg']}."}, 422)
