"""The answers lately shown, so that a save or an export is exactly what the editor saw."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tellings.core.errors import Missing
from tellings.library.anchors import Anchor
from tellings.library.changed_sources import anchor_quotes
from tellings.library.questions import Question, Result
from tellings.reports.layout import lay_out
from tellings.reports.view import ReportView
from tellings.store.protocol import Store
from tellings.web.editing import edited
from tellings.web.page_wording import for_the_page

REMEMBERED = 200


@dataclass(frozen=True, slots=True)
class Answer:
    """`result` is the command's JSON. `sheet` is its layout for the page, and may change.

    `notices` are what the command would have written to standard error.
    """

    id: str
    question: Question
    result: Result
    sheet: ReportView
    notices: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Held:
    """`found` is the result as it was worked out, and `result` is that with the edits made since.

    `anchors` record its documents as they then were. `elsewhere` is the SOURCE of a saved report
    whose documents are not being served.
    """

    question: Question
    found: Result
    result: Result
    anchors: dict[str, Anchor]
    elsewhere: str | None
    notices: tuple[str, ...]


class Answers:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._recent: OrderedDict[str, Held] = OrderedDict()

    def add(
        self,
        question: Question,
        found: Result,
        notices: Sequence[str] = (),
        *,
        anchors: dict[str, Anchor] | None = None,
        elsewhere: str | None = None,
    ) -> Answer:
        question, result = edited(question, found)
        if anchors is None:
            anchors = anchor_quotes(self._store, (question, found))
        id = secrets.token_hex(8)
        with self._lock:
            self._recent[id] = Held(question, found, result, anchors, elsewhere, tuple(notices))
            if len(self._recent) > REMEMBERED:
                self._recent.popitem(last=False)
        sheet = lay_out(result, dropped=question.edits.drops, own_words=question.own_words)
        sheet = replace(sheet, notes=tuple(map(for_the_page, sheet.notes)))
        return Answer(id, question, result, sheet, tuple(map(for_the_page, notices)))

    def get(self, id: str) -> Held:
        with self._lock:
            if id not in self._recent:
                raise Missing("The server no longer holds that answer. Reload the page.")
            self._recent.move_to_end(id)
            return self._recent[id]
