"""Routes that save, list, open and delete reports."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import Response
from pydantic import StringConstraints

from tellings.library.api import Library
from tellings.library.changed_sources import CHANGES_NOTE, anchor_quotes, revisit
from tellings.library.saved_reports import Contents, Label, SavedReportStore, label
from tellings.web.answers import Answer, Answers
from tellings.web.responses import reply


@dataclass(frozen=True, slots=True)
class Saving:
    """`answer` is the id of the answer to keep."""

    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
    answer: str


@dataclass(frozen=True, slots=True)
class Opened:
    report: Label
    answer: Answer


def report_routes(library: Library, answers: Answers) -> APIRouter:
    router = APIRouter(prefix="/reports", tags=["Saved reports"])
    store = library.store
    saved_reports = SavedReportStore(store.key)

    def save(saving: Saving, replacing: str | None) -> Label:
        question, result = answers.get(saving.answer)
        # That note is written afresh each time the report is opened.
        notes = tuple(note for note in result.notes if not note.startswith(CHANGES_NOTE))
        result = replace(result, notes=notes)
        anchors = anchor_quotes(store, (question, result))
        return saved_reports.write(saving.name, question, result, anchors, replacing=replacing)

    @router.get("", response_model=Contents)
    def list_reports() -> Response:
        """The reports saved for these documents."""
        return reply(saved_reports.contents())

    @router.post("", response_model=Label, status_code=201)
    def save_report(saving: Saving) -> Response:
        """Keep an answer, with its question and edits, under a name."""
        return reply(save(saving, None), 201)

    @router.put("/{id}", response_model=Label)
    def replace_report(id: str, saving: Saving) -> Response:
        """Keep another answer or name at a saved report's address."""
        return reply(save(saving, id))

    @router.get("/{id}", response_model=Opened)
    def open_report(id: str) -> Response:
        """A report as it was saved, with each quote checked against its source as it now is."""
        report = saved_reports.read(id)
        library.refresh()
        question, _ = revisit(store, report.question, report.anchors)
        result, notes = revisit(store, report.result, report.anchors)
        result = replace(result, notes=(*notes, *result.notes))
        return reply(Opened(label(id, report), answers.add(question, result)))

    @router.delete("/{id}", status_code=204)
    def delete_report(id: str) -> None:
        """Delete a saved report for good."""
        saved_reports.delete(id)

    return router
