"""Progress and warnings on standard error."""

import shutil
import sys
from time import monotonic

import click

from tellings.core.progress import Progress
from tellings.reports.characters import one_line, plain

CLEAR_LINE = "\r\x1b[K"
BAR = 20


def say(message: str) -> None:
    click.echo(f"{CLEAR_LINE if sys.stderr.isatty() else ''}{plain(message)}", err=True)


class TerminalProgress(Progress):
    """One line that redraws itself in a terminal, and a line every few seconds in a log."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._interval = 0.1 if self._live else 3.0
        self._shown = monotonic()

    def update(self, task: str, done: int, total: int | None = None) -> None:
        if self._live and done == total:
            click.echo(CLEAR_LINE, err=True, nl=False)
            return
        if monotonic() - self._shown < self._interval:
            return
        self._shown = monotonic()
        line = f"{one_line(task)}: {done:,}" + (f" of {total:,}" if total else "")
        if not self._live:
            say(line)
            return
        if total:
            line += "  " + ("█" * (BAR * min(done, total) // total)).ljust(BAR, "░")
        click.echo(CLEAR_LINE + line[: shutil.get_terminal_size().columns - 1], err=True, nl=False)

    def notice(self, message: str) -> None:
        say(message)
