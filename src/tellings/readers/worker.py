"""The process in which PDF, office files, pictures, archives, HTML, Markdown and e-mail are parsed.

It is started as a program of its own. `multiprocessing` would import the caller's script again,
which fails in a notebook and in a script with no `__main__` guard.
"""

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from tellings.core import limits
from tellings.core.documents import Document, Problem
from tellings.readers.files import SAVE_AGAIN, opened, parser_failure
from tellings.readers.options import ReadOptions, SkippedError, SourceFile, UnreadableError
from tellings.readers.parsing import parse

_START = "import sys; sys.path[:] = sys.argv[1:]; import tellings.readers.worker as w; w.serve()"
_FINAL = ("done", "failed", "skipped")  # replies after which the process can take another file


class Worker:
    """Starts its process on first use, and a new one after any that it had to end."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._busy = False
        self._replies: queue.Queue[tuple[str, Any]] = queue.Queue()

    def read(
        self, format: str, file: SourceFile, options: ReadOptions
    ) -> Iterator[Document | Problem]:
        if self._busy:  # the last file was left half read
            self.close()
        self._send((os.getcwd(), format, file, options))  # noqa: PTH109
        process, kind, self._busy = self._process, "started", True
        try:
            while kind not in _FINAL:
                try:
                    kind, value = self._replies.get(timeout=limits.PARSER_SECONDS)
                except queue.Empty:
                    raise UnreadableError(
                        f"Its parser made no progress for {limits.PARSER_SECONDS} seconds and "
                        f"was stopped. {SAVE_AGAIN}"
                    ) from None
                if kind == "item":
                    yield value
                elif kind == "ended":
                    raise UnreadableError(value)
        finally:
            if self._process is process:
                self._busy = False
                if kind not in _FINAL:
                    self.close()
        if kind != "done":
            raise SkippedError(value) if kind == "skipped" else UnreadableError(value)

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.wait()
            with contextlib.suppress(OSError):
                assert process.stdin
                process.stdin.close()
            # Free the listener, which may be waiting for room in the queue.
            while self._listener.is_alive():
                with contextlib.suppress(queue.Empty):
                    self._replies.get(timeout=0.01)

    def _send(self, request: object) -> None:
        if self._process is None or self._process.poll() is not None:
            self.close()
            # With -P, a csv.py among the user's documents is never imported.
            paths = [os.path.abspath(path) for path in sys.path if path]  # noqa: PTH100
            paths.append(str(Path(__file__).parents[2]))
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, *paths],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                # Each idle BLAS thread would count against the memory limit.
                env={**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
            )
            self._replies = queue.Queue(maxsize=16)
            self._listener = threading.Thread(
                target=_listen, args=(self._process.stdout, self._replies), daemon=True
            )
            self._listener.start()
        assert self._process.stdin
        with contextlib.suppress(BrokenPipeError):  # the listener reports its death
            _write(self._process.stdin, request)


def _write(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _listen(pipe: IO[bytes], replies: queue.Queue[tuple[str, Any]]) -> None:
    with pipe, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            replies.put(pickle.load(pipe))
    replies.put(("ended", f"Its parser crashed. {SAVE_AGAIN}"))


def serve() -> None:
    """Answer requests until the parent goes."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library that prints must not disturb the replies
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    _limit_memory()
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        folder, *request = pickle.load(sys.stdin.buffer)
        os.chdir(folder)
        _write(replies, _answer(replies, *request))


def _answer(
    replies: IO[bytes], format: str, file: SourceFile, options: ReadOptions
) -> tuple[str, str]:
    try:
        with opened(file.path) as stream:
            for item in parse(
                format, stream, file, options, lambda: _write(replies, ("alive", ""))
            ):
                _write(replies, ("item", item))
    except UnreadableError as error:
        return "skipped" if isinstance(error, SkippedError) else "failed", error.reason
    except Exception as error:
        return "ended", parser_failure(error)
    return "done", ""


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or soft > limits.PARSER_MEMORY_BYTES:
            resource.setrlimit(resource.RLIMIT_AS, (limits.PARSER_MEMORY_BYTES, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # no core file among the documents
