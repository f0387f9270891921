"""The page, its files and the JSON routes, behind the guard."""

from pathlib import Path

from fastapi import FastAPI, Security
from fastapi.responses import FileResponse, Response
from fastapi.security import HTTPBearer
from starlette.types import ASGIApp

from tellings.core.errors import Missing
from tellings.core.limits import MEGABYTE
from tellings.core.version import VERSION
from tellings.library.api import Library
from tellings.reports.html_markup import stylesheet
from tellings.web.activity import Activity
from tellings.web.answer_routes import answer_routes
from tellings.web.answers import Answers
from tellings.web.error_responses import explain_errors
from tellings.web.export_routes import export_routes
from tellings.web.guard import Guard
from tellings.web.library_routes import library_routes
from tellings.web.report_routes import report_routes

REQUEST_BYTES = 4 * MEGABYTE
_STATIC = Path(__file__).with_name("static")
# Stated here because Windows takes them from its registry, which often has .js as plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def make_app(library: Library, activity: Activity, token: str) -> ASGIApp:
    app = FastAPI(
        title="Tellings",
        version=VERSION,
        max_body_size=REQUEST_BYTES,
        # Its documentation pages load scripts from another site.
        docs_url=None,
        redoc_url=None,
        # The environment could otherwise have it export requests, questions and all.
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    explain_errors(app)
    # This only describes the token. The guard checks it.
    bearer = HTTPBearer(description="The token in the printed address.", auto_error=False)
    answers = Answers(library.store)
    for router in (
        answer_routes(library, answers, activity),
        export_routes(library, answers),
        library_routes(library, answers),
        report_routes(library, answers, activity),
    ):
        app.include_router(router, prefix="/api", dependencies=[Security(bearer)])
    assets = {path.name: path for path in _STATIC.iterdir() if path.suffix in _MEDIA_TYPES}

    @app.get("/", include_in_schema=False)
    @app.get("/reports/{id}", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_STATIC / "index.html", media_type="text/html")

    @app.get("/report.css", include_in_schema=False)
    async def report_styles() -> Response:
        return Response(stylesheet(), media_type="text/css")

    @app.get("/static/{name}", include_in_schema=False)
    async def asset(name: str) -> Response:
        if name not in assets:
            raise Missing("The page has no such file.")
        return FileResponse(assets[name], media_type=_MEDIA_TYPES[assets[name].suffix])

    return Guard(app, token)
