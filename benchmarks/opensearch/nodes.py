"""A cluster of the benchmark's own."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.request import ProxyHandler, build_opener

from benchmarks.common import ROOT


def control(action: str) -> str:
    environment = os.environ | {"TELLINGS_OPENSEARCH_NAME": f"benchmark-{os.getpid()}"}
    command = [ROOT / ".ci/opensearch", action]
    return subprocess.check_output(command, env=environment, text=True).strip()


@contextmanager
def cluster() -> Iterator[str]:
    """The first node's URL."""
    try:
        yield control("start")
    finally:
        control("stop")


def look(url: str) -> Any:
    with build_opener(ProxyHandler({})).open(url) as response:
        return json.load(response)
