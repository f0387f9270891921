"""Timing whole processes, and putting the figures into words."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

TELLINGS = (sys.executable, "-c", "from tellings.cli.main import main; main()")


class Sample(NamedTuple):
    seconds: float
    megabytes: float  # peak resident memory of the process, or of its largest child
    output: str


Job = Callable[[], Sample]


def timed(*command: object) -> Sample:
    with tempfile.TemporaryFile() as log, tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            raise SystemExit(f"{process.args} failed:\n{log.read().decode()[-3000:]}")
        output.seek(0)
        megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        return Sample(seconds, megabytes, output.read().decode())


def tellings(*arguments: object) -> Sample:
    return timed(*TELLINGS, *arguments)


def in_turns(jobs: Mapping[str, Job], repeats: int) -> dict[str, list[Sample]]:
    """The jobs alternate, so that a slow spell of the machine falls on them alike."""
    samples: dict[str, list[Sample]] = {name: [] for name in jobs}
    for _ in range(repeats):
        for name, job in jobs.items():
            samples[name].append(job())
            print(f"{name}: {describe(samples[name][-1:])}", file=sys.stderr)
    return samples


def median_seconds(samples: Sequence[Sample]) -> float:
    return statistics.median(sample.seconds for sample in samples)


def peak(samples: Sequence[Sample]) -> float:
    return max(sample.megabytes for sample in samples)


def describe(samples: Sequence[Sample]) -> str:
    return f"{_spread([s.seconds for s in samples])} s, {peak(samples):,.0f} MB"


def _spread(values: Sequence[float]) -> str:
    middle = f"{statistics.median(values):.2f}"
    return middle if len(values) == 1 else f"{middle} ({min(values):.2f}–{max(values):.2f})"


HEADER = ("Work", "Tellings", "Against", "Its figures", "Ratio", "Target", "Met")


def faster(
    work: str, ours: Sequence[Sample], peer: str, theirs: Sequence[Sample], target: float | None
) -> tuple[str, ...]:
    """A row of the table, with the ratio taken within each turn."""
    ratios = [b.seconds / a.seconds for a, b in zip(ours, cycle(theirs))]
    row = (work, describe(ours), peer, describe(theirs), f"{_spread(ratios)} × as fast")
    if target is None:
        return (*row, "none", "")
    return (*row, f"≥ {target:g}", "yes" if statistics.median(ratios) >= target else "NO")


def growth(
    work: str,
    large: Sequence[Sample],
    against: str,
    small: Sequence[Sample],
    target: float,
    megabytes: float | None = None,
) -> tuple[str, ...]:
    ratios = [a.seconds / b.seconds for a, b in zip(large, small, strict=True)]
    met = statistics.median(ratios) <= target and (megabytes is None or peak(large) < megabytes)
    aim = f"≤ {target:g}" + (f", under {megabytes:,} MB" if megabytes else "")
    ratio = f"{_spread(ratios)} × the time"
    return work, describe(large), against, describe(small), ratio, aim, "yes" if met else "NO"
