"""Routes that save, list, open and delete reports."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import Response
from pydantic import StringConstraints

from tellings.library.api import Library
from tellings.library.changed_sources import CHANGES_NOTE, COPIES_NOTE, is_about, revisit
from tellings.library.saved_reports import Contents, Label, SavedReportStore
from tellings.web.activity import Activity
from tellings.web.answers import Answer, Answers
from tellings.web.asking import catch_up
from tellings.web.responses import reply

_UNCHECKED_NOTE = "These quotes are as they were saved. Their documents are not at hand to check."


@dataclass(frozen=True, slots=True)
class Saving:
    """`answer` is the id of the answer to keep. `version` is that of the report it replaces."""

    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
    answer: str
    version: str | None = None


@dataclass(frozen=True, slots=True)
class Opened:
    report: Label
    answer: Answer


def report_routes(library: Library, answers: Answers, activity: Activity) -> APIRouter:
    router = APIRouter(prefix="/reports", tags=["Saved reports"])
    store = library.store
    saved_reports = SavedReportStore(
        store.key, lambda report: is_about(store, (report.result, report.question), report.anchors)
    )

    def save(saving: Saving, replacing: str | None) -> Label:
        held = answers.get(saving.answer)
        afresh = (CHANGES_NOTE, COPIES_NOTE, _UNCHECKED_NOTE)  # each time the report is opened
        notes = tuple(note for note in held.found.notes if not note.startswith(afresh))
        return saved_reports.write(
            saving.name,
            held.question,
            replace(held.found, notes=notes),
            held.anchors,
            replacing=replacing,
            version=saving.version,
            source=held.elsewhere,
        )

    def reopen(id: str, notices: list[str]) -> Opened:
        report = saved_reports.read(id)
        notices += catch_up(library)
        label = saved_reports.label(id, report)
        if not label.matches:
            notices.append(f"This report was saved for “{report.source}”.")
            result = replace(report.result, notes=(_UNCHECKED_NOTE, *report.result.notes))
            answer = answers.add(
                report.question, result, notices, anchors=report.anchors, elsewhere=report.source
            )
            return Opened(label, answer)
        question, _ = revisit(store, report.question, report.anchors)
        result, notes = revisit(store, report.result, report.anchors)
        result = replace(result, notes=(*notes, *result.notes))
        return Opened(label, answers.add(question, result, notices))

    @router.get("", response_model=Contents)
    def list_reports() -> Response:
        """The reports saved for these documents, and those saved `elsewhere`."""
        return reply(saved_reports.contents())

    @router.post("", response_model=Label, status_code=201)
    def save_report(saving: Saving) -> Response:
        """Keep an answer, with its question and edits, under a name."""
        return reply(save(saving, None), 201)

    @router.put("/{id}", response_model=Label)
    def replace_report(id: str, saving: Saving) -> Response:
        """Keep another answer or name at a saved report's address.

        The status is 409 if a `version` is given and the report has been saved again since.
        """
        return reply(save(saving, id))

    @router.get("/{id}", response_model=Opened)
    async def open_report(id: str, request: Request, ticket: str = "") -> Response:
        """A report as it was saved, with each quote checked against its source as it now is."""
        return await activity.while_wanted(request, ticket, lambda told: reply(reopen(id, told)))

    @router.delete("/{id}", status_code=204)
    def delete_report(id: str) -> None:
        """Delete a saved report for good."""
        saved_reports.delete(id)

    return router
