"""Routes that ask a question, follow its progress and export its answer."""

import re
import unicodedata
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import Response

from tellings.library.api import Library
from tellings.library.exports import export as as_file
from tellings.library.questions import Question, ask
from tellings.reports.layout import lay_out
from tellings.web.activity import Activity, Step
from tellings.web.answers import Answer, Answers
from tellings.web.responses import reply

Format = Literal["html", "markdown", "docx", "csv", "json"]
_FILES = {
    "html": ("html", "text/html"),
    "markdown": ("md", "text/markdown"),
    "docx": ("docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
    "csv": ("csv", "text/csv"),
    "json": ("json", "application/json"),
}


def answer_routes(library: Library, answers: Answers, activity: Activity) -> APIRouter:
    router = APIRouter(tags=["Questions"])

    @router.post("/answers", response_model=Answer)
    def answer(question: Question) -> Response:
        """Catch up with the documents, then answer a question around its edits."""
        with activity.question() as notices:
            library.refresh()
            asked, result = ask(library, question)
        return reply(answers.add(asked, result, notices))

    @router.get("/progress", response_model=Step | None)
    async def progress() -> Response:
        """The latest step of any question that is being answered."""
        return reply(activity.step)

    @router.get("/answers/{id}/{format}", response_class=Response)
    def export(id: str, format: Format) -> Response:
        """One of the last 200 answers, as a file."""
        _, result = answers.get(id)
        suffix, media_type = _FILES[format]
        name = f"{_slug(lay_out(result).title)}.{suffix}"
        return Response(
            as_file([result], format, library),
            media_type=media_type,
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )

    return router


def _slug(title: str) -> str:
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    return re.sub(r"[^a-z0-9]+", "-", letters)[:60].strip("-") or "report"
