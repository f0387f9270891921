"""The answers lately shown, so that a save or an export is exactly what the editor saw."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass

from tellings.core.errors import Missing
from tellings.library.questions import Question, Result
from tellings.reports.layout import lay_out
from tellings.reports.view import ReportView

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


class Answers:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._recent: OrderedDict[str, tuple[Question, Result]] = OrderedDict()

    def add(self, question: Question, result: Result, notices: Sequence[str] = ()) -> Answer:
        id = secrets.token_hex(8)
        with self._lock:
            self._recent[id] = question, result
            if len(self._recent) > REMEMBERED:
                self._recent.popitem(last=False)
        return Answer(id, question, result, lay_out(result), tuple(notices))

    def get(self, id: str) -> tuple[Question, Result]:
        with self._lock:
            if id not in self._recent:
                raise Missing("The server no longer holds that answer. Reload the page.")
            return self._recent[id]
