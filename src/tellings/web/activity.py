"""What the server is busy with, for the page's progress bar."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from tellings.core.errors import TellingsError
from tellings.core.progress import Progress

_notices: ContextVar[list[str]] = ContextVar("notices")


@dataclass(frozen=True, slots=True)
class Step:
    task: str
    done: int
    total: int | None


class Activity(Progress):
    """Remembers the latest step of any question, and passes everything on to `echo`."""

    def __init__(self, echo: Progress) -> None:
        self._echo = echo
        self._stopping = False
        self.step: Step | None = None

    def stop(self) -> None:
        """End all work at its next step. Ctrl+C does not reach the threads that do it."""
        self._stopping = True

    def update(self, task: str, done: int, total: int | None = None) -> None:
        if self._stopping:
            raise TellingsError("The server was stopped. Start `tellings serve` again.")
        self.step = None if done == total else Step(task, done, total)
        self._echo.update(task, done, total)

    def notice(self, message: str) -> None:
        self.step = Step(message.rstrip("."), 0, None)
        self._echo.notice(message)
        if message not in (notices := _notices.get([])):
            notices.append(message)

    @contextmanager
    def question(self) -> Iterator[list[str]]:
        """Collects the notices given in this thread while one question is answered."""
        notices: list[str] = []
        token = _notices.set(notices)
        try:
            yield notices
        finally:
            _notices.reset(token)
            self.step = None
