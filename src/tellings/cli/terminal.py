"""Progress and warnings on standard error. rich is loaded only once there is a bar to draw."""

import atexit
import sys
from threading import RLock
from time import monotonic
from typing import TYPE_CHECKING

import click

from tellings.core.progress import Progress
from tellings.reports.characters import one_line, plain

if TYPE_CHECKING:
    import rich.progress


class _Bar:
    """The terminal's one progress bar, which the page's threads share."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._display: rich.progress.Progress | None = None

    def draw(self, line: str, done: int, total: int | None) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn

        with self._lock:
            if self._display is None:
                self._display = Progress(
                    TextColumn("{task.description}", markup=False),
                    BarColumn(),
                    console=Console(stderr=True),
                    auto_refresh=False,
                    transient=True,
                    redirect_stdout=False,
                )
                self._display.add_task(line, total=total)
                self._display.start()
                self._display.console.show_cursor()  # A killed process would leave it hidden.
            (task,) = self._display.tasks
            task.description, task.completed, task.total = line, done, total
            self._display.refresh()

    def clear(self) -> None:
        with self._lock:
            if self._display is not None:
                self._display.stop()
                self._display = None


_BAR = _Bar()
clear_progress = atexit.register(_BAR.clear)


def say(message: str) -> None:
    clear_progress()
    click.echo(plain(message), err=True)


class TerminalProgress(Progress):
    """A bar that redraws itself in a terminal, and a line every few seconds in a log."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._interval = 0.1 if self._live else 3.0
        self._shown = monotonic()

    def update(self, task: str, done: int, total: int | None = None) -> None:
        if self._live and done == total:
            clear_progress()
        elif monotonic() - self._shown >= self._interval:
            self._shown = monotonic()
            line = f"{one_line(task)}: {done:,}" + (f" of {total:,}" if total else "")
            if self._live:
                _BAR.draw(line, done, total or None)
            else:
                say(line)

    def notice(self, message: str) -> None:
        say(message)
