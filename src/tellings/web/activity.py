"""What the server is busy with, for the page's progress bar, and how that work is stopped."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from tellings.core.errors import TellingsError
from tellings.core.progress import Progress

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class ActivityStep:
    task: str
    done: int
    total: int | None


@dataclass(slots=True)
class Job:
    """The work for one request."""

    notices: list[str] = field(default_factory=list)
    step: ActivityStep | None = None
    cancelled: bool = False


_job: ContextVar[Job] = ContextVar("job")


class Activity(Progress):
    """Remembers the latest step of each question, and passes everything on to `echo`."""

    def __init__(self, echo: Progress) -> None:
        self._echo = echo
        self._stopping = False
        self._jobs: dict[str, Job] = {}
        self.step: ActivityStep | None = None

    def stop(self) -> None:
        """End all work at its next step. Ctrl+C does not reach the threads that do it."""
        self._stopping = True

    def step_of(self, ticket: str) -> ActivityStep | None:
        return self._jobs.get(ticket, Job()).step

    def update(self, task: str, done: int, total: int | None = None) -> None:
        job = _job.get(Job())
        if self._stopping:
            raise TellingsError("The server was stopped. Start `tellings serve` again.")
        if job.cancelled:
            raise TellingsError("The question was cancelled.")
        self.step = job.step = None if done == total else ActivityStep(task, done, total)
        self._echo.update(task, done, total)

    def notice(self, message: str) -> None:
        job = _job.get(Job())
        self.step = job.step = ActivityStep(message.rstrip("."), 0, None)
        self._echo.notice(message)
        if message not in job.notices:
            job.notices.append(message)

    @contextmanager
    def question(self, job: Job | None = None) -> Iterator[list[str]]:
        """Collects the notices given in this thread while one question is answered."""
        job = job or Job()
        token = _job.set(job)
        try:
            yield job.notices
        finally:
            _job.reset(token)
            self.step = None

    async def while_wanted(
        self, request: Request, ticket: str, work: Callable[[list[str]], Value]
    ) -> Value:
        """Do the work in a thread, and end it at its next step if the client hangs up.

        That covers Cancel, a new question, a reload and a closed tab. `work` is given its notices.
        """
        job = self._jobs[ticket] = Job()

        async def watch() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                continue
            job.cancelled = True

        def run() -> Value:
            with self.question(job) as notices:
                return work(notices)

        watcher = asyncio.create_task(watch())
        try:
            return await run_in_threadpool(run)
        finally:
            watcher.cancel()
            self._jobs.pop(ticket, None)
